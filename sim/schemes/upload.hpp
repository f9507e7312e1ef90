#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/particles/device_state.hpp"

namespace spume {

// Puts a scene on a device, ready for its first rebuild.
DeviceState upload_scene(const Scene& scene, Geometry geometry, Backend& backend, std::size_t page_bytes);

// Puts the particles and the tally into their arrays. The walls must be in their final order.
void upload_initial_state(const Scene& scene, const Geometry& geometry, DeviceState& state);

}  // namespace spume
