#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/particles/device_state.hpp"

namespace spume {

// Puts a scene on a device, ready for its first rebuild.
DeviceState upload_scene(const Scene& scene, Geometry geometry, Backend& backend, std::size_t page_bytes);

// Between legs, for more of the same fixed solids. The lists are lost.
void replace_walls(const Scene& scene, Geometry geometry, DeviceState& state);

// In their final order, and as drawn. The next rebuild places those that move.
void upload_walls(const Scene& scene, const std::vector<WallElement>& walls, DeviceState& state);

// Puts the particles and the tally into their arrays.
void upload_initial_state(const Scene& scene, const Geometry& geometry, DeviceState& state);

}  // namespace spume
