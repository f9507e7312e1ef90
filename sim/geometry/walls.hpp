#pragma once

#include <vector>

#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// The wall particles of all solids within the layout's reach.
std::vector<WallParticle> make_walls(const Layout& layout);

// Whether some part of a solid is thinner than a spacing, and for a mesh, where.
bool has_thin_part(const PlacedSolid& placed, const Layout& layout);
std::optional<Vec3> thin_place(const Mesh& mesh, const Layout& layout);

// Where one solid, taken alone, wants its wall particles. The first argument is the solid's shape or, for a
// filled box, a part of it. A few of the points may lie out of reach.
std::vector<Vec3> wall_points(const Box& box, const PlacedSolid& placed, const Layout& layout);
std::vector<Vec3> wall_points(const Sphere& sphere, const PlacedSolid& placed, const Layout& layout);
std::vector<Vec3> wall_points(const Cylinder& cylinder, const PlacedSolid& placed, const Layout& layout);
std::vector<Vec3> wall_points(const Polygon& polygon, const PlacedSolid& placed, const Layout& layout);
std::vector<Vec3> wall_points(const Mesh& mesh, const PlacedSolid& placed, const Layout& layout);

// The lattice of a box solid: a cell holds a particle if it is in a wall along any axis.
Lattice wall_lattice(const Box& box, const Solid& solid, const Layout& layout);

// A straight piece of a polygon's outline.
struct Edge {
    Vec3 start{0};
    Vec3 end{0};
    Vec3 behind{0};  // the unit normal that points into the wall

    double length() const { return glm::distance(start, end); }
    Vec3 at(double share) const { return glm::mix(start, end, share); }
};

// The parts of the outline whose layers can be within reach, in order.
std::vector<Edge> edges_in_reach(const Polygon& polygon, const Solid& solid, const Layout& layout);

}  // namespace spume::geometry
