// A flat rectangle or disc that fluid passes through; in 2D, a line.
#ifndef SPUME_SHAPES_APERTURE_H
#define SPUME_SHAPES_APERTURE_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

struct REAL4_ALIGNED Aperture {
    real4 centre;
    real4 direction;  // of the flow, and of length 1
    // Along its sides, over half of their lengths.
    real4 across;
    real4 upward;
    real is_round;
    real carrier;  // 1 + the index of the body that it moves with, or 0
    // Behind an outlet: the compression of its pressure, and that of still fluid at the origin. They are
    // those at the end of the leg.
    real compression;
    real hydrostatic_compression;
    real compression_rate;
    real hydrostatic_rate;
};

DECLARE_RECORDS(Aperture);

// How far downstream of the plane.
FN real way_past(Aperture aperture, real3 point) {
    return dot(point - real3(aperture.centre), real3(aperture.direction));
}

// Whether the point is in line with the aperture widened by `rim`, and between these two ways past it.
FN bool is_within_rim(Aperture aperture, real3 point, real from, real to, real rim) {
    real3 offset = point - real3(aperture.centre);
    real2 place = abs(real2(dot(offset, real3(aperture.across)), dot(offset, real3(aperture.upward)))) /
                  (R(1.0) + rim * real2(length(aperture.across), length(aperture.upward)));
    real way = way_past(aperture, point);
    return way > from && way < to &&
           (aperture.is_round > R(0.0) ? length(place) : max(place.x, place.y)) <= R(1.00001);
}

FN bool is_in_line(Aperture aperture, real3 point, real from, real to) {
    return is_within_rim(aperture, point, from, to, R(0.0));
}

// From the nearest rim, along the plane, for a point that is in line: the way inwards, and the distance.
FN real4 way_from_rim(Aperture aperture, real3 point) {
    real3 offset = point - real3(aperture.centre);
    real3 across = real3(aperture.across);
    real3 upward = real3(aperture.upward);
    real2 place = real2(dot(offset, across), dot(offset, upward));
    real2 gaps = (R(1.0) - abs(place)) / max(real2(length(across), length(upward)), real2(R(1.0e-20)));
    real3 outwards = gaps.x < gaps.y ? place.x * across : place.y * upward;
    real distance = min(gaps.x, gaps.y);
    if (aperture.is_round > R(0.0)) {
        outwards = place.x * across + place.y * upward;
        distance = (R(1.0) - length(place)) / length(across);
    }
    return real4(-outwards / max(length(outwards), R(1.0e-20)), distance);
}

END_PORTABLE

#endif
