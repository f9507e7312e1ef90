// What holds a floating body to another solid, or to the ground.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/series.hpp"
#include "sim/shapes/shape.hpp"

namespace spume {

// The first three are joints.
enum class LinkKind { hinge, slider, ball, spring, line };

struct LineProperties {
    double mass_per_length = 0;  // kg/m
    double axial_stiffness = 0;  // N
    double diameter = 0;         // m
    // Across the line, and along it.
    glm::dvec2 drag{1.6, 0.05};
    glm::dvec2 added_mass{1, 0};
    double friction = 0;
    int nodes = 32;  // at most, by default
};

// Its points and its axis are as drawn.
struct Link {
    std::string where;
    std::string name;
    LinkKind kind = LinkKind::hinge;
    std::size_t body = 0;              // among the solids
    std::optional<std::size_t> other;  // none for the ground
    Vec3 point{0};
    Vec3 anchor{0};
    Vec3 axis{0, 0, 1};
    std::optional<glm::dvec2> limits;  // degrees, or m
    double length = 0;
    bool is_slack = false;
    LineProperties line;
    double stiffness = 0;
    double damping = 0;
    std::vector<bool> repeats;  // for each coordinate that a joint holds, whether something else already does

    bool is_joint() const { return kind <= LinkKind::ball; }
    std::size_t nodes() const { return kind == LinkKind::line ? line.nodes : 0; }
};

// An offset along the direction or, if it has a mark at right angles to that, a turn about it.
struct JointCoordinate {
    Vec3 direction{0};
    std::optional<Vec3> mark{};
};

struct JointCoordinates {
    std::vector<JointCoordinate> held;
    std::vector<JointCoordinate> free;
};

JointCoordinates coordinates_of(const Link& joint, int dimensions);

// What the solids' poses do not tell of the links. Both are empty at the start of a run.
struct LinkPlaces {
    std::vector<double> angles;  // of each link: a hinge's, with its whole turns
    std::vector<Vec3> nodes;     // of every line in turn
};

// What its probe records. The force and the power are means since the last row.
struct LinkReading {
    double force = 0;
    double position = 0;
    double power = 0;
};

}  // namespace spume
