// Arrays that have no memory of their own. Each borrows that of a field which is idle meanwhile.
#pragma once

#include <set>

#include "sim/particles/field_list.hpp"

namespace spume {

// Calls visit(borrower, lender). A lender exists in every scene, and its entries are at least as large.
template <class Visit>
void for_each_loan(Visit visit, Fields& fields, Fields& sorted) {
    // The strain is spent once the viscous force is known, which is before the kick.
    visit(fields.kicked, fields.strain_x);
    visit(fields.midpoint, fields.strain_y);

    // A rebuild discards all that the last step has found.
    visit(sorted.state, fields.strain_x);
    visit(sorted.velocity, fields.strain_y);
    visit(sorted.id, fields.strain_z);
    visit(fields.cell, fields.shift);
    visit(fields.arrival, fields.next_immersion);
    visit(fields.cell_members, fields.diffusion);
    // A checkpoint may store these three lenders, so they are lent to no integers.
    visit(sorted.position_remainder, fields.support);
    visit(sorted.compression_lead, fields.diagonal);
    visit(sorted.immersion, fields.off_diagonal);
}

// Calls visit(info, array) for each field and sorted copy that has memory of its own.
template <class Visit>
void for_each_owner(Visit visit, Fields& fields, Fields& sorted) {
    std::set<const void*> borrowers;
    for_each_loan([&](const auto& borrower, const auto&) { borrowers.insert(&borrower); }, fields, sorted);
    for_each_field(
        [&](FieldInfo field, auto& array, auto& copy) {
            if (!borrowers.contains(&array)) visit(field, array);
            if (field.role != FieldInfo::carried || borrowers.contains(&copy)) return;
            field.role = FieldInfo::scratch;
            visit(field, copy);
        },
        fields, sorted);
}

}  // namespace spume
