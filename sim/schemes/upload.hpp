#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/particles/device_state.hpp"

namespace spume {

// Puts a scene on a device, ready for its first rebuild.
DeviceState upload_scene(const Scene& scene, Geometry geometry, Backend& backend, std::size_t page_bytes);

}  // namespace spume
