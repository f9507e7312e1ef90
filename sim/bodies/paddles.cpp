#include "sim/bodies/paddles.hpp"

#include <numeric>

#include "sim/geometry/layout.hpp"
#include "sim/geometry/surface.hpp"
#include "sim/scene/survey.hpp"

namespace spume {
namespace {

Interval extent_along(const Vec3& direction, std::span<const Vec3> points) {
    Interval extent{HUGE_VAL, -HUGE_VAL};
    for (const Vec3& point : points)
        extent = {std::min(extent.low, glm::dot(point, direction)),
                  std::max(extent.high, glm::dot(point, direction))};
    return extent;
}

// Half way down the water, or lower if there is other water that is higher.
double height_in_water(const Solid& paddle, const Waves& waves, const Scene& scene) {
    const double top = extent_along(scene.up(), corners_of(liquid_bounds(scene))).high;
    const double foot = extent_along(scene.up(), corners_of(bounds(paddle.shape, scene.dimensions))).low;
    return std::min(top - waves.depth / 2, foot + waves.depth);
}

// Several, so that their mean is blind to waves across the flume.
std::vector<Vec3> points_on_face(const Solid& paddle, const Vec3& direction, const Scene& scene) {
    const std::vector<Vec3> vertices = surface_of(paddle, scene.dimensions).vertices;
    const Vec3 front = extent_along(direction, vertices).high * direction;
    if (scene.dimensions == 2) return {front};
    const Vec3 across = glm::cross(scene.up(), direction);
    const Interval own = extent_along(across, vertices);
    const Interval wet = extent_along(across, corners_of(fluid_bounds(scene)));
    const double low = std::max(own.low, wet.low);
    const double width = std::min(own.high, wet.high) - low;
    const double count = std::clamp(std::floor(width / (2 * scene.support_radius())), 1.0, 8.0);
    std::vector<Vec3> points(static_cast<std::size_t>(count));
    for (double index = 0; Vec3 & point : points)
        point = front + (low + width * (index++ + 0.5) / count) * across;
    return points;
}

double stroke_in(const Pose& pose, const Solid& paddle, const Waves& waves, const Scene& scene) {
    const Vec3 direction = glm::normalize(waves.direction);
    if (waves.paddle == Paddle::piston) return glm::dot(pose.center - paddle.center, direction);
    const Vec3 upright = pose.orientation * scene.up();
    return waves.draught * glm::dot(upright, direction) / glm::dot(upright, scene.up());
}

}  // namespace

Paddles::Paddles(const Scene& scene, const Geometry& geometry) : scene_(scene), layout_(geometry.layout) {
    const double time = geometry.time;
    for (std::size_t index = 0; index < scene.solids.size(); ++index) {
        const Solid& solid = scene.solids[index];
        if (!solid.motion || !solid.motion->waves || !solid.motion->waves->absorb) continue;
        const Waves& waves = *solid.motion->waves;
        paddles_.push_back({index, waves, *waves.maker,
                            AbsorptionFilter(waves, Flume(waves, glm::length(scene.gravity)), scene.spacing),
                            points_on_face(solid, glm::normalize(waves.direction), scene),
                            height_in_water(solid, waves, scene)});
        paddles_.back().first_floor = floor_at(paddles_.back(), gauge_gap(scene.spacing));

        const double correction =
            stroke_in(geometry.poses[index], solid, waves, scene) - paddles_.back().maker.stroke_at(time);
        paddles_.back().memory = {.time = time, .state = {0, 0, 0, correction}, .still_depth = waves.depth};
    }
}

Trajectory Paddles::trajectory_of(std::size_t solid) const {
    Trajectory trajectory(scene_.solids[solid], scene_);
    if (const auto paddle = std::ranges::find(paddles_, solid, &Steered::solid); paddle != paddles_.end())
        trajectory.correct_stroke([paddle](double time) { return paddle->state_at(time).w; });
    return trajectory;
}

double Paddles::longest_leg() const {
    double longest = HUGE_VAL;
    for (const Steered& paddle : paddles_) longest = std::min(longest, paddle.filter.interval());
    return longest;
}

// A flap that leans back still has its foot where it was.
double Paddles::gauge_distance(const Steered& paddle, double time) const {
    const double stroke = paddle.maker.stroke_at(time) + paddle.state_at(time).w;
    return gauge_gap(scene_.spacing) + (paddle.waves.paddle == Paddle::flap ? std::max(stroke, 0.0) : stroke);
}

// The mean height of the floor under the gauges, from within the water. A gauge reads the depth, so a
// paddle that went up a slope would take that for a trough, and go on.
double Paddles::floor_at(const Steered& paddle, double distance) const {
    const Vec3 way = distance * glm::normalize(paddle.waves.direction) + paddle.height_in_water * scene_.up();
    double drops = 0;
    for (const Vec3& point : paddle.face)
        drops += geometry::drop_to_floor(*layout_, scene_.image_in_domain(point + way) - layout_->origin,
                                         scene_.up(), 2 * paddle.waves.depth);
    return -drops / static_cast<double>(paddle.face.size());
}

std::vector<Vec3> Paddles::gauges_at(double time) const {
    std::vector<Vec3> points;
    for (const Steered& paddle : paddles_) {
        const Vec3 way = gauge_distance(paddle, time) * glm::normalize(paddle.waves.direction);
        for (const Vec3& point : paddle.face) points.push_back(scene_.image_in_domain(point + way));
    }
    return points;
}

// Water that is followed stands higher on the whole by its kinetic head, as Bernoulli's law has it. That is
// no returning wave, and the paddle would back away from it.
double Paddles::kinetic_head(const Steered& paddle, double time) const {
    const auto surface_at = [&](double when) {
        const AbsorptionFilter::State state = paddle.state_at(when);
        return glm::dvec2(paddle.maker.stroke_at(when) + state.w,
                          paddle.maker.elevation_at(gauge_distance(paddle, when), when) + state.y);
    };
    const double span = 0.01 * paddle.filter.interval();
    const glm::dvec2 velocity = (surface_at(time + span) - surface_at(time)) / span;
    return glm::dot(velocity, velocity) / (2 * glm::length(scene_.gravity));
}

void Paddles::end_leg(double time, std::span<const double> depths) {
    for (Steered& paddle : paddles_) {
        const std::span own = depths.first(paddle.face.size());
        depths = depths.subspan(own.size());
        const double depth = std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(own.size());
        // In a narrow flume, the gauges miss a share of the water. In one that is still filling, the paddle
        // waits.
        const bool is_wet = depth > paddle.waves.depth / 2;
        const double still = time == 0 && is_wet ? depth : paddle.memory.still_depth;
        const double distance = gauge_distance(paddle, time);
        const double level =
            paddle.waves.depth * (depth / still - 1) + floor_at(paddle, distance) - paddle.first_floor;
        const double excess = level - kinetic_head(paddle, time) - paddle.maker.elevation_at(distance, time);
        paddle.memory = {time, paddle.state_at(time), is_wet ? excess : 0, still};
    }
}

void Paddles::save(Archive& archive) const {
    std::vector<Memory> memories(paddles_.size());
    std::ranges::transform(paddles_, memories.begin(), &Steered::memory);
    if (!memories.empty()) archive.put_all("paddles", memories);
}

void Paddles::restore(const Archive& archive) {
    if (paddles_.empty()) return;
    for (auto paddle = paddles_.begin();
         const Memory& memory : archive.all<Memory>("paddles", paddles_.size()))
        paddle++->memory = memory;
}

}  // namespace spume
