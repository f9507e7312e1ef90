#include "sim/scene_file/speeds.hpp"

#include "sim/geometry/body.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene/trajectory.hpp"
#include "sim/scene_file/sampling.hpp"

namespace spume {
namespace {

std::vector<Vec3> starting_velocities(const Fluid& fluid, const std::vector<geometry::Body>& obstacles,
                                      const Scene& scene) {
    const geometry::Body body(fluid.shape, scene.dimensions);
    VectorField field(fluid.velocity);
    std::vector<Vec3> velocities;
    Box seen = no_box;
    double fastest = 0;
    for (const Vec3& point :
         sample_points(fluid.velocity, bounds(fluid.shape, scene.dimensions), scene.spacing)) {
        const Vec3 velocity = field(point);
        // Only the extremes matter.
        if (!std::isfinite(glm::length(velocity)) ||
            (geometry::contains(seen, velocity) && glm::length(velocity) <= fastest))
            continue;
        // A formula need hold only in the fluid: that of a vortex is singular in the rod at its core.
        const auto has_it = [&](const geometry::Body& obstacle) { return obstacle.is_within(0, point); };
        if (!body.is_within(0, point) || std::ranges::any_of(obstacles, has_it)) continue;
        velocities.push_back(velocity);
        seen = united(seen, {velocity, velocity});
        fastest = std::max(fastest, glm::length(velocity));
    }
    return velocities;
}

// That of the first solid with a prescribed motion or, with no solids, the middle of the fluid's.
Vec3 shared_velocity(const Scene& scene, const Box& of_fluids) {
    if (scene.has_openings() || !std::ranges::all_of(scene.solids, &Solid::moves)) return Vec3(0);
    if (scene.solids.empty()) return geometry::is_empty(of_fluids) ? Vec3(0) : geometry::centre_of(of_fluids);
    const auto driven = std::ranges::find_if(scene.solids, &Solid::is_driven);
    return driven == scene.solids.end() ? Vec3(0) : Trajectory(*driven, scene).pose_at(0).velocity;
}

// A floating body's own speed and spin, and a surface's sliding, count in full.
double top_speed_in(const Vec3& frame, const Solid& solid, const Scene& scene) {
    if (!solid.motion) {
        const Vec3 velocity = solid.floating ? solid.floating->velocity : Vec3(0);
        return solid.top_speed - glm::length(velocity) + glm::distance(velocity, frame);
    }
    const Trajectory trajectory(solid, scene);
    double own = 0;
    double relative = 0;
    for (const double time : scattered_times(scene.time.end)) {
        const Pose pose = trajectory.pose_at(time);
        for (const Vec3& corner : corners_of(bounds(solid.shape, scene.dimensions))) {
            const Vec3 velocity = pose.velocity_of(corner - solid.center);
            own = std::max(own, glm::length(velocity));
            relative = std::max(relative, glm::distance(velocity, frame));
        }
    }
    return relative + std::max(solid.top_speed - own, 0.0);
}

}  // namespace

void survey_speeds(Scene& scene) {
    std::vector<geometry::Body> obstacles;
    for (const Solid& solid : scene.solids) {
        if (!solid.container) obstacles.emplace_back(solid.shape, scene.dimensions);
    }
    std::vector<std::vector<Vec3>> velocities;
    Box all = no_box;
    for (const Fluid& fluid : scene.fluids)
        all = united(all, bounds(velocities.emplace_back(starting_velocities(fluid, obstacles, scene))));
    const Vec3 frame = shared_velocity(scene, all);
    for (std::size_t index = 0; Fluid & fluid : scene.fluids) {
        for (const Vec3& velocity : velocities[index++]) {
            fluid.top_speed = std::max(fluid.top_speed, glm::length(velocity));
            fluid.top_relative_speed = std::max(fluid.top_relative_speed, glm::distance(velocity, frame));
        }
    }
    if (frame == Vec3(0)) return;
    for (Solid& solid : scene.solids) solid.top_relative_speed = top_speed_in(frame, solid, scene);
    scene.frame_velocity = frame;
    if (relative_speed(scene) >= initial_speed(scene)) scene.frame_velocity = Vec3(0);
}

}  // namespace spume
