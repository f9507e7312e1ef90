// The bodies in a checkpoint, with their contacts and their links.
#pragma once

#include "sim/files/archive.hpp"
#include "sim/particles/device_state.hpp"

namespace spume {

void save_bodies(const DeviceState& state, Archive& archive);

// Puts them where they stood at the last rebuild.
void restore_listed_bodies(const Archive& archive, DeviceState& state);

// `shift` is added to every position. Throws Error(ExitCode::bad_input).
void restore_bodies(const Archive& archive, const Vec3& shift, DeviceState& state);

}  // namespace spume
