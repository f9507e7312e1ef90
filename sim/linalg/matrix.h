// The matrix is in sliced ELL form: the rows of a slice are padded to one length and interleaved, so that a
// GPU's warp reads whole cache lines. On the CPU a slice is one row, which makes it CSR. A row starts with
// its diagonal, and is padded with zeros in that column.
#ifndef SPUME_LINALG_MATRIX_H
#define SPUME_LINALG_MATRIX_H

#include "sim/particles/sizes.h"

BEGIN_PORTABLE

// Its entries stand at first, first + stride, and so on below end.
struct Row {
    uint page;
    uint first;
    uint end;
    uint stride;
};

FN Row row_of(UintArray slice_start, Sizes counts, uint index) {
    uint slice = index >> counts.slice_shift;
    Row row;
    row.page = index >> counts.matrix_page_shift;
    row.stride = 1U << counts.slice_shift;
    uint page_start = slice_start.at[row.page << (counts.matrix_page_shift - counts.slice_shift)];
    row.first = slice_start.at[slice] - page_start + (index & (row.stride - 1U));
    row.end = slice_start.at[slice + 1U] - page_start;
    return row;
}

FN uint rows_in_page(Sizes counts, uint page) {
    return min(1U << counts.matrix_page_shift, counts.rows - (page << counts.matrix_page_shift));
}

END_PORTABLE

#endif
