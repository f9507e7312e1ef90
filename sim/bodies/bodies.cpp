#include "sim/bodies/bodies.hpp"

#include <fmt/format.h>

#include "sim/core/error.hpp"

namespace spume {
namespace {

// Enough for the accelerations between steps to be right within 3%.
constexpr double intervals_in_step = 4;
constexpr double least_intervals = 64;
constexpr double most_intervals = 4096;

std::vector<Vec3> each_of(const std::vector<Rigid>& bodies, real4 Rigid::* member) {
    std::vector<Vec3> values(bodies.size());
    std::ranges::transform(bodies, values.begin(), [&](const Rigid& body) { return Vec3(body.*member); });
    return values;
}

}  // namespace

Bodies::Bodies(const Scene& scene, const Paddles& paddles, DeviceState& state)
    : scene_(scene), state_(state), body_order_(scene) {
    for (uint body = body_order_.first_driven; body < body_order_.first_floating; ++body)
        trajectories_.push_back(paddles.trajectory_of(body_order_.solids[body]));
    for (const std::size_t index : body_order_.solids) {
        const Solid& solid = scene.solids[index];
        if (solid.motion) {
            paths_.push_back({solid.where + ": the motion",
                              [trajectory = paddles.trajectory_of(index)](double time) {
                                  return trajectory.shift_at(time);
                              },
                              solid.center - scene.origin()});
        }
        if (is_forced(solid)) add_drive(index);
    }
    if (!paths_.empty()) allocate_knots();
}

void Bodies::add_drive(std::size_t solid) {
    const Floating floating = scene_.solids[solid].floating.value_or(Floating{});
    drives_[solid] = paths_.size();
    for (const auto& load : {floating.force, floating.torque}) {
        paths_.push_back(
            {scene_.solids[solid].where + ": the force or the torque",
             [at = function_of(load.value_or(std::array<Signal, 3>{})),
              unit = scene_.particle_mass()](double time) { return glm::dvec4(at(time) / unit, 0); }});
    }
}

void Bodies::allocate_knots() {
    state_.rebind([&](Arguments& arguments) {
        const std::size_t knots = paths_.size() * static_cast<std::size_t>(most_intervals + 2);
        state_.memory().allocate(arguments.bodies.knots, knots, Placement::host);
        state_.memory().allocate(arguments.bodies.path_intervals, 1, Placement::host);
    });
}

void Bodies::set_drive(std::size_t solid, std::size_t part, const Vec3& value) {
    if (!drives_.contains(solid)) {
        add_drive(solid);
        allocate_knots();
        const RigidPlanArray array = state_.arguments().bodies.plans;
        std::vector<RigidPlan> plans = state_.memory().download(array, body_order_.solids.size());
        plans[body_order_.number_of(solid) - 1].drive = static_cast<real>(drives_[solid] + 1);
        state_.memory().upload(array, plans);
    }
    paths_[drives_[solid] + part].at = [held = glm::dvec4(value / scene_.particle_mass(), 0)](double) {
        return held;
    };
}

Load Bodies::drive(std::size_t solid, double time) const {
    if (!drives_.contains(solid)) return {};
    const auto part = [&](std::size_t index) {
        return scene_.particle_mass() * Vec3(paths_[drives_.at(solid) + index].at(time));
    };
    return {part(0), part(1)};
}

void Bodies::find_first_loads(const Stages& forces, double time) {
    if (!scene_.has_probe(ProbeKind::force)) return;
    state_.run_as_step(forces, 0);
    const std::vector<Rigid> bodies = download();
    forces_.start(time, scene_.output.probes_every, each_of(bodies, &Rigid::force));
    torques_.start(time, scene_.output.probes_every, each_of(bodies, &Rigid::torque));
}

void Bodies::begin_leg(double start, double seconds, double steps) {
    if (paths_.empty()) return;
    const double intervals =
        std::clamp(std::ceil(intervals_in_step * steps), least_intervals, most_intervals);
    std::vector<Knot> knots;
    for (const Path& path : paths_) {
        const real4 first = path.drawn_centre ? path.at(start) : real4(0);
        knots.emplace_back(path.drawn_centre.value_or(Vec3(0)) + Vec3(first),
                           std::remainder(first.w, 4 * std::numbers::pi));
        for (int knot = 0; knot <= intervals; ++knot) {
            const double time = start + seconds * knot / intervals;
            const real4 moved = path.at(time) - first;
            knots.emplace_back(Vec3(moved), moved.w);
            if (std::isfinite(glm::length(moved))) continue;
            throw Error(ExitCode::bad_input,
                        fmt::format("{} has no value at t = {:.6g} s; check its formulas", path.what, time));
        }
    }
    state_.memory().upload(state_.arguments().bodies.path_intervals, {intervals});
    state_.memory().upload(state_.arguments().bodies.knots, knots);
}

void Bodies::end_leg(double time) {
    if (forces_.is_empty()) return;
    const std::vector<Rigid> bodies = download();
    forces_.add_leg(time, each_of(bodies, &Rigid::impulse));
    torques_.add_leg(time, each_of(bodies, &Rigid::angular_impulse));
}

void Bodies::save(Archive& archive) const {
    forces_.save(archive, "impulses", "linear");
    torques_.save(archive, "impulses", "angular");
}

void Bodies::restore(const Archive& archive) {
    forces_.restore(archive, "impulses", "linear");
    torques_.restore(archive, "impulses", "angular");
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
    for (std::size_t body = 0; !forces_.is_empty() && body < body_order_.solids.size(); ++body)
        loads[body_order_.solids[body]] = {scene_.particle_mass() * forces_[body],
                                           scene_.particle_mass() * torques_[body]};
    return loads;
}

}  // namespace spume
