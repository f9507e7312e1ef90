#include "sim/sph/openings/outlets.hpp"

#include "sim/scene/body_order.hpp"
#include "sim/scene/equation_of_state.hpp"

namespace spume {
namespace {

std::function<glm::dvec2(double, const Vec3&)> compressions_behind(const Outlet& outlet, const Scene& scene) {
    const Vec3 under_surface = (1.0 - scene.up()) * outlet.gate.center;
    return [pressure = function_of(outlet.pressure), stiffness = pressure_at(1, scene),
            level = function_of(outlet.level.value_or(Signal{})), up = scene.up(),
            has_level = outlet.level.has_value(),
            to_origin = scene.origin() - under_surface](double time, const Vec3& slope) {
        return glm::dvec2(pressure(time) / stiffness,
                          has_level ? glm::dot(slope, to_origin) - glm::dot(slope, up) * level(time) : -1e30);
    };
}

}  // namespace

Outlets::Outlets(const Scene& scene)
    : slope_(scene.held_gravity() / kinematic_pressure(1, scene.solver.sound_speed)),
      vary_(std::ranges::any_of(scene.outlets, &Outlet::varies) ||
            (scene.varying_gravity && !scene.outlets.empty())) {
    const BodyOrder bodies(scene);
    const auto add = [&](const Opening& opening) {
        apertures_.push_back(aperture_of(opening.gate, scene.origin()));
        apertures_.back().carrier = opening.carrier ? bodies.number_of(*opening.carrier) : 0;
    };
    for (const Outlet& outlet : scene.outlets) {
        add(outlet);
        compressions_.push_back(compressions_behind(outlet, scene));
    }
    for (const Probe& probe : scene.probes) {
        if (probe.kind == ProbeKind::discharge) apertures_.push_back(aperture_of(probe.gate, scene.origin()));
    }
    for (const Inlet& inlet : scene.inlets) {
        if (!inlet.draws) continue;
        add(inlet);
        apertures_.back().direction *= -1;
    }
}

std::vector<Aperture> Outlets::apertures_at(double time) const {
    std::vector<Aperture> apertures = apertures_;
    for (std::size_t outlet = 0; outlet < compressions_.size(); ++outlet) {
        const glm::dvec2 behind = compressions_[outlet](time, slope_);
        apertures[outlet].compression = behind.x;
        apertures[outlet].hydrostatic_compression = behind.y;
    }
    return apertures;
}

void Outlets::begin_leg(DeviceState& state, double start, double seconds) {
    if (!vary_) return;
    slope_ = state.constants().hydrostatic_slope;
    std::vector<Aperture> apertures = apertures_at(start + seconds);
    for (std::size_t outlet = 0; outlet < compressions_.size(); ++outlet) {
        const glm::dvec2 rate =
            (compressions_[outlet](start + seconds, slope_) - compressions_[outlet](start, slope_)) / seconds;
        apertures[outlet].compression_rate = rate.x;
        apertures[outlet].hydrostatic_rate = rate.y;
    }
    state.memory().upload(state.arguments().openings.apertures, apertures);
}

}  // namespace spume
