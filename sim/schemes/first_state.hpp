#pragma once

#include "sim/core/device_memory.hpp"
#include "sim/particles/room.hpp"

namespace spume {

// Puts the particles and the tally into their arrays. The walls must be in their final order.
void upload_first_state(const Scene& scene, const Geometry& geometry, const Room& room, const Fields& fields,
                        DeviceMemory& memory);

}  // namespace spume
