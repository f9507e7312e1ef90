// The table of fields, for the host to go through.
#pragma once

#include <string_view>
#include <vector>

#include "sim/particles/features.h"
#include "sim/particles/fields.h"

namespace spume {

struct FieldInfo {
    enum Set { fluid, walls };
    enum Role { carried, listed, scratch, drawn };

    std::string_view name;
    Set set;
    Role role;
    uint exists;  // these two are features
    uint framed;

    bool is_in_checkpoints() const { return role == carried || role == listed; }
};

// Calls visit(info, array...) for each field, with its array in each of `sets`.
template <class Visit, class... FieldSets>
void for_each_field(Visit visit, FieldSets&... sets) {
#define FIELD(name, Type, set, role, exists, framed)                                             \
    visit(FieldInfo{#name, FieldInfo::set, FieldInfo::role, feature_##exists, feature_##framed}, \
          sets.name...);
#include "sim/particles/field_table.h"
}

// A scalar or a vector within a field's entries, counted in numbers.
struct Member {
    std::string_view name;
    std::size_t first = 0;
    std::size_t count = 1;
};

inline std::vector<Member> used(std::vector<Member> members) {
    std::erase_if(members, [](const Member& member) { return member.name == "unused"; });
    return members;
}

template <class Number>
std::vector<Member> members_of(std::string_view field, Array<Number> /*array*/) {
    return {{field, 0, std::is_same_v<Number, real4> ? 3U : 1U}};
}

#define VECTOR_PACK(Name, a, b)                                            \
    inline std::vector<Member> members_of(std::string_view, Name##Array) { \
        return used({{#a, 0, 3}, {#b, 3}});                                \
    }
#define SCALAR_PACK(Name, a, b, c, d)                                      \
    inline std::vector<Member> members_of(std::string_view, Name##Array) { \
        return used({{#a, 0}, {#b, 1}, {#c, 2}, {#d, 3}});                 \
    }
#include "sim/particles/field_table.h"

}  // namespace spume
