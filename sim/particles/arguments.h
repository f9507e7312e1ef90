// All that passes share. A struct holds one kind of member, with vectors first, which gives it one layout in
// C++, CUDA and GLSL.
#ifndef SPUME_PARTICLES_ARGUMENTS_H
#define SPUME_PARTICLES_ARGUMENTS_H

#include "sim/particles/arrays.h"
#include "sim/particles/constants.h"
#include "sim/particles/fields.h"
#include "sim/particles/sizes.h"

BEGIN_PORTABLE

// The sort copies the carried fields to `sorted`, and back.
// clang-format off
#define SPUME_ARGUMENTS(X) \
    X(Constants, constants) X(Sizes, sizes) X(Fields, fields) X(Fields, sorted) X(Control, control) \
    X(Search, search) X(Solver, solver) X(Shapes, shapes) X(BodyArrays, bodies) X(LinkArrays, links) \
    X(Openings, openings) X(Tables, tables)
// clang-format on
#define SPUME_MEMBER(Type, name) Type name;

#ifdef __cplusplus
struct Arguments {
    SPUME_ARGUMENTS(SPUME_MEMBER)
};
#endif

END_PORTABLE

#endif
