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

    // Gives what the others left of it.
    Rates add(const JointCoordinate& coordinate, const Link& joint) {
        Rates rest = rest_of(coordinate, joint);
        if (is_free(rest)) basis_.emplace_back(rest / std::sqrt(overlap(rest, rest)));
        return rest;
    }

    static bool is_free(const Rates& rates) { return overlap(rates, rates) > alignment * alignment; }
    static bool is_driven(const Rates& rates) {
        return std::any_of(begin(rates) + freedoms, end(rates),
                           [](double rate) { return std::abs(rate) > 10 * alignment; });
    }
    bool is_driven() const {
        return std::ranges::any_of(basis_, [](const Rates& rates) { return is_driven(rates); });
    }

  private:
    static double overlap(const Rates& one, const Rates& other) {
        return std::inner_product(begin(one), begin(one) + freedoms, begin(other), 0.0);
    }

    const Scene& scene_;
    std::vector<Rates> basis_;
};

// Longer loops are left alone: one that is drawn at a dead centre would seem to be stuck.
void check_joints(const Entry& root, Scene& scene) {
    std::map<std::pair<std::size_t, std::size_t>, Held> held;
    for (std::size_t index = 0; const Entry& entry : root.children_of("links")) {
        Link& joint = scene.links[index++];
        if (!joint.is_joint()) continue;
        const std::size_t other =
            joint.other && scene.solids[*joint.other].floating ? *joint.other : joint.body;
        Held& pair = held.try_emplace(std::minmax(joint.body, other), scene).first->second;
        const std::string& name = scene.solids[joint.body].name;
        const JointCoordinates coordinates = coordinates_of(joint, scene.dimensions);
        for (const JointCoordinate& coordinate : coordinates.held) {
            const Rates rest = pair.add(coordinate, joint);
            joint.repeats.push_back(!Held::is_free(rest));
            if (Held::is_free(rest) || !Held::is_driven(rest)) continue;
            entry.fail_as_a_whole(fmt::format(
                "it contradicts a motion, which '{}' cannot follow while its links and locked axes hold it; "
                "free an axis, or take a spring",
                name));
        }
        const auto can_change = [&](const JointCoordinate& free) {
            const Rates rest = pair.rest_of(free, joint);
            return Held::is_free(rest) || Held::is_driven(rest);
        };
        if (pair.is_driven() || std::ranges::any_of(coordinates.free, can_change)) continue;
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

double stiffness_of(const Link& link) {
    return link.kind == LinkKind::line ? link.line.axial_stiffness / link.length : link.stiffness;
}

// At the start.
double tension_of(const Link& link) {
    const double tension = stiffness_of(link) * (glm::distance(link.point, link.anchor) - link.length);
    return link.kind == LinkKind::line || link.is_slack ? std::max(tension, 0.0) : tension;
}

void check_lines(const Entry& root, const Scene& scene) {
    constexpr double most_acceleration = 1000;  // m/s²
    for (std::size_t index = 0; const Entry& entry : root.children_of("links")) {
        const Link& link = scene.links[index++];
        const double span = glm::distance(link.point, link.anchor);
        const double mass = scene.solids[link.body].floating.value_or(Floating{}).mass;
        if (link.nodes() == 0 || span < 1.02 * link.length || tension_of(link) < most_acceleration * mass)
            continue;
        entry.at("line").fail_as_a_whole(fmt::format(
            "its ends are {:.4g} m apart, which stretches it to {:.3g} N; lengthen it, or move the anchor",
            span, tension_of(link)));
    }
}

// Springs that pull against each other give no speed.
void find_forced_speeds(Scene& scene) {
    std::map<std::size_t, glm::dvec4> pulls;  // with the stiffness in w
    for (const Link& link : scene.links) {
        if (link.is_joint() || tension_of(link) == 0) continue;
        const Vec3 pull = tension_of(link) * glm::normalize(link.anchor - link.point);
        pulls.try_emplace(link.body, 0).first->second += glm::dvec4(pull, stiffness_of(link));
    }
    for (const auto& [index, pull] : pulls) {
        Solid& body = scene.solids[index];
        const double energy = glm::dot(Vec3(pull), Vec3(pull)) / (2 * pull.w);
        body.forced_speed = std::max(body.forced_speed, speed_from(energy, body, scene));
    }
}

}  // namespace

void complete_links(const Entry& root, Scene& scene) {
    check_joints(root, scene);
    check_lines(root, scene);
    find_tied_bodies(scene);
    find_forced_speeds(scene);
}

// A taut line needs mass for its waves to keep to the step (morison.h): about dt² n² T / L in all. That stays
// near 1% of the body's if the line is taut, or too light for its shape to matter.
int default_nodes(const Link& line, const Scene& scene) {
    const double mass = scene.solids[line.body].floating.value_or(Floating{}).mass;
    const bool is_taut = line.length < 1.01 * glm::distance(line.point, line.anchor);
    if (!is_taut && line.line.mass_per_length * line.length > 0.01 * mass) return line.line.nodes;
    const double step = (scene.is_implicit() ? 3 : 1) * scene.smoothing_length() / flow_sound_speed(scene);
    const double pull = std::max(glm::length(scene.gravity), tension_of(line) / mass);
    return static_cast<int>(
        std::clamp(std::sqrt(0.01 * line.length / pull) / step, 8.0, 1.0 * line.line.nodes));
}

}  // namespace spume::scene_file
