// Applies one mathematical function to pairs of operands, to try a device's arithmetic.
#include "sim/analysis/device/functions.h"
#include "sim/particles/arguments.h"

BEGIN_PASS(evaluate)

FN real apply(uint function, real x, real y) {
    if (function == function_divide) return x / y;
    if (function == function_sqrt) return sqrt(x);
    if (function == function_inversesqrt) return inversesqrt(x);
    if (function == function_exp) return exp(x);
    if (function == function_log) return log(x);
    if (function == function_pow) return pow(x, y);
    if (function == function_sin) return sin(x);
    if (function == function_cos) return cos(x);
    if (function == function_tan) return tan(x);
    if (function == function_asin) return asin(x);
    if (function == function_acos) return acos(x);
    if (function == function_atan) return atan(x);
    if (function == function_atan2) return atan(x, y);
    return tanh(x);
}

// The result takes the place of the first operand.
FN void run(uint item) {
    real x = fields.operands.at[2U * item];
    real y = fields.operands.at[2U * item + 1U];
    fields.operands.at[2U * item] = apply(sizes.function, x, y);
}

END_PASS
