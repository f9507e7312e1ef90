// Applies one mathematical function to pairs of operands, to try a device's arithmetic.
#include "sim/analysis/device/trial_job.h"

PASS(evaluate)
JOB(TrialJob)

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

FN void run(uint item) {
    TrialJob trial = job();
    trial.results.at[2U * item] =
        apply(trial.function, trial.operands.at[2U * item], trial.operands.at[2U * item + 1U]);
}
