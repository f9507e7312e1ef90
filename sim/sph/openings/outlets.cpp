#include "sim/sph/openings/outlets.hpp"

#include "sim/scene/body_order.hpp"
#include "sim/scene/equation_of_state.hpp"

namespace spume {
namespace {

std::function<glm::dvec2(double)> compressions_behind(const Outlet& outlet, const Scene& scene) {
    const Vec3 slope = scene.held_gravity() / kinematic_pressure(1, scene.solver.sound_speed);
    const Vec3 under_surface = (1.0 - scene.up()) * outlet.gate.center;
    return [pressure = function_of(outlet.pressure), stiffness = pressure_at(1, scene),
            level = function_of(outlet.level.value_or(Signal{})), rise = glm::dot(slope, scene.up()),
            at_zero = outlet.level ? glm::dot(slope, scene.origin() - under_surface) : -1e30](double time) {
        return glm::dvec2(pressure(time) / stiffness, at_zero - rise * level(time));
    };
}

}  // namespace

Outlets::Outlets(const Scene& scene) : vary_(std::ranges::any_of(scene.outlets, &Outlet::varies)) {
    const BodyOrder bodies(scene);
    for (const Outlet& outlet : scene.outlets) {
        apertures_.push_back(aperture_of(outlet.gate, scene.origin()));
        apertures_.back().carrier = outlet.carrier ? bodies.number_of(*outlet.carrier) : 0;
        compressions_.push_back(compressions_behind(outlet, scene));
    }
    for (const Probe& probe : scene.probes) {
        if (probe.kind == ProbeKind::discharge) apertures_.push_back(aperture_of(probe.gate, scene.origin()));
    }
}

std::vector<Aperture> Outlets::apertures_at(double time) const {
    std::vector<Aperture> apertures = apertures_;
    for (std::size_t outlet = 0; outlet < compressions_.size(); ++outlet) {
        const glm::dvec2 behind = compressions_[outlet](time);
        apertures[outlet].compression = behind.x;
        apertures[outlet].hydrostatic_compression = behind.y;
    }
    return apertures;
}

void Outlets::begin_leg(DeviceState& state, double start, double seconds) {
    if (!vary_) return;
    std::vector<Aperture> apertures = apertures_at(start + seconds);
    for (std::size_t outlet = 0; outlet < compressions_.size(); ++outlet) {
        const glm::dvec2 rate =
            (compressions_[outlet](start + seconds) - compressions_[outlet](start)) / seconds;
        apertures[outlet].compression_rate = rate.x;
        apertures[outlet].hydrostatic_rate = rate.y;
    }
    state.memory().upload(state.arguments().openings.apertures, apertures);
}

}  // namespace spume
