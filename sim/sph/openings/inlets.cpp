#include "sim/sph/openings/inlets.hpp"

#include <fmt/format.h>
#include <utility>

#include "sim/core/error.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume {

Inlets::Inlets(const Scene& scene, const Geometry& geometry)
    : origin_(geometry.origin),
      emitters_(geometry.emitters),
      top_rate_of_outlets_(geometry.reservoirs.empty() ? 0 : flow_sound_speed(scene) / scene.spacing) {
    const std::vector<double> areas = open_areas(scene, geometry);
    const double extent = glm::length(geometry::size_of(fluid_bounds(scene)));
    for (const Inlet& inlet : scene.inlets) {
        inflows_.emplace_back(inlet, areas[inflows_.size()]);
        vary_ = vary_ || inlet.varies;
        // The fluid of a frame comes without openings.
        const double length =
            geometry.ways_to_air.empty() ? 0 : std::min(geometry.ways_to_air[jumps_.size()], extent);
        ringing_periods_.push_back(scene.is_implicit() ? 0 : 4 * length / scene.solver.sound_speed);
        // One at the start is met by with_inflow_begun.
        std::erase_if(jumps_.emplace_back(inlet.jumps), [](const Interval& jump) { return jump.low == 0; });
    }
    // A prime, so that they do not line up in one column of a gate.
    const std::size_t stride = emitters_.size() > 500 ? 101 : 7;
    for (std::size_t emitter = 0; emitter < emitters_.size(); ++emitter) {
        const Inlet& inlet = scene.inlets[emitters_[emitter].opening];
        const bool is_first = emitter == 0 || emitters_[emitter - 1].opening != emitters_[emitter].opening;
        if (inlet.varies && (is_first || emitter % stride == 3))
            watched_.emplace_back(emitter, 0.02 * inlet.top_speed);
    }
}

// A jump would make the fluid between an inlet and the air ring like an organ pipe, in the explicit scheme's
// slow sound. So it is spread over a period before and one after, by a triangle, which excites none of a
// pipe's tones and pours the same volume.
Vec3 Inlets::velocity_of(std::size_t emitter, double time) {
    const EmitterSite& site = emitters_[emitter];
    const auto given = [&](double at) { return inflows_[site.opening].at(origin_ + site.mouth, at); };
    Vec3 velocity = given(time);
    for (const auto& [start, end] : jumps_[site.opening]) {
        const double middle = (start + end) / 2;
        const double reach = std::min(ringing_periods_[site.opening], middle);
        if (std::abs(time - middle) >= reach || end - start >= reach) continue;
        const double phase = (time - middle) / reach;
        const double share = 0.5 + phase * (1 - std::abs(phase) / 2);
        velocity += glm::mix(given(start), given(end), share) - given(std::clamp(time, start, end));
    }
    return velocity;
}

double Inlets::even_part(double start, double seconds, double step) {
    const auto bends = [&](const std::pair<std::size_t, double>& watched) {
        const int parts = 2 * static_cast<int>(std::ceil(seconds / step));
        const auto at = [&](int part) {
            return velocity_of(watched.first, start + seconds * (part + 0.5) / parts);
        };
        const Vec3 first = at(0);
        const Vec3 last = at(parts - 1);
        for (int part = 1; part + 1 < parts; ++part) {
            if (glm::distance(at(part), glm::mix(first, last, part / (parts - 1.0))) > watched.second)
                return true;
        }
        return false;
    };
    while (seconds > step && std::ranges::any_of(watched_, bends)) seconds /= 2;
    return seconds;
}

void Inlets::restore(const DeviceState& state) {
    most_emitted_ = 0;
    for (const Emitter& emitter :
         state.memory().download(state.arguments().openings.emitters, state.sizes().emitters))
        most_emitted_ = std::max(most_emitted_, emitter.emitted);
}

void Inlets::begin_leg(DeviceState& state, double start, double seconds) {
    if (state.sizes().emitters == 0) return;
    if (!emitters_.empty() && (!std::exchange(is_uploaded_, true) || vary_)) {
        std::vector<real4> velocities;
        highest_rate_ = 0;
        for (std::size_t emitter = 0; emitter < emitters_.size(); ++emitter) {
            // At these two times, the volume that a leg pours is right up to a cubic in t (Gauss).
            const double share = 1 / std::sqrt(12.0);
            const Vec3 early = velocity_of(emitter, start + (0.5 - share) * seconds);
            const Vec3 late = velocity_of(emitter, start + (0.5 + share) * seconds);
            const Vec3 change = (late - early) / (2 * share);
            velocities.emplace_back((early + late + change) / 2.0, 0);
            velocities.emplace_back(change / seconds, 0);
            highest_rate_ = std::max(highest_rate_, glm::length(early + late) / 2 / emitters_[emitter].pitch);
        }
        state.memory().upload(state.arguments().openings.emitter_velocities, velocities);
    }
    // An emitter counts its particles in a real, which fp32 holds exactly up to 2^24.
    const double most =
        std::min((0x1p32 - 1 - state.sizes().first_emitter_id) / state.sizes().emitters, 0x1p24);
    const double in_leg = std::max(highest_rate_, top_rate_of_outlets_) * seconds;
    if (most_emitted_ + in_leg + 2 >= most) restore(state);
    most_emitted_ += in_leg;
    if (most_emitted_ + 2 < most) return;
    throw Error(
        ExitCode::unavailable,
        fmt::format("at t = {:.6g} s the inlets have used up the 2^32 ids of particles; shorten the run or "
                    "use a coarser spacing",
                    start));
}

}  // namespace spume
