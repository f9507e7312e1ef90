// Preconditioned conjugate gradients, arranged to need one reduction for each product
// (Chronopoulos and Gear 1989). The host submits rounds of the same passes. The stage says what they do, so a
// round too many does nothing, and a solve that needs more goes on in the next rounds that come.
#ifndef SPUME_PARTICLES_SOLVE_H
#define SPUME_PARTICLES_SOLVE_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

const uint solve_idle = 0U;
const uint solve_assembling = 1U;  // the next round only takes the norms
const uint solve_starting = 2U;
const uint solve_iterating = 3U;
const uint solve_checking = 4U;        // the true residual, from which the recurrence may have drifted
const uint solve_next_component = 5U;  // of the viscous velocity; it takes that one's norms
const uint solve_done = 6U;
const uint solve_failed = 7U;
const uint solve_halfway = 8U;  // the viscosity is done, and the pressure is to come

// Systems 0 to 2 are the components of the viscous velocity, which share a matrix.
const uint pressure_system = 3U;

const uint most_iterations = 10000U;
const uint most_failed_checks = 4U;

FN bool is_solving(uint stage) {
    return stage != solve_idle && stage < solve_done;
}

FN bool is_preconditioning(uint stage) {
    return stage == solve_starting || stage == solve_iterating;
}

// sum_of's count is a multiple of this, so that many loads are under way at once.
const uint fold_quantum = 16U;

FN real4 sum_of(Real4Array parts, uint first, uint stride, uint count) {
    real4 sum = real4(R(0.0));
    for (uint done = 0U; done < count; done += fold_quantum) {
        UNROLL
        for (uint part = 0U; part < fold_quantum; ++part) sum += parts.at[first + (done + part) * stride];
    }
    return sum;
}

// A round reduces four sums over the rows. An iteration has the residual's squared norm, γ = r·z and δ =
// z·Az, for the preconditioned residual z. The rounds before and after have the residual's, and a reference
// norm.
const int residual_sum = 0;
const int row_count = 1;  // in the first round
const int gamma_sum = 2;
const int reference_sum = 2;
const int delta_sum = 3;

struct Solve {
    real alpha;  // the length of the step along the direction; 0 at a fresh start
    real beta;   // how much of the last direction the next one keeps
    real gamma;  // the residual times the preconditioned one
    real scale;  // the squared norm that the residual's is relative to

    real span;  // s: the step that the pressure is solved for
};

DECLARE_RECORDS(Solve);

// The matrix is spread over pages, as the lists are.
struct MatrixPage {
    UintArray columns;
    RealArray values;
};

DECLARE_ARRAY(MatrixPageArray, MatrixPage, 8);

// A row's length is a multiple of this. Rows come in multiples of the largest slice.
const uint row_quantum = 4U;
const uint largest_slice = 32U;

END_PORTABLE

#endif
