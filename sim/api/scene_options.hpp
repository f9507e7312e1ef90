#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/choice.hpp"
#include "sim/api/fit.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

class Replay;

// Which scene to load, what to change in it, and where to compute it.
struct SceneOptions {
    std::string file;
    std::vector<std::string> overrides;  // KEY=VALUE
    std::string backend;                 // empty leaves the scene's own
    std::string precision;
    std::optional<int> device;
    int threads = 0;
    std::optional<std::string> text{};   // YAML to use instead of the file's content
    std::vector<std::string> changes{};  // KEY=VALUE, applied after all of the above

    // All that the options change in a scene, as KEY=VALUE.
    std::vector<std::string> settings() const;
    SceneOptions with(const std::vector<std::string>& more_changes) const;
    Scene load() const;
    Scene load_at_spacing(double spacing) const;
    // Throws Error, with a spacing that fits, if the scene is too large.
    void check_fits(const Scene& scene, const Backend& target, const Sharing& sharing = {}) const;
    BackendRequest request(const Scene& scene) const;
    // Opens `file` as a run's folder.
    std::unique_ptr<Replay> replay() const;
    // The same, in the precision of that run unless one is given.
    std::unique_ptr<Replay> replay_as_run() const;
};

// "cuda fp32 on NVIDIA H100 (CUDA 13.0)"
std::string describe(const DeviceInfo& device);
std::string describe(const ChosenBackend& chosen);

}  // namespace spume
