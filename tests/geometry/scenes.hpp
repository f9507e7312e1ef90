// Small scenes for the geometry tests, with a spacing of 0.1 m unless a test says otherwise.
#pragma once

#include "sim/geometry/geometry.hpp"

namespace spume::geometry_test {

constexpr double spacing = 0.1;

inline Solid solid(const Shape& shape) {
    Solid made;
    made.where = "scene.yaml:9: solids.0";
    made.shape = shape;
    return made;
}

inline Solid container(const Shape& shape) {
    Solid made = solid(shape);
    made.container = true;
    return made;
}

inline Solid open_tank(const Box& box) {
    Solid made = container(box);
    made.open[5] = true;
    return made;
}

inline Scene scene_of(int dimensions, const std::vector<Shape>& fluids,
                      const std::vector<Solid>& solids = {}) {
    Scene scene;
    scene.dimensions = dimensions;
    scene.spacing = spacing;
    scene.gravity[scene.up_axis()] = -10;
    scene.domain = bounds(Box{Vec3(-4), Vec3(4)}, dimensions);
    scene.materials.emplace_back();
    for (const Shape& shape : fluids) {
        Fluid& fluid = scene.fluids.emplace_back();
        fluid.where = "scene.yaml:3: fluids." + std::to_string(scene.fluids.size() - 1);
        fluid.shape = shape;
    }
    scene.solids = solids;
    return scene;
}

inline const Polygon ell{{{0, 0}, {2.03, 0}, {2.03, 0.94}, {1.06, 0.94}, {1.06, 2}, {0, 2}}};
inline const Polygon ramp{{{-1, -1}, {2, -1}, {2, 0.7}}};
inline const Cylinder leaning{{-0.4, -0.3, -0.5}, {0.5, 0.2, 0.6}, 0.63};

// Away from the shapes under test, since a scene must have some fluid.
inline Scene dry_scene(int dimensions, const std::vector<Solid>& solids) {
    return scene_of(dimensions, {Box{Vec3(3.5), Vec3(3.9)}}, solids);
}

}  // namespace spume::geometry_test
