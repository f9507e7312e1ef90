// Writes a particle's row of the matrix, and the defect: what the old pressure leaves of the right-hand side.
// Solving for the change keeps the digits that deep water would otherwise take.
#include "sim/neighbours/lists.h"
#include "sim/physics/capillarity.h"
#include "sim/physics/mixture.h"
#include "sim/physics/projection.h"
#include "sim/sparse/matrix.h"
#include "sim/sparse/row_writer.h"

BEGIN_PASS(fill_rows)

FN bool is_rich() {
    return false;
}

#include "sim/passes/fill_rows_body.h"

END_PASS
