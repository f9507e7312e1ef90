// Copies one array to another, to measure the bandwidth of a device's memory.
#include "sim/particles/arguments.h"

BEGIN_PASS(stream_copy)

FN void run(uint item) {
    fields.midpoint.at[item] = fields.position.at[item];
}

END_PASS
