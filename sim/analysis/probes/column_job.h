// What a launch of gather_columns works on. Addresses and then whole numbers, as in spectra/jobs.h.
#ifndef SPUME_ANALYSIS_PROBES_COLUMN_JOB_H
#define SPUME_ANALYSIS_PROBES_COLUMN_JOB_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

struct ColumnJob {
    Real4Array columns;  // for each, its foot with its radius in w, and then its orientation
    UintArray count;     // of the particles that were found, which may be more than there is room for
    Real4Array found;    // from the foot, in the column's own frame; w: V / V0
    UintArray found_in;  // the column
    uint column_count;
    uint capacity;
};

DECLARE_ARRAY(ColumnJobArray, ColumnJob, 8);

END_PORTABLE

#endif
