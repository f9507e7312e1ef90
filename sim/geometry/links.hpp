// Where links are.
#pragma once

#include <span>

#include "sim/geometry/layout.hpp"

namespace spume {

// From the other end to the body. A joint's two coincide.
std::array<Vec3, 2> ends_of(const Link& link, const Scene& scene, const std::vector<Pose>& poses);

// Of every line in turn, from its anchor on, as if it were straight.
std::vector<Vec3> straight_lines(const Scene& scene, const std::vector<Pose>& poses);

// A polyline that pictures each link. It has as many points at any time.
std::vector<std::vector<Vec3>> strokes_of_links(const Scene& scene, const std::vector<Pose>& poses,
                                                std::span<const Vec3> line_nodes);

namespace geometry {

// A joint to the ground holds its body by itself, where that is drawn into a fixed solid or its corners would
// jam.
void exempt_joints_from_contact(const Scene& scene, const Layout& layout, std::vector<WallElement>& walls);

}  // namespace geometry
}  // namespace spume
