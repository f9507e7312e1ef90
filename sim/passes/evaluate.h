// Applies one mathematical function to pairs of operands, to try a device's arithmetic.
#include "sim/arguments.h"

BEGIN_PASS(evaluate)

FN void run(uint item) {
    real x = fields.operands.at[2U * item];
    real y = fields.operands.at[2U * item + 1U];
    fields.operands.at[2U * item] = sizes.function == 0U ? x / y : sqrt(x);
}

END_PASS
