// Writes a particle's row for the pressure of a rich scene, or for the viscous solve.
#include "sim/neighbours/lists.h"
#include "sim/physics/capillarity.h"
#include "sim/physics/mixture.h"
#include "sim/physics/projection.h"
#include "sim/sparse/matrix.h"
#include "sim/sparse/row_writer.h"

BEGIN_PASS(fill_rows_rich)

FN bool is_rich() {
    return true;
}

#include "sim/passes/fill_rows_body.h"

END_PASS
