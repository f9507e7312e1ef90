// A pass is a file that says PASS(name), and then has functions, of which `run` is called for each item. The
// build finds it, includes this before it, and makes a stage of it for the host (cmake/passes.cmake).
// Under PASS it declares:
//
//   ITEMS(count)           how many items it has, from `sizes`. Without this or the next, its caller says.
//   PAIRS_OF(set, is_due)  that it sums over the neighbours of the `fluid` or of the bodies' wetted `walls`,
//                          and when. The build gives it neighbours/lists.h, and the `run` of pair_loop.h.
//   READS(field ...)       the fields that it only reads
//   WRITES(field ...)      those that it changes. It can name no others, unless it says `every_field`.
//   NEARBY(field ...)      those that it reads of other particles, and so of the halo, besides its LOADS
//   VARIANTS(feature ...)  features that get a kernel of their own, to keep a branch out of its loop
//   PARAMETERS(real a;)    reals that the step gives it, for parameters()
//   JOB(Type)              a struct of arrays and integers that its caller keeps, for job()
//
// A scene runs the variant of the last listed feature that it has. There has() is true for that one, false
// for later ones, and read at run time for earlier ones.
#ifndef SPUME_PARTICLES_PASS_H
#define SPUME_PARTICLES_PASS_H

#include "sim/particles/arguments.h"

BEGIN_PORTABLE

#define ITEMS(count)
#define READS(names)
#define WRITES(names)
#define NEARBY(names)
#define VARIANTS(features)
// clang-format off
#define PAIRS_OF(set, condition) \
    FN uint first_item() { return SPUME_FIRST_ITEM_##set; } \
    FN bool is_due() { return condition; }
#define SPUME_FIRST_ITEM_walls 0U
#define SPUME_FIRST_ITEM_fluid walls_items(sizes)
#define JOB(Type) DECLARE_ARRAY(JobArray, Type, 8); FN Type job() { return SPUME_JOB_ARRAY(JobArray).at[0]; }
#define PARAMETERS(members) \
    struct Parameters { members }; JOB(Parameters) FN Parameters parameters() { return job(); }
#define SPUME_HAS FN bool has(uint feature) { \
    return (feature & (feature_always | assumed)) != 0U || (feature & ~excluded & sizes.features) != 0U; }
// clang-format on

#ifdef __cplusplus

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SPUME_JOB_ARRAY(SomeArray)                                   \
    SomeArray {                                                      \
        {                                                            \
            static_cast<decltype(SomeArray{}.at.first)>(job_address) \
        }                                                            \
    }
#define SPUME_REFERENCE(Type, name) const Type& name = arguments.name;
// NOLINTEND(bugprone-macro-parentheses)

struct Pass {
    const Arguments& arguments;
    void* job_address;
    SPUME_ARGUMENTS(SPUME_REFERENCE)

#include "sim/particles/pass_context.h"
};

template <class SomeArray>
struct ReadOnly {
    struct Elements {
        SomeArray array;
        FN const auto& operator[](uint index) const { return array.at[index]; }
    } at;

    FN operator SomeArray() const { return at.array; }
};

// `Declared` has the fields that the pass has declared, and hides the others.
#define PASS(name)                                                  \
    BEGIN_PORTABLE                                                  \
    template <class Declared, uint assumed_features, uint excluded> \
    struct name##_pass : Pass {                                     \
        static constexpr uint assumed = assumed_features;           \
        Declared fields{arguments.fields};                          \
        SPUME_HAS
#define END_PASS \
    }            \
    ;            \
    END_PORTABLE

#else

#define SPUME_JOB_ARRAY(SomeArray) SomeArray(job_address)
#define PASS(name) SPUME_HAS
#define END_PASS

#include "sim/particles/pass_context.h"

#endif

END_PORTABLE

#endif
