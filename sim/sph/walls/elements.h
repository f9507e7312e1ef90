// Include in a pair pass that loads `wall_face`, after its Element.
#include "sim/sph/walls/wall_kernel.h"

// Of the particle over the element's plane.
FN lane height_over(Element element, Pair pair) {
    return dot(element.wall_face.normal, pair.offset);
}

FN lane area_of(Element element, Pair pair) {
    return area_in_sight(element.wall_place.area, element.wall_face.is_one_sided, height_over(element, pair));
}

// By the air, a face that is turned away from the particle is as likely to be dry as wet.
FN lane wet_area_of(Element element, Pair pair, lane exposure) {
    lane area = element.wall_place.area;
    lane from_behind = (area - area * element.wall_face.is_one_sided) * (R(1.0) - R(0.5) * exposure);
    return select(height_over(element, pair) < R(0.0), from_behind, area);
}

FN lane weight_of(Element element, Pair pair) {
    return wall_weight(wall_kernel(), pair, area_of(element, pair));
}
