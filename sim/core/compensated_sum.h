// Kahan's summation. In fp32 a slow step is smaller than the last digit of a position.
#ifndef SPUME_CORE_COMPENSATED_SUM_H
#define SPUME_CORE_COMPENSATED_SUM_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

FN real3 compensated_add(real3 position, real3 displacement, INOUT(real4) remainder) {
    PRECISE real3 owed = displacement + real3(remainder);
    PRECISE real3 sum = position + owed;
    PRECISE real3 rest = owed - (sum - position);
    remainder = real4(rest, R(0.0));
    return sum;
}

FN real compensated_add(real value, real change, INOUT(real) remainder) {
    PRECISE real owed = change + remainder;
    PRECISE real sum = value + owed;
    PRECISE real rest = owed - (sum - value);
    remainder = rest;
    return sum;
}

END_PORTABLE

#endif
