// Whether a scene fits a device, known before anything is allocated.
#pragma once

#include <functional>

#include "sim/core/backend.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// How many ranks share a scene, this rank's host, and its device.
struct Sharing {
    double ranks = 1;
    double of_host = 1;
    double of_device = 1;
};

// For each rank. An estimate, at a cost that does not depend on the spacing.
double device_bytes_needed(const Scene& scene, const DeviceInfo& device, double ranks = 1);

// Loads the scene afresh at another spacing, on which its defaults depend. Throws Error if it is not valid
// there.
using SceneAtSpacing = std::function<Scene(double)>;

// Throws Error(ExitCode::unavailable), with a spacing that fits, if the scene is too large for the backend.
void check_scene_fits(const Scene& scene, const Backend& backend, const SceneAtSpacing& reload,
                      const Sharing& sharing = {});

}  // namespace spume
