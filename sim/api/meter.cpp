#include "sim/api/meter.hpp"

#include <fmt/format.h>

#include "sim/core/message.hpp"
#include "sim/geometry/warnings.hpp"
#include "sim/scene_file/warnings.hpp"

namespace spume {
namespace {

void check_frames_give(const Probe& probe, const Scene& run) {
    const auto refuse = [&](std::string_view lack, const std::string& remedy) {
        scene_file::refuse(
            probe.where, fmt::format("the frames cannot give '{}', since {}; {}", probe.name, lack, remedy));
    };
    const auto rerun_with = [&](std::string_view key, const std::string& name) -> std::string {
        const auto is_alike = [&](const Probe& own) {
            return own.kind == probe.kind && own.solid == probe.solid && own.link == probe.link &&
                   own.about == probe.about;
        };
        if (std::ranges::any_of(run.probes, is_alike))
            return "the run's probes.csv has it already, so remove it here";
        return fmt::format("it needs a run whose scene has the probe {{name: {}, {}: {}}}", probe.name, key,
                           name);
    };
    if (probe.kind == ProbeKind::force)
        refuse("a force is summed over every step",
               rerun_with("force", run.solids[probe.solid.value_or(0)].name));
    if (probe.kind == ProbeKind::link)
        refuse("they hold no link's force", rerun_with("link", run.links[probe.link].name));
    if (probe.kind == ProbeKind::temperature && !run.is_thermal())
        refuse("they have no array `temperature`",
               "it needs a run in which a fluid, an inlet or a solid has a temperature");
}

}  // namespace

Meter::Meter(const Replay& replay, Scene scene) : replay_(replay), scene_(std::move(scene)) {
    for (const Probe& probe : scene_.probes) check_frames_give(probe, replay.scene());
    solids_ = build_solids(scene_);
    // A gauge needs to know of thin walls, and no others.
    solids_.needs_ground = scene_.has_probe(ProbeKind::max_pressure);
    if (!solids_.needs_ground)
        std::erase_if(solids_.walls, [](const WallElement& wall) { return !wall.is_thin; });
    scene_.links.clear();
    scene_.outlets.clear();
    scene_.spectra.clear();
    backend_ = replay.open_backend();
}

std::vector<std::string> Meter::warnings() const {
    std::vector<std::string> warnings = probe_warnings(scene_);
    std::ranges::copy(geometry::warnings_of_probes(scene_, *solids_.layout, solids_),
                      std::back_inserter(warnings));
    return warnings;
}

Sample Meter::read(std::size_t frame) {
    const Frame fluid = replay_.read_fluid(frame);
    Geometry geometry = solids_;
    // No step is taken, so it does not matter which parts are sealed.
    geometry.layout = nullptr;
    take_fluid_from(fluid, scene_, geometry);
    geometry.layout = solids_.layout;
    if (!replay_.poses(frame).empty()) geometry.poses = replay_.poses(frame);
    Scene scene = scene_;
    if (scene.varying_gravity) scene.gravity = function_of(scene.varying_gravity->signals)(fluid.time);
    return Simulation(std::move(scene), std::move(geometry), *backend_).sample();
}

}  // namespace spume
