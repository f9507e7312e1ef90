#include "sim/api/scene_options.hpp"

#include <fmt/format.h>

#include "sim/api/replay.hpp"
#include "sim/files/run_files.hpp"
#include "sim/scene_file/load.hpp"

namespace spume {

std::vector<std::string> SceneOptions::settings() const {
    std::vector<std::string> all = overrides;
    if (!backend.empty()) all.push_back("compute.backend=" + backend);
    if (!precision.empty()) all.push_back("compute.precision=" + precision);
    all.insert(all.end(), changes.begin(), changes.end());
    return all;
}

SceneOptions SceneOptions::with(const std::vector<std::string>& more_changes) const {
    SceneOptions changed = *this;
    changed.changes.insert(changed.changes.end(), more_changes.begin(), more_changes.end());
    return changed;
}

Scene SceneOptions::load() const {
    return text ? parse_scene(*text, file, settings()) : load_scene(file, settings());
}

Scene SceneOptions::load_at_spacing(double spacing) const {
    return with({fmt::format("spacing={:.14g}", spacing)}).load();
}

void SceneOptions::check_fits(const Scene& scene, const Backend& target, const Sharing& sharing) const {
    check_scene_fits(scene, target, [this](double spacing) { return load_at_spacing(spacing); }, sharing);
}

BackendRequest SceneOptions::request(const Scene& scene) const {
    return {scene.compute.backend, scene.compute.precision, device, threads};
}

std::unique_ptr<Replay> SceneOptions::replay() const {
    // The run may have come from another machine, with other backends.
    SceneOptions here = *this;
    if (backend.empty()) here.backend = name_of(BackendKind::automatic);
    if (precision.empty()) here.precision = name_of(Precision::fp32);
    return std::make_unique<Replay>(file, here.settings(), [here](const Scene& scene) {
        return open_backend(here.request(scene)).backend;
    });
}

std::unique_ptr<Replay> SceneOptions::replay_as_run() const {
    SceneOptions as_run = *this;
    if (const auto scene = std::filesystem::path(file) / run_files::scene; precision.empty() && exists(scene))
        as_run.precision = name_of(load_compute_settings(scene, {}).precision);
    return as_run.replay();
}

std::string describe(const DeviceInfo& device) {
    return fmt::format("{} {} on {} ({}){}", name_of(device.backend), name_of(device.precision), device.name,
                       device.driver, device.software ? ", a software device" : "");
}

std::string describe(const ChosenBackend& chosen) {
    const std::string device = describe(chosen.backend->info());
    return chosen.reason.empty() ? device : fmt::format("{}, chosen because {}", device, chosen.reason);
}

}  // namespace spume
