#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/choice.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

class Replay;

// The options of every command that takes a scene.
struct SceneOptions {
    std::string file;
    std::vector<std::string> overrides;  // KEY=VALUE
    std::string backend;                 // empty leaves the scene's own
    std::string precision;
    std::optional<int> device;
    int threads = 0;
    bool quiet = false;

    // All that the options change in a scene, as KEY=VALUE.
    std::vector<std::string> settings() const;
    Scene load() const;
    Scene load_at_spacing(double spacing) const;
    // Throws Error, with a spacing that fits, if the scene is too large.
    void check_fits(const Scene& scene, const Backend& target) const;
    BackendRequest request(const Scene& scene) const;
    // Of a run's folder.
    std::unique_ptr<Replay> replay() const;
};

// "cuda fp32 on NVIDIA H100 (CUDA 13.0)"
std::string describe(const DeviceInfo& device);
std::string describe(const ChosenBackend& chosen);

}  // namespace spume
