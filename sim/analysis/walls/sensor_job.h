// What a launch of read_sensors works on.
#ifndef SPUME_ANALYSIS_WALLS_SENSOR_JOB_H
#define SPUME_ANALYSIS_WALLS_SENSOR_JOB_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

// A point of a wall, as drawn. Its normal points into the fluid.
struct REAL4_ALIGNED Sensor {
    real3 position;
    real solid;
    real3 normal;
    real unused;
};

DECLARE_RECORDS(Sensor);
// In Pa, with the shear as the wall is drawn.
DECLARE_VECTOR_PACK(WallStress, shear, pressure);

struct SensorJob {
    SensorArray sensors;
    UintArray elements;  // the nearest to each
    WallStressArray stresses;
    RealArray peaks;
    UintArray highest;  // on each solid, as the bits of a float
};

END_PORTABLE

#endif
