// Shapes as a scene's file describes them. Loading works each out into a Shape.
#pragma once

#include <optional>

#include "sim/shapes/shape.hpp"

namespace spume {

class HeightField;

namespace geometry {
class Basin;
}

struct Sketch {
    Shape shape;
    std::optional<Vec3> rotate{};  // of a box: degrees about x, y and z in turn, through its middle
    std::vector<Sketch> without{};
};

// In the place of a solid's shape.
struct Terrain {
    InputFile file;
    double scale = 1;
    double vertical_scale = 1;
    Vec3 translate{0};

    std::shared_ptr<const HeightField> heights;
};

// In the place of a fluid's shape, which is then a box around it.
struct Pool {
    double level = 0;
    Vec3 point{0};  // its last coordinate is the level

    std::shared_ptr<const geometry::Basin> basin;
};

}  // namespace spume
