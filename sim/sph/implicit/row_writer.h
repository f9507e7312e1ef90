// What a thread holds while it writes a row of the matrix.
#ifndef SPUME_SPH_IMPLICIT_ROW_WRITER_H
#define SPUME_SPH_IMPLICIT_ROW_WRITER_H

#include "sim/particles/arguments.h"

BEGIN_PORTABLE

// The coupled neighbours in a stretch of a list are marked first and written then, so that the threads of a
// GPU write side by side.
const uint mark_words = 16U;
const uint marks_per_word = 32U;

struct RowWriter {
    UintArray lists;
    uint slot;  // in that page of lists
    uint member;
    uint particle;
    State state;

    MatrixPage page;
    uint place;
    uint stride;
    real couplings;
    real outflow;
};

END_PORTABLE

#endif
