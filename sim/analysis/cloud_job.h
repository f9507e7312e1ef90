// Where pack_cloud writes to, in the host's memory.
#ifndef SPUME_ANALYSIS_CLOUD_JOB_H
#define SPUME_ANALYSIS_CLOUD_JOB_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

struct REAL4_ALIGNED WatchedParticle {
    real4 position;
    real4 velocity;
    real compression;
    real temperature;
    real material;
    real is_found;
};

DECLARE_RECORDS(WatchedParticle);

struct CloudJob {
    Single4Array dots;  // as in Cloud
    UintArray ids;
    WatchedParticleArray watched;
    uint quantity;
    uint watched_id;
};

END_PORTABLE

#endif
