#pragma once

#include <vector>

#include "sim/geometry/body.hpp"
#include "sim/geometry/ruler.hpp"
#include "sim/scene/scene.hpp"
#include "sim/shapes/aperture.h"

namespace spume::geometry {

constexpr double starting_clearance = 0.3;  // spacings between a new particle and any solid

struct PlacedSolid {
    std::size_t index = 0;
    Solid solid;
    Body drawn;  // the shape, filled; a container's interior goes on through its open faces
    Pose start;
    // Of its wall, as drawn. Of containers that join, the first has the wall of them all, as one piece.
    std::vector<Body> pieces{};
    std::optional<std::size_t> space{};  // among Layout::joined
    bool is_cup = false;                 // a fixed container in another

    Body at_start(const Body& part) const {
        return solid.moves() ? part.moved(start.from(solid.center)) : part;
    }
    Vec3 at_start(const Vec3& point) const {
        return solid.moves() ? start.place_of(point - solid.center) : point;
    }
};

struct PlacedFluid {
    Shape shape;
    Displacement start;
    std::shared_ptr<const Basin> basin{};  // of a pool: the part of the shape that it fills

    Body body(int dimensions) const { return Body(shape, dimensions).moved(start); }
};

// Fixed containers that make one space.
struct JoinedSpace {
    std::vector<std::size_t> members;        // solids, the widest first
    std::shared_ptr<const JoinedWall> wall;  // once Layout::cut_joined_walls has made it
};

// The measures that all shapes are laid out by.
struct Measures {
    // A length given in spacings, for use as a threshold: whatever lies exactly on it counts as beyond it.
    double just_under(double spacings) const { return (spacings - slack) * spacing; }
    double wall_thickness() const { return wall_layers * spacing; }

    int dimensions;
    double spacing;
    int wall_layers;
    Vec3 origin;
    Box domain;
    glm::bvec3 periodic;
    Box reach;  // where a wall can matter to fluid in the domain
};

// A scene's shapes relative to its origin. Making one costs nothing that depends on the spacing.
struct Layout : Measures {
    explicit Layout(const Scene& scene);
    explicit Layout(const Measures& measures) : Measures(measures) {}

    WallElement at_start(WallElement wall) const {
        if (wall.is_grounded || !solids[wall.solid].solid.moves()) return wall;
        wall.position = solids[wall.solid].at_start(wall.position);
        wall.normal = solids[wall.solid].start.orientation * wall.normal;
        return wall;
    }

    Vec3 at_start(const Vec3& point, const Opening& opening) const {
        return opening.carrier ? solids[*opening.carrier].at_start(point) : point;
    }

    // Until this is called, containers that join have no barriers.
    void cut_joined_walls();
    // The measures alone, with the reach that one solid's walls have: a moving one needs them all.
    Layout for_walls_of(const PlacedSolid& placed) const;

    std::vector<PlacedFluid> fluids;
    std::vector<Aperture> inlets;  // as they start
    std::vector<Aperture> outlets;
    std::vector<PlacedSolid> solids;
    std::vector<JoinedSpace> joined;
    std::vector<Body> barriers;   // of all solids, as they start
    std::vector<Body> interiors;  // of all containers, likewise
};

Shape relative_to(const Vec3& origin, const Shape& shape);

// The boxes that a solid drawn as a box consists of: itself, or a slab for each closed face of a container.
std::vector<Box> boxes_of(const Solid& solid, const Layout& layout);

// The pieces of any solid, taken alone.
std::vector<Body> barriers_of(const Solid& solid, const Layout& layout);

// How far the fixed solids lie under a point, up to `most`.
double drop_to_floor(const Layout& layout, const Vec3& point, const Vec3& up, double most);

// `side` is 0 for the low end of the axis and 1 for the high end.
inline bool is_open(const Solid& container, int axis, int side) {
    return container.open[2 * axis + side] && std::holds_alternative<Box>(container.shape);
}

}  // namespace spume::geometry
