#include "sim/geometry/sight.hpp"

#include <algorithm>
#include <numbers>

#include "sim/core/kernel.h"

namespace spume::geometry {
namespace {

constexpr std::size_t rays_in_3d = 48;
// The cosine of a slope of 60 degrees. Over a gentler bed, or under such a hull, the kernel's plain mean of
// the depth is right: one side has what the other lacks.
constexpr double steepest_bed = 0.5;

// Between the axes, which walls tend to follow. In 2D there are two, along x.
Vec3 ray_direction(std::size_t ray, std::size_t rays) {
    if (rays == 2) return {ray == 0 ? 1 : -1, 0, 0};
    const double angle = 2 * std::numbers::pi * (static_cast<double>(ray) + 0.5) / static_cast<double>(rays);
    return {std::cos(angle), std::sin(angle), 0};
}

// Sphere tracing: it steps by the distance to the solid, but not by so little that a grazing ray would crawl.
double range_to(const Body& solid, const Vec3& eye, Proximity here, const Vec3& direction, double limit,
                double spacing) {
    for (double range = 0; range + here.distance < limit;) {
        const double step = std::max(here.distance, 0.25 * spacing);
        const Proximity next = solid.direction_and_distance(eye + (range + step) * direction, limit);
        const bool has_crossed_plate =
            here.distance + next.distance <= step && glm::dot(here.normal, next.normal) < -0.9;
        if (next.distance < slack * spacing || has_crossed_plate)
            return std::min(range + step * here.distance / (here.distance + std::abs(next.distance)), limit);
        range += step;
        here = next;
    }
    return limit;
}

// The kernel's integral along a ray up to q = r / support, with the area of its sector in 3D
// (Gauss-Legendre).
double kernel_up_to(double q, int dimensions) {
    constexpr std::array<std::pair<double, double>, 2> nodes{
        {{0.3399810435848563, 0.6521451548625461}, {0.8611363115940526, 0.3478548451374538}}};
    double sum = 0;
    for (const auto& [node, weight] : nodes) {
        for (const double at : {q * (1 - node) / 2, q * (1 + node) / 2})
            sum += q * weight * wendland_shape(at) * (dimensions == 3 ? at : 1);
    }
    return sum;
}

}  // namespace

Sight::Sight(double level, std::span<const Body* const> solids, double support, const Measures& measures)
    : support_(support), spacing_(measures.spacing), level_axes_(1, measures.dimensions == 3 ? 1 : 0, 0) {
    const double clearance = 0.01 * spacing_;
    eye_[measures.dimensions - 1] = level;
    for (const Body* solid : solids) {
        // Twice, for a corner.
        for (int push = 0; push < 2; ++push) {
            const Proximity way = solid->direction_and_distance(eye_, spacing_);
            const Vec3 out = level_axes_ * way.normal;
            if (way.distance < clearance && way.distance > -tolerance * spacing_ && glm::length(out) > 0.995)
                eye_ += (clearance - way.distance) * out;
        }
    }
    std::vector ranges(measures.dimensions == 3 ? rays_in_3d : 2, support);
    for (const Body* solid : solids) {
        const Proximity way = solid->direction_and_distance(eye_, support);
        if (std::abs(way.normal[measures.dimensions - 1]) > steepest_bed) continue;
        if (way.distance < slack * spacing_) return;
        for (std::size_t ray = 0; ray < ranges.size() && way.distance < support; ++ray)
            ranges[ray] =
                range_to(*solid, eye_, way, ray_direction(ray, ranges.size()), ranges[ray], spacing_);
    }
    double seen = 0;
    for (const double range : ranges) seen += kernel_up_to(range / support, measures.dimensions);
    // A particle in a cranny stands for no more than twenty.
    share_ =
        std::max(seen / (kernel_up_to(1, measures.dimensions) * static_cast<double>(ranges.size())), 0.05);
    ranges_ = std::move(ranges);
}

double Sight::weight_of(const Vec3& position) const {
    const Vec3 offset = level_axes_ * (position - eye_);
    const double distance = glm::length(offset);
    if (ranges_.empty() || distance > ranges_[ray_towards(offset)]) return 0;
    // Its mean over the particle's cell (Gauss), since a sum over middles errs by 3% where a wall cuts it
    // off.
    double sum = 0;
    for (const Vec3& corner : {Vec3(1, 1, 0), Vec3(1, -1, 0), Vec3(-1, 1, 0), Vec3(-1, -1, 0)})
        sum += wendland_shape(glm::length(offset + spacing_ / std::sqrt(12.0) * level_axes_ * corner) /
                              support_);
    return sum / 4 / share_;
}

std::size_t Sight::ray_towards(const Vec3& offset) const {
    if (ranges_.size() == 2) return offset.x < 0 ? 1 : 0;
    const double turns = std::atan2(offset.y, offset.x) / (2 * std::numbers::pi) + 1;
    return static_cast<std::size_t>(turns * static_cast<double>(ranges_.size())) % ranges_.size();
}

}  // namespace spume::geometry
