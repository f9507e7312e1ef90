// The sparse product: product = matrix × operand.
#include "sim/linalg/matrix.h"

PASS(multiply)
ITEMS(sizes.places)
READS(operand)
NEARBY(operand)
WRITES(product)

FN void run(uint index) {
    if (control.tally.at[0].multiplying == 0U || !is_live(index)) return;
    Row row = row_of(solver.slice_start, sizes, index);
    MatrixPage page = solver.matrix_pages.at[row.page];
    uint stride = SPUME_ON_GPU != 0 ? row.stride : 1U;
    real4 sums = real4(R(0.0));
    NO_UNROLL
    for (uint entry = row.first; entry < row.end; entry += row_quantum * stride) {
        uint4 columns;
        real4 values;
        UNROLL
        for (int part = 0; part < int(row_quantum); ++part) {
            columns[part] = load_once(page.columns, entry, uint(part) * stride);
            values[part] = load_once(page.values, entry, uint(part) * stride);
        }
        sums += values * real4(fields.operand.at[columns.x], fields.operand.at[columns.y],
                               fields.operand.at[columns.z], fields.operand.at[columns.w]);
    }
    fields.product.at[index] = (sums.x + sums.y) + (sums.z + sums.w);
}
