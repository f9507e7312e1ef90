// What follows from a scene's links together.
#include <map>
#include <numeric>
#include <utility>
#include <valarray>

#include "sim/scene/survey.hpp"
#include "sim/scene/trajectory.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

// How fast a joint's coordinate changes: with each of the twelve freedoms of two floating bodies, and then
// with the prescribed motions at some times.
constexpr std::size_t freedoms = 12;
constexpr std::size_t sampled_times = 16;
using Rates = std::valarray<double>;

// People type an axis to three or four digits.
constexpr double alignment = 1e-3;

void add_end(Rates& rates, const JointCoordinate& coordinate, const Link& joint, std::size_t index,
             const Scene& scene) {
    const Solid& solid = scene.solids[index];
    const double size = size_of_solid(scene.solids[joint.body], scene.dimensions);
    const Vec3 direction = (index == joint.body ? 1.0 : -1.0) * coordinate.direction;
    const Vec3 push = coordinate.mark ? Vec3(0) : direction;
    const Vec3 turn = coordinate.mark ? direction : glm::cross(joint.point - solid.center, direction) / size;
    const std::size_t first = index == std::min(joint.body, joint.other.value_or(joint.body)) ? 0 : 6;
    const bool is_pair = joint.other && scene.solids[*joint.other].floating;
    for (int axis = 0; solid.floating && axis < 6; ++axis) {
        if (!solid.floating->locked.at(axis))
            rates[(is_pair ? first : 0) + axis] = axis < 3 ? push[axis] : turn[axis - 3];
    }
    if (!solid.motion) return;
    const Trajectory trajectory(solid, scene);
    for (std::size_t sample = 0; sample < sampled_times; ++sample) {
        const Pose pose = trajectory.pose_at(scene.time.end *
                                             std::fmod(std::numbers::phi * static_cast<double>(sample), 1));
        // In the solid's own frame, which the joint's points were drawn in.
        rates[freedoms + sample] += (glm::dot(push, glm::conjugate(pose.orientation) * pose.velocity) +
                                     size * glm::dot(turn, pose.spin)) /
                                    std::max(initial_speed(scene), 1e-30);
    }
}

// The coordinates that the joints between two solids hold, by Gram and Schmidt.
class Held {
  public:
    explicit Held(const Scene& scene) : scene_(scene) {}

    // What the others leave of a coordinate's rates.
    Rates rest_of(const JointCoordinate& coordinate, const Link& joint) const {
        Rates rates(freedoms + sampled_times);
        add_end(rates, coordinate, joint, joint.body, scene_);
        if (joint.other) add_end(rates, coordinate, joint, *joint.other, scene_);
        for (const Rates& other : basis_) rates -= overlap(rates, other) * other;
        return rates;
    }

    // Says whether the bodies can move so that it holds too.
    bool add(const JointCoordinate& coordinate, const Link& joint) {
        const Rates rest = rest_of(coordinate, joint);
        const double size = std::sqrt(overlap(rest, rest));
        if (size > alignment) basis_.emplace_back(rest / size);
        return size > alignment || std::abs(rest).max() < 10 * alignment;
    }

  private:
    static double overlap(const Rates& one, const Rates& other) {
        return std::inner_product(begin(one), begin(one) + freedoms, begin(other), 0.0);
    }

    const Scene& scene_;
    std::vector<Rates> basis_;
};

// Longer loops are left alone: one that is drawn at a dead centre would seem to be stuck.
void check_joints(const Entry& root, const Scene& scene) {
    std::map<std::pair<std::size_t, std::size_t>, Held> held;
    for (std::size_t index = 0; const Entry& entry : root.children_of("links")) {
        const Link& joint = scene.links[index++];
        if (!joint.is_joint()) continue;
        const std::size_t other =
            joint.other && scene.solids[*joint.other].floating ? *joint.other : joint.body;
        Held& pair = held.try_emplace(std::minmax(joint.body, other), scene).first->second;
        const std::string& name = scene.solids[joint.body].name;
        const JointCoordinates coordinates = coordinates_of(joint, scene.dimensions);
        for (const JointCoordinate& coordinate : coordinates.held) {
            if (pair.add(coordinate, joint)) continue;
            entry.fail_as_a_whole(fmt::format(
                "it contradicts a motion, which '{}' cannot follow while its links and locked axes hold it; "
                "free an axis, or take a spring",
                name));
        }
        const auto can_change = [&](const JointCoordinate& free) {
            return std::abs(pair.rest_of(free, joint)).max() > alignment;
        };
        if (std::ranges::any_of(coordinates.free, can_change)) continue;
        entry.fail_as_a_whole(
            fmt::format("it contradicts the locked axes or an earlier link of '{}', so that it cannot move "
                        "at all; remove one "
                        "of them, or put hinges on one axis",
                        name));
    }
}

bool ties(const Link& link) {
    return link.kind == LinkKind::slider ? link.limits || link.stiffness > 0
                                         : link.kind != LinkKind::spring || link.stiffness > 0;
}

void find_tied_bodies(Scene& scene) {
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const Link& link : scene.links) {
            std::optional<Floating> ground;
            std::optional<Floating>& body = scene.solids[link.body].floating;
            std::optional<Floating>& other = link.other ? scene.solids[*link.other].floating : ground;
            if (!body || !ties(link) || body->is_tied == (!other || other->is_tied)) continue;
            body->is_tied = has_grown = true;
            if (other) other->is_tied = true;
        }
    }
}

// That it holds at the start.
double energy_of(const Link& link) {
    if (link.is_joint()) return 0;
    const bool is_line = link.kind == LinkKind::line;
    const double stretch = glm::distance(link.point, link.anchor) - link.length;
    if (stretch < 0 && (is_line || link.is_slack)) return 0;
    return 0.5 * (is_line ? link.line.axial_stiffness / link.length : link.stiffness) * stretch * stretch;
}

}  // namespace

void complete_links(const Entry& root, Scene& scene) {
    check_joints(root, scene);
    find_tied_bodies(scene);
    for (const Link& link : scene.links) {
        Solid& body = scene.solids[link.body];
        body.forced_speed = std::max(body.forced_speed, speed_from(energy_of(link), body, scene));
    }
}

}  // namespace spume::scene_file
