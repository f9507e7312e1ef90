// The points at which the loads on the solids are shown, and the wall elements around each.
#pragma once

#include "sim/geometry/layout.hpp"
#include "sim/particles/device_state.hpp"

namespace spume {

// As drawn, in the scene's coordinates.
struct WallSite {
    Vec3 position{0};
    Vec3 normal{0};
    double area = 0;
    std::uint32_t solid = 0;
    // None where the solids' triangles leave a wall out, as they do the outside of a container.
    std::optional<std::uint32_t> vertex{};
    std::uint32_t nearest = 0;
    // Of a body: its elements nearby, with weights that sum to 1.
    std::vector<std::pair<std::uint32_t, float>> stencil{};
};

struct WallSites {
    SolidsFrame drawn;
    std::vector<WallSite> sites;
    std::vector<Vec3> body_normals;  // of the bodies' elements
};

WallSites wall_sites_of(const Scene& scene, const geometry::Layout& layout, const DeviceState& state);

}  // namespace spume
