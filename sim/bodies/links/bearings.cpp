#include "sim/bodies/links/bearings.hpp"

#include <map>

#include "sim/scene/survey.hpp"

namespace spume {
namespace {

// The hinges or the sliders between two solids all have one axis, or the scene would have been refused.
std::vector<std::vector<std::size_t>> joints_by_axis(const Scene& scene, LinkKind kind) {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> of_pair;
    for (std::size_t index = 0; const Link& link : scene.links) {
        const bool is_grounded = !link.other || !scene.solids[*link.other].moves();
        if (link.kind == kind)
            of_pair[std::minmax(link.body, is_grounded ? link.body : *link.other)].push_back(index);
        ++index;
    }
    std::vector<std::vector<std::size_t>> axes;
    for (auto& [pair, joints] : of_pair) {
        if (joints.size() > 1) axes.push_back(std::move(joints));
    }
    return axes;
}

}  // namespace

std::vector<Vec3> bearing_forces(const Scene& scene, const std::vector<LinkLoad>& loads) {
    std::vector<Vec3> forces(loads.size());
    std::ranges::transform(loads, forces.begin(), &LinkLoad::force);
    for (const std::vector<std::size_t>& hinges : joints_by_axis(scene, LinkKind::hinge)) {
        const Link& first = scene.links[hinges.front()];
        const Vec3& axis = loads[hinges.front()].axis;
        const auto count = static_cast<double>(hinges.size());
        const auto side_of = [&](std::size_t hinge) {
            return scene.links[hinge].body == first.body ? 1.0 : -1.0;
        };
        Vec3 middle(0);
        for (const std::size_t hinge : hinges) middle += scene.links[hinge].point / count;
        const auto arm_of = [&](std::size_t hinge) {
            return glm::dot(scene.links[hinge].point - middle, glm::normalize(first.axis));
        };
        LinkLoad all;
        // Hinges at one point bear the moment themselves.
        double spread = std::pow(1e-6 * size_of_solid(scene.solids[first.body], scene.dimensions), 2);
        for (const std::size_t hinge : hinges) {
            const LinkLoad& load = loads[hinge];
            all.force += side_of(hinge) * load.force;
            all.moment += side_of(hinge) * (load.moment + arm_of(hinge) * glm::cross(axis, load.force));
            spread += std::pow(arm_of(hinge), 2);
        }
        for (const std::size_t hinge : hinges)
            forces[hinge] =
                side_of(hinge) * (all.force / count + arm_of(hinge) / spread * glm::cross(all.moment, axis));
    }
    // Along the axis, each has its own spring and damper.
    for (const std::vector<std::size_t>& sliders : joints_by_axis(scene, LinkKind::slider)) {
        const LinkLoad& first = loads[sliders.front()];
        const Vec3 across = first.force - glm::dot(first.force, first.axis) * first.axis;
        forces[sliders.front()] -= across;
        for (const std::size_t slider : sliders) {
            const double side = scene.links[slider].body == scene.links[sliders.front()].body ? 1 : -1;
            forces[slider] += side * across / static_cast<double>(sliders.size());
        }
    }
    return forces;
}

}  // namespace spume
