// What the passes that try a device work on.
#ifndef SPUME_ANALYSIS_DEVICE_TRIAL_JOB_H
#define SPUME_ANALYSIS_DEVICE_TRIAL_JOB_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

struct TrialJob {
    RealArray operands;
    RealArray results;
    uint function;  // for `evaluate`: one of those below
};

// Those of two operands take them in order: x / y, pow(x, y) and atan2(x, y).
const uint function_divide = 0U;
const uint function_sqrt = 1U;
const uint function_inversesqrt = 2U;
const uint function_exp = 3U;
const uint function_log = 4U;
const uint function_pow = 5U;
const uint function_sin = 6U;
const uint function_cos = 7U;
const uint function_tan = 8U;
const uint function_asin = 9U;
const uint function_acos = 10U;
const uint function_atan = 11U;
const uint function_atan2 = 12U;
const uint function_tanh = 13U;

END_PORTABLE

#endif
