// What a launch of gather_columns works on. Addresses and then whole numbers, as in linalg/fft/jobs.h.
#ifndef SPUME_ANALYSIS_PROBES_COLUMN_JOB_H
#define SPUME_ANALYSIS_PROBES_COLUMN_JOB_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

struct REAL4_ALIGNED ColumnFrame {
    real4 foot;
    real4 orientation;
    real radius;
    real material;  // see is_counted
};

DECLARE_RECORDS(ColumnFrame);
// The offset is from the foot, in the column's own frame.
DECLARE_VECTOR_PACK(ColumnParticle, offset, volume);

struct ColumnJob {
    ColumnFrameArray columns;
    UintArray count;  // of the particles that were found, which may be more than there is room for
    ColumnParticleArray found;
    UintArray found_in;  // the column
    uint column_count;
    uint capacity;
};

END_PORTABLE

#endif
