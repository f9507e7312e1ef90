// Include in a pair pass that loads `wall_face`, after its Element.
#include "sim/sph/walls/wall_kernel.h"

// Of the particle over the element's plane.
FN lane height_over(Element element, Pair pair) {
    return dot(element.wall_face.normal, pair.offset);
}

FN lane area_of(Element element, Pair pair) {
    return area_in_sight(element.wall_place.area, element.wall_face.is_thin, height_over(element, pair));
}

// By the air, a face that is turned away from the particle is as likely to be dry as wet.
FN lane wetness_of(Element element, Pair pair, lane exposure) {
    return select(height_over(element, pair) < R(0.0), R(1.0) - R(0.5) * exposure, lane(R(1.0)));
}

FN lane weight_of(Element element, Pair pair) {
    return wall_weight(wall_kernel(), pair, area_of(element, pair));
}
