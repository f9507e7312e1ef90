#include "sim/bodies/bodies.hpp"

#include <fmt/format.h>

#include "sim/core/error.hpp"
#include "sim/files/archive.hpp"

namespace spume {
namespace {

// Enough for the accelerations between steps to be right within 3%.
constexpr double intervals_in_step = 4;
constexpr double least_intervals = 64;
constexpr double most_intervals = 4096;

}  // namespace

Bodies::Bodies(const Scene& scene, DeviceState& state) : scene_(scene), state_(state), body_order_(scene) {
    for (uint body = body_order_.first_driven; body < body_order_.first_floating; ++body)
        trajectories_.emplace_back(scene.solids[body_order_.solids[body]], scene);
    if (trajectories_.empty()) return;
    state.rebind([&](Arguments& arguments) {
        const std::size_t knots = trajectories_.size() * static_cast<std::size_t>(most_intervals + 2);
        state.memory().allocate(arguments.bodies.knots, knots, Placement::host);
        state.memory().allocate(arguments.bodies.path_intervals, 1, Placement::host);
    });
}

void Bodies::find_first_loads(const Stages& forces, const Tally& tally, double time) {
    if (std::ranges::count(scene_.probes, ProbeKind::force, &Probe::kind) == 0) return;
    Tally stepping = tally;
    stepping.stepping = stepping.is_slow_step = 1;
    state_.memory().upload(state_.arguments().control.tally, {stepping});
    state_.run(forces);
    state_.memory().upload(state_.arguments().control.tally, {tally});
    for (const Rigid& body : download()) first_loads_.push_back({Vec3(body.force), Vec3(body.torque)});
    history_.push_back({time, std::vector<Load>(first_loads_.size())});
}

void Bodies::begin_leg(double start, double seconds, double steps) {
    if (trajectories_.empty()) return;
    const double intervals =
        std::clamp(std::ceil(intervals_in_step * steps), least_intervals, most_intervals);
    std::vector<Knot> knots;
    for (uint body = body_order_.first_driven; const Trajectory& trajectory : trajectories_) {
        const Solid& solid = scene_.solids[body_order_.solids[body++]];
        const real4 first = trajectory.shift_at(start);
        knots.emplace_back(solid.center - scene_.origin() + Vec3(first),
                           std::remainder(first.w, 4 * std::numbers::pi));
        for (int knot = 0; knot <= intervals; ++knot) {
            const double time = start + seconds * knot / intervals;
            const real4 moved = trajectory.shift_at(time) - first;
            knots.emplace_back(Vec3(moved), moved.w);
            if (std::isfinite(glm::length(moved))) continue;
            throw Error(ExitCode::bad_input,
                        fmt::format("{}: the motion has no value at t = {:.6g} s; check its formulas",
                                    solid.where, time));
        }
    }
    state_.memory().upload(state_.arguments().bodies.path_intervals, {intervals});
    state_.memory().upload(state_.arguments().bodies.knots, knots);
}

void Bodies::end_leg(double time) {
    if (history_.empty()) return;
    Impulses now{time, history_.back().of_bodies};
    for (std::size_t index = 0; const Rigid& body : download()) {
        now.of_bodies[index].force += Vec3(body.impulse);
        now.of_bodies[index++].torque += Vec3(body.angular_impulse);
    }
    history_.push_back(std::move(now));
    while (history_.size() > 2 && history_[1].time <= time - (1 - 1e-6) * scene_.output.probes_every)
        history_.pop_front();
}

void Bodies::save(Archive& archive) const {
    std::vector<double> times;
    std::vector<Vec3> linear;
    std::vector<Vec3> angular;
    for (const Impulses& each : history_) {
        times.push_back(each.time);
        for (const Load& impulse : each.of_bodies) {
            linear.push_back(impulse.force);
            angular.push_back(impulse.torque);
        }
    }
    archive.put_all("impulses.time", times);
    archive.put_all("impulses.linear", linear);
    archive.put_all("impulses.angular", angular);
}

void Bodies::restore(const Archive& archive) {
    const auto times = archive.all<double>("impulses.time");
    const auto linear = archive.all<Vec3>("impulses.linear", times.size() * first_loads_.size());
    const auto angular = archive.all<Vec3>("impulses.angular", linear.size());
    if (times.empty() != history_.empty()) Archive::refuse("impulses.time");
    history_.clear();
    for (std::size_t index = 0; const double time : times) {
        history_.push_back({time, {}});
        for (std::size_t body = 0; body < first_loads_.size(); ++body, ++index)
            history_.back().of_bodies.push_back({linear[index], angular[index]});
    }
}

std::vector<Pose> Bodies::poses(double time) const {
    std::vector<Pose> poses;
    poses.reserve(scene_.solids.size());
    for (const Solid& solid : scene_.solids) poses.push_back({solid.center});
    for (uint body = body_order_.first_driven; const Trajectory& trajectory : trajectories_)
        poses[body_order_.solids[body++]] = trajectory.pose_at(time);
    if (body_order_.first_floating == body_order_.solids.size()) return poses;

    const std::vector<Rigid> bodies = download();
    for (std::size_t index = body_order_.first_floating; index < bodies.size(); ++index) {
        const Rigid& body = bodies[index];
        poses[body_order_.solids[index]] = {
            scene_.origin() + Vec3(body.centre) + Vec3(body.remainder),
            glm::normalize(glm::dquat(body.orientation.w, Vec3(body.orientation))), Vec3(body.last_velocity),
            Vec3(body.last_spin)};
    }
    return poses;
}

std::vector<Load> Bodies::loads() const {
    std::vector<Load> loads(scene_.solids.size());
    for (std::size_t body = 0; body < first_loads_.size(); ++body) {
        const Load& before = history_.front().of_bodies[body];
        const Load& after = history_.back().of_bodies[body];
        const double seconds = history_.back().time - history_.front().time;
        const Load mean = seconds > 0 ? Load{(after.force - before.force) / seconds,
                                             (after.torque - before.torque) / seconds}
                                      : first_loads_[body];
        loads[body_order_.solids[body]] = {scene_.particle_mass() * mean.force,
                                           scene_.particle_mass() * mean.torque};
    }
    return loads;
}

}  // namespace spume
