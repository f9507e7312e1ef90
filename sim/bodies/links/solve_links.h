// Solves an island's rows together and exactly, so that no mass ratio or stiffness is too great. Rows that
// only push are switched until each either pushes or has room (block principal pivoting: Júdice and Pires
// 1994).

PASS(solve_links)
ITEMS(sizes.link_islands)

#include "sim/bodies/links/skyline.h"

const int most_switchings = 32;

// L D Lᵀ, with 1 / D on the diagonal. That is 0 for a row that is not active, or that others already hold.
FN void factorise(uint row) {
    uint first = first_column_of(row);
    uint base = diagonal_of(row) - row;
    NO_UNROLL
    for (uint column = first; column < row; ++column) {
        real sum = links.matrix.at[base + column];
        uint others = diagonal_of(column) - column;
        NO_UNROLL
        for (uint inner = max(first, first_column_of(column)); inner < column; ++inner)
            sum -= links.factors.at[base + inner] * links.factors.at[others + inner];
        links.factors.at[base + column] = sum;
    }
    real pivot = links.matrix.at[base + row];
    // Less than this share of the diagonal is rounding, in fp32.
    real least = max(R(4.0e-6) * pivot, links.rows.at[row].least_pivot);
    NO_UNROLL
    for (uint column = first; column < row; ++column) {
        real scaled = links.factors.at[base + column] * links.factors.at[diagonal_of(column)];
        pivot -= scaled * links.factors.at[base + column];
        links.factors.at[base + column] = scaled;
    }
    bool is_held = pivot <= least && links.states.at[row].softness == R(0.0);
    links.factors.at[base + row] = is_held ? R(0.0) : links.unknowns.at[row].is_active / max(pivot, least);
}

// What the changes leave of the residuals.
FN void find_rests(uint begin, uint end) {
    NO_UNROLL
    for (uint row = begin; row < end; ++row) {
        Unknown own = links.unknowns.at[row];
        real rest = own.residual - links.matrix.at[diagonal_of(row)] * own.change;
        NO_UNROLL
        for (uint column = first_column_of(row); column < row; ++column) {
            real entry = links.matrix.at[entry_of(row, column)];
            rest -= entry * links.unknowns.at[column].change;
            links.unknowns.at[column].rest -= entry * own.change;
        }
        links.unknowns.at[row].rest = rest;
    }
}

// For the active rows. The others give back their impulses.
FN void solve(uint begin, uint end) {
    bool gives_back = false;
    NO_UNROLL
    for (uint row = begin; row < end; ++row) {
        Unknown own = links.unknowns.at[row];
        own.change = (own.is_active - R(1.0)) * links.states.at[row].impulse;
        own.rest = own.residual;
        links.unknowns.at[row] = own;
        gives_back = gives_back || own.change != R(0.0);
    }
    if (gives_back) find_rests(begin, end);
    NO_UNROLL
    for (uint row = begin; row < end; ++row) {
        factorise(row);
        real rest = links.unknowns.at[row].rest;
        NO_UNROLL
        for (uint column = first_column_of(row); column < row; ++column)
            rest -= links.factors.at[entry_of(row, column)] * links.unknowns.at[column].rest;
        links.unknowns.at[row].rest = rest;
    }
    for (uint row = begin; row < end; ++row)
        links.unknowns.at[row].rest *= links.factors.at[diagonal_of(row)];
    NO_UNROLL
    for (uint after = end; after > begin; --after) {
        uint row = after - 1U;
        real change = links.unknowns.at[row].rest;
        links.unknowns.at[row].change += change;
        NO_UNROLL
        for (uint column = first_column_of(row); column < row; ++column)
            links.unknowns.at[column].rest -= links.factors.at[entry_of(row, column)] * change;
    }
}

// Says whether any row was switched.
FN bool switch_rows(uint begin, uint end) {
    find_rests(begin, end);
    bool has_switched = false;
    NO_UNROLL
    for (uint row = begin; row < end; ++row) {
        if (int(links.rows.at[row].role) < slack_row) continue;
        Unknown own = links.unknowns.at[row];
        bool is_wrong = own.is_active > R(0.0) ? links.states.at[row].impulse + own.change < R(0.0)
                                               : own.rest > R(1.0e-7) * constants.diverged_speed;
        if (is_wrong) links.unknowns.at[row].is_active = R(1.0) - own.is_active;
        has_switched = has_switched || is_wrong;
    }
    return has_switched;
}

FN void run(uint island) {
    if (!is_stepping()) return;
    uint begin = links.island_starts.at[island];
    uint end = links.island_starts.at[island + 1U];
    NO_UNROLL
    for (int switching = 0; switching < most_switchings; ++switching) {
        solve(begin, end);
        if (!switch_rows(begin, end)) break;
    }
    NO_UNROLL
    for (uint row = begin; row < end; ++row) {
        real impulse = links.states.at[row].impulse;
        real change = links.unknowns.at[row].change;
        if (int(links.rows.at[row].role) >= slack_row) change = max(change, -impulse);
        links.unknowns.at[row].change = change;
        links.states.at[row].impulse = impulse + change;
    }
}
