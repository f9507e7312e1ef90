// The table of fields, as types.
#ifndef SPUME_PARTICLES_FIELDS_H
#define SPUME_PARTICLES_FIELDS_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

// A vector is padded to four numbers, so that it is loaded as one.
#define VectorArray Real4Array

#define VECTOR_PACK(Name, a, b) DECLARE_VECTOR_PACK(Name, a, b);
#define SCALAR_PACK(Name, a, b, c, d) DECLARE_SCALAR_PACK(Name, a, b, c, d);
#include "sim/particles/field_table.h"

struct ALIGNED Fields {
#define FIELD(name, Type, set, role, exists, framed) Type##Array name;
#include "sim/particles/field_table.h"
};

// For a loop over neighbours: see load_whole.
FN State load_state(StateArray states, uint particle) {
    real4 whole = load_whole(as_real4s(states), particle);
    return State(real3(whole), whole.w);
}

// With which a FIELD row can leave out code, by its role.
#define IF_carried(code) code
#define IF_listed(code)
#define IF_scratch(code)
#define IF_drawn(code)

END_PORTABLE

#endif
