// What a pass needs to read neighbours. How a list is laid out, written and read is up to the backend, which
// defines ListWriter, ListReader and Entries before it includes a pass.
#ifndef SPUME_PARTICLES_NEIGHBOURS_LISTS_H
#define SPUME_PARTICLES_NEIGHBOURS_LISTS_H

#include "sim/core/kernel.h"
#include "sim/particles/pass.h"

BEGIN_PORTABLE

// Pages of short lists and of long ones take turns.
FN List list_in(ListPageArray pages, Sizes counts, uint slot) {
    bool is_long = slot < long_slots(counts);
    uint own = is_long ? slot : slot - long_slots(counts);
    List list;
    list.page = pages.at[2U * (own >> counts.page_shift) + uint(is_long)].entries;
    list.slot = own & ((1U << counts.page_shift) - 1U);
    list.capacity = is_long ? counts.long_list_capacity : counts.list_capacity;
    return list;
}

// GATHER(field, entries) loads a field of some neighbours: a lane, a lane3, or a pack's members as in
// StateLanes. GLSL cannot overload a function by the type of an array, so each type and each field has its
// own.
#define GATHER(field, entries) gather_##field(fields.field, entries)
#define RealLanes lane
#define VectorLanes lane3
#define gather_Real gather_one
#define gather_Vector(array, entries) lane3(gather_four(array, entries))

// clang-format off
#define VECTOR_PACK(Name, a, b)                                          \
    struct Name##Lanes { lane3 a; lane b; };                             \
    FN Name##Lanes gather_##Name(Name##Array array, Entries entries) {   \
        lane4 whole = gather_four(as_real4s(array), entries);            \
        Name##Lanes lanes;                                               \
        lanes.a = lane3(whole); lanes.b = whole.w;                       \
        return lanes;                                                    \
    }
#define SCALAR_PACK(Name, a, b, c, d)                                                 \
    struct Name##Lanes { lane a, b, c, d; };                                          \
    FN Name##Lanes gather_##Name(Name##Array array, Entries entries) {                \
        lane4 whole = gather_four(as_real4s(array), entries);                         \
        Name##Lanes lanes;                                                            \
        lanes.a = whole.x; lanes.b = whole.y; lanes.c = whole.z; lanes.d = whole.w;   \
        return lanes;                                                                 \
    }
#define GATHERED(name, Type) \
    FN Type##Lanes gather_##name(Type##Array array, Entries entries) { return gather_##Type(array, entries); }
#define UintLanes uint
#define gather_Uint(array, entries) array.at[first_index(entries)]
#define FIELD(name, Type, set, role, exists, framed) const uint name##_feature = feature_##exists; GATHERED(name, Type)
#include "sim/particles/field_table.h"

// A pair pass lists the fields that it loads of each particle, and what it adds up:
//
//   #define LOADS(LOAD) LOAD(State, state) LOAD(Vector, velocity)
//   DECLARE_PARTICLE(state)       names the field that has the position
//   #define SUMS(SUM) SUM(lane3, force) SUM(lane, weight)
//   DECLARE_SUMS                  add_pair works on the Sums, and finish gets their Total
//
// One that meets the walls does the same for their elements, with WALL_LOADS and DECLARE_ELEMENT, and WALL_SUMS
// and DECLARE_WALL_SUMS. A field that the scene lacks is not loaded, and must not be used.
//
// What depends on particle i alone is worked out before the loop, if the pass lists it, declares its Particle
// with DECLARE_PARTICLE_WITH_TERMS, and defines find_terms(i):
//
//   #define TERMS(TERM) TERM(lane, level)
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SPUME_DECLARE_LOADED(Type, load, LIST, place, more) \
    struct Type { lane3 position; LIST(SPUME_LANES_OF) more }; \
    FN Type load(Entries entries) {                     \
        Type loaded ZEROED;                             \
        LIST(SPUME_LOAD)                                \
        loaded.position = loaded.place.position;        \
        return loaded;                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)
#define DECLARE_PARTICLE(place) SPUME_DECLARE_LOADED(Particle, load_particle, LOADS, place, )
#define DECLARE_PARTICLE_WITH_TERMS(place) SPUME_DECLARE_LOADED(Particle, load_particle, LOADS, place, TERMS(SPUME_MEMBER))
#define DECLARE_ELEMENT SPUME_DECLARE_LOADED(Element, load_element, WALL_LOADS, wall_place, )
#define SPUME_LANES_OF(Type, name) Type##Lanes name;
#define SPUME_LOAD(Type, name) if (has(name##_feature)) loaded.name = GATHER(name, entries);
#define DECLARE_SUMS struct Sums { SUMS(SPUME_MEMBER) }; struct Total { SUMS(SPUME_TOTAL) };
#define DECLARE_WALL_SUMS struct WallSums { WALL_SUMS(SPUME_MEMBER) }; struct WallTotal { WALL_SUMS(SPUME_TOTAL) };
#define SPUME_TOTAL(Type, name) SPUME_TOTAL_##Type name;
#define SPUME_TOTAL_lane real
#define SPUME_TOTAL_lane3 real3
// clang-format on

FN lane3 if_listed(Entries entries, uint member, lane3 with_pair, lane3 without) {
    return lane3(if_listed(entries, member, with_pair.x, without.x),
                 if_listed(entries, member, with_pair.y, without.y),
                 if_listed(entries, member, with_pair.z, without.z));
}

FN real3 sum_of_member(lane3 a, lane3 b, lane3 c, lane3 d, uint member) {
    real x = sum_of_member(a.x, b.x, c.x, d.x, member);
    real y = sum_of_member(a.y, b.y, c.y, d.y, member);
    return real3(x, y, sum_of_member(a.z, b.z, c.z, d.z, member));
}

END_PORTABLE

#endif
