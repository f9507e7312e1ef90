// Writes a particle's row of the matrix, and the defect: what the old pressure leaves of the right-hand side.
// Solving for the change keeps the digits that deep water would otherwise take.
#include "sim/linalg/matrix.h"
#include "sim/linalg/row_writer.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/capillarity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/projection.h"

BEGIN_PASS(fill_rows)

FN bool is_rich() {
    return false;
}

#include "sim/sph/poisson/fill_rows_body.h"

END_PASS
