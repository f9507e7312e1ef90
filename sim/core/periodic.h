// Periodic axes. The domain is centred on the origin, and its period is 0 along any other axis. A particle
// may be a little outside it between two rebuilds.
#ifndef SPUME_CORE_PERIODIC_H
#define SPUME_CORE_PERIODIC_H

#include "sim/core/dialect/one_lane.h"

BEGIN_PORTABLE

FN lane wrap(lane distance, real period) {
    lane half_period = lane(R(0.5) * period);
    return distance - select(distance > half_period, period, R(0.0)) +
           select(distance < -half_period, period, R(0.0));
}

// The offset to the nearest image of a neighbour.
FN lane3 nearest_images(lane3 offset, real4 period) {
    return lane3(wrap(offset.x, period.x), wrap(offset.y, period.y), wrap(offset.z, period.z));
}

// The same for one offset. For a position, it is the image in the domain.
FN real3 nearest_image(real3 offset, real4 period) {
    lane3 wrapped = nearest_images(lane3(offset), period);
    return real3(uniform_value(wrapped.x), uniform_value(wrapped.y), uniform_value(wrapped.z));
}

struct Bounds {
    real3 low;
    real3 high;
};

// The images of a group that can have neighbours in the domain, the group itself included.
struct Images {
    int3 first;  // in periods
    int3 count;
};

FN Images images_of(Bounds bounds, real4 period, real cutoff) {
    Images images;
    UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        real inner = period[axis] > R(0.0) ? R(0.5) * period[axis] - cutoff : R(1.0e30);
        images.first[axis] = bounds.high[axis] > inner ? -1 : 0;
        images.count[axis] = (bounds.low[axis] < -inner ? 2 : 1) - images.first[axis];
    }
    return images;
}

FN int image_count(Images images) {
    return images.count.x * images.count.y * images.count.z;
}

FN real3 shift_of(Images images, int image, real4 period) {
    if (image == 0) return real3(images.first) * real3(period);  // spares plain scenes the divisions
    int3 steps =
        int3(image, image / images.count.x, image / (images.count.x * images.count.y)) % images.count;
    return real3(images.first + steps) * real3(period);
}

FN Bounds shifted(Bounds bounds, real3 shift) {
    bounds.low += shift;
    bounds.high += shift;
    return bounds;
}

END_PORTABLE

#endif
