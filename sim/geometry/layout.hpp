#pragma once

#include <vector>

#include "sim/geometry/body.hpp"
#include "sim/geometry/ruler.hpp"
#include "sim/physics/aperture.h"
#include "sim/scene/scene.hpp"

namespace spume::geometry {

constexpr double starting_clearance = 0.3;  // spacings between a new particle and any solid

struct PlacedSolid {
    std::size_t index = 0;
    Solid solid;
    Body drawn;  // the shape, filled; a container's interior goes on through its open faces
    Pose start;

    // How far a point lies behind the drawn surface; negative on the fluid's side. Not for a mesh.
    double depth(const Vec3& point) const {
        return (solid.container ? 1 : -1) * drawn.direction_and_distance(point, 0).w;
    }
    Body at_start(const Body& part) const {
        return solid.motion ? part.moved(start.orientation, start.center - start.orientation * solid.center)
                            : part;
    }
    Vec3 at_start(const Vec3& point) const {
        return solid.motion ? start.place_of(point - solid.center) : point;
    }
};

// A scene's shapes relative to its origin. Making one costs nothing that depends on the spacing.
struct Layout {
    explicit Layout(const Scene& scene);

    // A length given in spacings, for use as a threshold: whatever lies exactly on it counts as beyond it.
    double just_under(double spacings) const { return (spacings - slack) * spacing; }
    // With the reach that one solid's walls have: a moving one needs them all.
    Layout for_walls_of(const PlacedSolid& placed) const;
    double wall_thickness() const { return wall_layers * spacing; }

    int dimensions;
    double spacing;
    int wall_layers;
    Vec3 origin;
    Box domain;
    glm::bvec3 periodic;
    Box reach;  // where a wall particle can matter to fluid in the domain
    std::vector<Shape> fluids;
    std::vector<Aperture> inlets;
    std::vector<Aperture> outlets;
    std::vector<PlacedSolid> solids;
    std::vector<Body> barriers;   // of all solids, as they start
    std::vector<Body> interiors;  // of all containers, likewise
};

// The boxes that a solid drawn as a box consists of: itself, or a slab for each closed face of a container.
std::vector<Box> boxes_of(const Solid& solid, const Layout& layout);

// The pieces of any solid.
std::vector<Body> barriers_of(const Solid& solid, const Layout& layout);

// `side` is 0 for the low end of the axis and 1 for the high end.
inline bool is_open(const Solid& container, int axis, int side) {
    return container.open[2 * axis + side];
}

}  // namespace spume::geometry
