// Writes a particle's row for the pressure of a rich scene, or for the viscous solve.
#include "sim/linalg/matrix.h"
#include "sim/linalg/row_writer.h"
#include "sim/particles/neighbours/lists.h"
#include "sim/sph/terms/capillarity.h"
#include "sim/sph/terms/mixture.h"
#include "sim/sph/terms/projection.h"

BEGIN_PASS(fill_rows_rich)

FN bool is_rich() {
    return true;
}

#include "sim/sph/poisson/fill_rows_body.h"

END_PASS
