#include "sim/api/simulation.hpp"

#include <fmt/format.h>

#include "sim/analysis/probes/columns.hpp"
#include "sim/core/error.hpp"
#include "sim/core/units.hpp"
#include "sim/scene/survey.hpp"
#include "sim/sph/schedule.h"

namespace spume {

namespace {

std::string remedy_for_divergence(const Scene& scene) {
    if (scene.time.cfl > 0.8)
        return fmt::format("lower time.cfl from {} to {}", scene.time.cfl, TimeSettings{}.cfl);
    if (scene.is_implicit() && scene.solver.shifting == Shifting::off)
        return "leave solver.shifting at auto: without it, the implicit scheme lets particles clump";
    if (scene.is_implicit())
        return "lower time.cfl or solver.sound_speed, or raise solver.artificial_viscosity";
    return fmt::format(
        "raise solver.sound_speed (now {:.4g} m/s) to ten times the fastest flow, lower time.cfl, "
        "or raise solver.artificial_viscosity",
        scene.solver.sound_speed);
}

}  // namespace

Simulation::Simulation(Scene scene, Geometry geometry, Backend& backend, std::size_t page_bytes)
    : scene_(std::move(scene)),
      backend_(backend),
      origin_(geometry.origin),
      steps_before_leg_(geometry.steps),
      leg_start_(geometry.time),
      leg_end_(geometry.time),
      flow_sound_speed_(flow_sound_speed(scene_)),
      wall_particles_(geometry.walls.size()),
      layout_(geometry.layout),
      gauges_(scene_, origin_),
      columns_(std::make_unique<Columns>(scene_, layout_, backend)),
      snapshots_(scene_, origin_),
      clouds_(scene_, origin_),
      inlets_(scene_, geometry),
      state_(scene_, std::move(geometry), gauges_, backend, page_bytes),
      submitter_(backend, state_, gauges_) {
    // A leg of no length builds the first lists and reads the gauges.
    while (submitter_.tally().rebuild_due != 0) submitter_.submit();
    bodies_.weigh(backend, submitter_.tally(), leg_start_);
}

Simulation::~Simulation() = default;

bool Simulation::advance_towards(double time, const Pace& pace) {
    if (submitter_.clock().remaining == 0) {
        if (leg_end_ >= time) return true;
        begin_leg(time);
    }
    submitter_.submit(pace);
    if (submitter_.tally().unstable != 0) report_divergence();
    if (submitter_.tally().stage == solve_failed) report_failed_solve();
    if (submitter_.clock().remaining == 0) bodies_.end_leg(leg_end_);
    return submitter_.clock().remaining == 0 && leg_end_ >= time;
}

void Simulation::advance_to(double time) {
    while (!advance_towards(time)) {
    }
}

void Simulation::begin_leg(double target) {
    // The device counts a leg's time in its own precision, which is exact enough for this many steps.
    constexpr double most_steps = 1000;
    // An inflow changes evenly through a leg, so one that varies needs short ones.
    constexpr double most_steps_of_inflow = 16;
    const double distance = target - leg_end_;
    const double steps_needed = distance / step_limit().seconds;
    double legs = std::ceil(steps_needed / (inlets_.vary() ? most_steps_of_inflow : most_steps));
    legs *= std::round(distance / legs / inlets_.even_part(leg_end_, distance / legs, step_limit().seconds));
    steps_before_leg_ = steps();
    rebuilds_before_leg_ = rebuilds();
    rounds_before_leg_ = rounds();
    last_leg_effort_ = effort();
    leg_start_ = leg_end_;
    leg_end_ = legs > 1 ? leg_end_ + distance / legs : target;
    leg_seconds_ = distance / legs;
    leg_steps_ = steps_needed / legs;
    submitter_.begin_leg(leg_seconds_);
    aim_leg();
}

void Simulation::aim_leg() {
    inlets_.begin_leg(state_, leg_start_, leg_seconds_);
    bodies_.begin_leg(leg_start_, leg_seconds_, leg_steps_);
}

Sample Simulation::sample() const {
    if (submitter_.clock().remaining > 0)
        throw std::logic_error("the gauges are read only at the end of a leg");
    const auto readings =
        state_.memory().download(state_.fields().readings, gauges_.reading_count(state_.sizes()));
    const std::vector<Pose> now = poses();
    Sample sample = gauges_.interpret(readings, columns_->read(submitter_.tally().particles, now), leg_end_,
                                      particles(), now, bodies_.loads());
    sample.effort = effort();
    const Tally& tally = submitter_.tally();
    if (state_.sizes().viscous_solve != 0)
        sample.viscous_iterations = 1.0 * tally.leg_viscous_iterations / std::max(tally.steps, 1U);
    sample.throughput = throughput();
    return sample;
}

std::optional<Throughput> Simulation::throughput() const {
    if (!scene_.has_openings()) return std::nullopt;
    return Throughput{submitter_.tally().entered, submitter_.tally().left};
}

std::optional<SolveEffort> Simulation::effort() const {
    const Tally& tally = submitter_.tally();
    if (!scene_.is_implicit()) return std::nullopt;
    if (tally.steps == 0) return last_leg_effort_.value_or(SolveEffort{});
    return SolveEffort{1.0 * tally.leg_iterations / tally.steps, from_float_bits(tally.leg_residual_bits)};
}

std::shared_ptr<const Snapshot> Simulation::snapshot() {
    return snapshots_.take(backend_, state_, time(), submitter_.tally().particles);
}

Cloud Simulation::cloud(const CloudRequest& request) {
    Cloud cloud = clouds_.take(state_, submitter_, request, time());
    cloud.poses = poses();
    return cloud;
}

void Simulation::stir(const std::optional<Stirrer>& stirrer) {
    if (stirrer.has_value() != (state_.sizes().stirring != 0)) {
        state_.rebind([&](Arguments& arguments) { arguments.sizes.stirring = stirrer ? 1 : 0; });
    }
    if (!stirrer) return;
    // Any faster, and the fluid would no longer be weakly compressible.
    const double fastest = 0.05 * flow_sound_speed_;
    const Vec3 velocity = stirrer->velocity * fastest / std::max(glm::length(stirrer->velocity), fastest);
    state_.memory().upload(state_.fields().rod, {{.point = {stirrer->point - origin_, stirrer->radius},
                                                  .direction = {glm::normalize(stirrer->direction), 0},
                                                  .velocity = {velocity, 0}}});
}

void Simulation::report_failed_solve() const {
    const Tally& tally = submitter_.tally();
    const bool is_viscous = tally.system != pressure_system;
    const bool is_fp32 = backend_.info().precision == Precision::fp32;
    throw Error(
        ExitCode::diverged,
        fmt::format("the {} solve did not converge at t = {:.6g} s, in step {}: after {} iterations the "
                    "residual is {:.2g}, and solver.tolerance is {:g}; raise the tolerance, {}or lower {}",
                    is_viscous ? "viscous" : "pressure", time(), steps() + 1, tally.iterations,
                    from_float_bits(tally.residual_bits), scene_.solver.tolerance,
                    is_fp32 ? "use --precision fp64, " : "",
                    is_viscous ? "time.max_step" : "solver.sound_speed"));
}

void Simulation::report_divergence() {
    const Frame frame = snapshot()->decode();
    const std::size_t index = submitter_.tally().unstable - 1;
    const double speed = glm::length(frame.velocity[index]);
    throw Error(
        ExitCode::diverged,
        fmt::format("the simulation diverged at t = {:.6g} s, in step {}: the particle at {} m reached "
                    "{:.4g} m/s and {:.4g} kg/m3; {}",
                    time(), steps(), format_point(frame.position[index], scene_.dimensions), speed,
                    frame.density[index], remedy_for_divergence(scene_)));
}

}  // namespace spume
