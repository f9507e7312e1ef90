#include "sim/api/simulation.hpp"

#include <fmt/format.h>

#include "sim/analysis/probes/columns.hpp"
#include "sim/analysis/walls/wall_map.hpp"
#include "sim/api/sudden_start.hpp"
#include "sim/core/error.hpp"
#include "sim/core/units.hpp"
#include "sim/geometry/surface.hpp"
#include "sim/scene/survey.hpp"
#include "sim/schemes/steps.hpp"
#include "sim/schemes/upload.hpp"
#include "sim/sph/schedule.h"

namespace spume {

namespace {

std::string remedy_for_divergence(const Scene& scene) {
    if (scene.time.cfl > TimeSettings{}.cfl)
        return fmt::format("lower time.cfl from {} to {}", scene.time.cfl, TimeSettings{}.cfl);
    if (scene.solver.shifting == Shifting::off)
        return "leave solver.shifting at auto: without it, particles clump";
    if (scene.is_implicit()) return "lower time.cfl or time.max_step, or raise solver.artificial_viscosity";
    return fmt::format(
        "raise solver.sound_speed (now {:.4g} m/s) to ten times the fastest flow, lower time.cfl, "
        "or raise solver.artificial_viscosity",
        scene.solver.sound_speed);
}

}  // namespace

Simulation::Simulation(Scene scene, Geometry geometry, Backend& backend, std::size_t page_bytes)
    : scene_(std::move(scene)),
      origin_(geometry.origin),
      leg_{.start = geometry.time, .end = geometry.time, .steps_before = geometry.steps},
      flow_sound_speed_(flow_sound_speed(scene_)),
      layout_(geometry.layout),
      columns_(std::make_unique<Columns>(scene_, layout_, backend, geometry.ranks)),
      snapshots_(scene_, origin_),
      clouds_(scene_, origin_),
      inlets_(scene_, geometry),
      first_places_(geometry.link_places),
      paddles_(scene_, geometry),
      ground_(scene_, geometry),
      state_(
          upload_scene(scene_, with_inflow_begun(scene_, std::move(geometry), backend), backend, page_bytes)),
      wall_map_(std::make_unique<WallMap>(scene_, layout_, state_)) {
    keep_ground_ahead();
    // A leg of no length builds the first lists and reads the gauges.
    while (submitter_.tally().rebuild_due != 0) submitter_.submit();
    paddles_.end_leg(leg_.start, gauges_.depths());
    bodies_.find_first_loads(first_load_stages(state_.sizes()), leg_.start);
    if (scene_.links.empty()) return;
    const double step = std::min(step_limit().seconds, scene_.time.end);
    bodies_.begin_leg(leg_.start, step, 1);
    links_.start(first_load_stages(state_.sizes()), step, leg_.start);
}

Simulation::~Simulation() = default;

Drive Simulation::drive() const {
    return lockstep_ ? Drive(std::bind_front(&Lockstep::drive, lockstep_.get())) : nullptr;
}

bool Simulation::advance_towards(double time, const Pace& pace) {
    if (submitter_.clock().remaining == 0) {
        if (leg_.end >= time) return true;
        begin_leg(time);
    }
    submitter_.submit(pace);
    if (submitter_.tally().unstable != 0) report_divergence();
    if (submitter_.tally().stage == solve_failed) report_failed_solve();
    if (submitter_.clock().remaining > 0) return false;
    end_leg();
    return leg_.end >= time;
}

void Simulation::end_leg() {
    paddles_.end_leg(leg_.end, gauges_.depths());
    bodies_.end_leg(leg_.end);
    links_.end_leg(leg_.end);
}

void Simulation::end_leg_now() {
    Clock clock = submitter_.clock();
    if (clock.remaining == 0) return;
    leg_.end = time();
    clock.remaining = 0;
    submitter_.restart(clock, submitter_.tally(), leg_.seconds);
    gauges_.move_soundings(paddles_.gauges_at(leg_.end));
    do {
        submitter_.submit();
    } while (submitter_.tally().rebuild_due != 0);
    if (submitter_.tally().steps > 0) end_leg();
}

void Simulation::advance_to(double time) {
    while (!advance_towards(time)) {
    }
}

void Simulation::keep_ground_ahead() {
    if (!ground_.keep_ahead(submitter_.tally().particles, state_)) return;
    wall_map_->renew([&] { ground_.upload(state_); });
    submitter_.forget_lists();
}

void Simulation::begin_leg(double target) {
    keep_ground_ahead();
    // The device counts a leg's time in its own precision, which is exact enough for this many steps.
    constexpr double most_steps = 1000;
    // An inflow changes evenly through a leg, so one that varies needs short ones.
    constexpr double most_steps_of_inflow = 16;
    const double distance = target - leg_.end;
    const double steps_needed = distance / step_limit().seconds;
    double legs =
        std::ceil(steps_needed / (inlets_.vary() || outlets_.vary() ? most_steps_of_inflow : most_steps));
    legs = std::max(legs, std::ceil(distance / paddles_.longest_leg()));
    const double speed = std::max(flow_sound_speed_ / 10, submitter_.clock().speed);
    legs = std::max(legs, std::ceil(distance / ground_.longest_leg(speed)));
    legs *= std::round(distance / legs / inlets_.even_part(leg_.end, distance / legs, step_limit().seconds));
    legs *=
        std::round(distance / legs / gravity_.steady_part(leg_.end, distance / legs, step_limit().seconds));
    leg_.steps_before = steps();
    leg_.rebuilds_before = rebuilds();
    leg_.rounds_before = rounds();
    leg_.effort_before = effort().value_or(SolveEffort{});
    leg_.start = leg_.end;
    leg_.end = legs > 1 ? leg_.end + distance / legs : target;
    leg_.seconds = distance / legs;
    leg_.steps = steps_needed / legs;
    submitter_.begin_leg(leg_.seconds);
    upload_leg();
}

void Simulation::upload_leg() {
    gravity_.begin_leg(state_, leg_.start, leg_.seconds);
    gauges_.move_soundings(paddles_.gauges_at(leg_.end));
    inlets_.begin_leg(state_, leg_.start, leg_.seconds);
    outlets_.begin_leg(state_, leg_.start, leg_.seconds);
    bodies_.begin_leg(leg_.start, leg_.seconds, leg_.steps);
}

Sample Simulation::sample() const {
    if (submitter_.clock().remaining > 0)
        throw std::logic_error("the gauges are read only at the end of a leg");
    const std::vector<Pose> now = poses();
    OtherReadings others = columns_->read(submitter_.tally().particles, now);
    if (scene_.has_probe(ProbeKind::max_pressure)) {
        wall_map_->read(time());
        const std::vector<double> highest = wall_map_->highest_pressures();
        for (std::size_t index = 0; const Probe& probe : scene_.probes) {
            if (probe.kind == ProbeKind::max_pressure) others[index] = highest[probe.solid.value_or(0)];
            index += probe.count;
        }
    }
    Sample sample =
        gauges_.interpret(others, leg_.end, particles(), now, bodies_.loads(), links_.readings(now));
    sample.effort = effort();
    const Tally& tally = submitter_.tally();
    if (state_.sizes().has(feature_implicit_viscosity))
        sample.viscous_iterations = 1.0 * tally.leg_viscous_iterations / std::max(tally.steps, 1U);
    sample.throughput = throughput();
    return sample;
}

std::optional<Throughput> Simulation::throughput() const {
    if (!scene_.has_openings()) return std::nullopt;
    return Throughput{submitter_.census().entered, submitter_.census().left};
}

std::optional<SolveEffort> Simulation::effort() const {
    const Tally& tally = submitter_.tally();
    if (!scene_.is_implicit()) return std::nullopt;
    if (tally.steps == 0) return leg_.effort_before;
    return SolveEffort{1.0 * tally.leg_iterations / tally.steps, from_float_bits(tally.leg_residual_bits)};
}

std::shared_ptr<const Snapshot> Simulation::snapshot() {
    return snapshots_.take(state_, time(), submitter_.tally().particles);
}

Cloud Simulation::cloud(const CloudRequest& request) {
    Cloud cloud = clouds_.take(state_, request, time(), submitter_.tally().particles);
    cloud.poses = poses();
    cloud.line_nodes = line_nodes();
    if (request.has_wall_loads && !scene_.solids.empty())
        cloud.solids = std::make_shared<SolidsFrame>(
            solids_at(wall_map_->frame(time(), {}, {}), scene_, cloud.poses, cloud.line_nodes));
    return cloud;
}

SolidsFrame Simulation::loaded_solids() const {
    return wall_map_->frame(time(), poses(),
                            scene_.has_probe(ProbeKind::force) ? bodies_.loads() : std::vector<Load>{});
}

void Simulation::stir(const std::optional<Stirrer>& stirrer) {
    state_.switch_feature(feature_stirring, stirrer.has_value());
    if (!stirrer) return;
    // Any faster, and the fluid would no longer be weakly compressible.
    const double fastest = 0.05 * flow_sound_speed_;
    const Vec3 velocity = stirrer->velocity * fastest / std::max(glm::length(stirrer->velocity), fastest);
    state_.memory().upload(state_.arguments().tables.rod,
                           {{.point = {stirrer->point - origin_, 0},
                             .direction = {glm::normalize(stirrer->direction), 0},
                             .velocity = {velocity, 0},
                             .radius = stirrer->radius}});
}

void Simulation::report_failed_solve() const {
    const Tally& tally = submitter_.tally();
    const bool is_viscous = tally.system != pressure_system;
    const bool is_fp32 = precision() == Precision::fp32;
    throw Error(
        ExitCode::diverged,
        fmt::format("the {} solve did not converge at t = {:.6g} s, in step {}: after {} iterations the "
                    "residual is {:.4g}, and solver.tolerance is {:g}; raise the tolerance, {}or lower {}",
                    is_viscous ? "viscous" : "pressure", time(), steps() + 1, tally.iterations,
                    from_float_bits(tally.residual_bits), scene_.solver.tolerance,
                    is_fp32 ? "use --precision fp64, " : "",
                    is_viscous ? "time.max_step" : "solver.sound_speed"));
}

void Simulation::report_divergence() {
    if (const uint unstable = submitter_.tally().unstable; unstable >= first_unstable_body) {
        const Solid& solid = scene_.solids[BodyOrder(scene_).solids[unstable - first_unstable_body]];
        throw Error(
            ExitCode::diverged,
            fmt::format("the simulation diverged at t = {:.6g} s, in step {}: '{}' ran away; check that its "
                        "links can follow what drives them and that something holds back its force, or "
                        "raise solver.sound_speed",
                        time(), steps(), solid.name));
    }
    const Frame frame = snapshot()->decode();
    std::string particle;
    if (const std::size_t index = submitter_.tally().unstable - 1; index < frame.id.size()) {
        particle = fmt::format("the particle at {} m reached {:.4g} m/s and {:.4g} kg/m3",
                               format_point(frame.position[index], scene_.dimensions),
                               glm::length(frame.velocity[index]), frame.density[index]);
    }
    throw Error(
        ExitCode::diverged,
        fmt::format("the simulation diverged at t = {:.6g} s, in step {}: {}; {}", time(), steps(),
                    std::ranges::max(ranks().gathered_texts(particle)), remedy_for_divergence(scene_)));
}

}  // namespace spume
