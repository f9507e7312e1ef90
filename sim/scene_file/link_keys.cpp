#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

constexpr std::array<std::string_view, 5> link_names{"hinge", "slider", "ball", "spring", "line"};

Type limits_keys(glm::dvec2& limits) {
    return then(tuple(limits, 2, number, -1e6, 1e6), [&](const Entry& entry) {
        if (limits.x > 0 || limits.y < 0 || limits.x == limits.y)
            entry.fail_as_a_whole(
                "the limits count from the drawing, which must lie within them; give [low, high] on either "
                "side of 0");
    });
}

Key point_row(Link& link, int dimensions) {
    return {"point", point(link.point, dimensions), "m", "On the body.", required};
}

Key anchor_row(Link& link, int dimensions) {
    return {"anchor", point(link.anchor, dimensions), "m", "The other end.", required};
}

Type hinge_keys(Link& link, int dimensions) {
    const Type axis =
        refused_if(dimensions == 2, "in 2D a hinge turns in the plane; remove it", direction(link.axis, 3));
    return section({
        {"point", point(link.point, dimensions), "m", "On its axis.", required},
        {"axis", axis, "", "Its direction.", required},
        {"limits", maybe(link.limits, limits_keys), "degrees", "`[low, high]`: the turn at which it stops."},
    });
}

Type slider_keys(Link& link, int dimensions) {
    const Keys keys{
        {"axis", direction(link.axis, dimensions), "", "In which it slides.", required},
        {"limits", maybe(link.limits, limits_keys), "m", "`[low, high]`: the travel at which it stops."},
    };
    return section(keys);
}

Type spring_keys(Link& link, int dimensions) {
    return section({
        point_row(link, dimensions),
        anchor_row(link, dimensions),
        {"length", number(link.length, 0, scene_limits::coordinate), "m", "At rest.", by_default("as drawn")},
        {"slack", flag(link.is_slack), "", "Whether it only pulls, as a rope does."},
    });
}

Type line_keys(Link& link, int dimensions) {
    LineProperties& line = link.line;
    return section({
        point_row(link, dimensions),
        anchor_row(link, dimensions),
        {"length", length(link.length), "m", "Unstretched.", required},
        {"mass_per_length", number(line.mass_per_length, 1e-9, 1e9), "kg/m", "In air.", required},
        {"axial_stiffness", positive(line.axial_stiffness, 1e15), "N", "EA: the tension over the strain.",
         required},
        {"diameter", length(line.diameter), "m", "Of a rope that displaces as much.", required},
        {"drag", tuple(line.drag, 2, number, 0, 100), "", "Its coefficients across the line, and along it."},
        {"added_mass", tuple(line.added_mass, 2, number, 0, 100), "", "Likewise."},
        {"friction", number(line.friction, 0, 10), "", "Coulomb's coefficient on the bed."},
        {"nodes", integer(line.nodes, 2, 1000), "", "How many point masses it is made of.",
         derived("32; down to 8 if it is taut or light")},
    });
}

void check_ends(const Entry& entry, const Link& link, const Scene& scene) {
    if (std::ranges::count(scene.links, link.name, &Link::name) > 0)
        entry.at("name").fail(fmt::format("another link is named '{}'; rename one", link.name));
    const Solid& body = scene.solids[link.body];
    if (!body.floating) {
        const bool can_swap = link.other && scene.solids[*link.other].floating;
        entry.at("body").fail(fmt::format("'{}' does not float, so no link can move it; {}", body.name,
                                          can_swap ? "swap `body` and `to`" : "give it `floating`"));
    }
    if (link.other == link.body) entry.at("to").fail("both ends are on one body; name another, or remove it");
}

void complete_link(const Entry& entry, Link& link, const Scene& scene) {
    check_ends(entry, link, scene);
    const Entry own = entry.at(link_names.at(static_cast<std::size_t>(link.kind)));
    for (const std::string_view key : {"stiffness", "damping"}) {
        if (!entry.find(key)) continue;
        if (link.kind == LinkKind::ball)
            entry.at(key).fail("a ball turns freely; remove it, or take a hinge");
        if (link.kind == LinkKind::line)
            entry.at(key).fail("a line has its axial_stiffness and its drag; remove it");
    }
    const double span = glm::distance(link.point, link.anchor);
    if (link.kind == LinkKind::slider) {
        link.point = scene.solids[link.body].center;
        if (scene.dimensions == 2) link.axis.z = 0;
    }
    if (link.kind == LinkKind::spring && !own.find("length")) link.length = span;
    if (link.kind == LinkKind::spring && link.stiffness == 0 && link.damping == 0)
        own.fail("it would do nothing; give the link a stiffness or a damping");
    if (link.kind == LinkKind::spring && span == 0 && link.length > 0)
        own.fail_as_a_whole("its two ends coincide, so it has no direction to push in; move the anchor");
    if (link.kind == LinkKind::line && link.line.diameter > link.length)
        own.at("diameter").fail("it is more than the line's length; give it in metres");
}

}  // namespace

Type link_keys(Link& link, const Scene& scene) {
    using enum LinkKind;
    const int dimensions = scene.dimensions;
    // The key that is given decides the link's kind.
    const auto of_kind = [&](LinkKind kind, const Type& type) {
        return only_if(link.kind == kind,
                       then(type, [&link, kind](const Entry& /*entry*/) { link.kind = kind; }));
    };
    const bool has_spring = link.kind != ball && link.kind != line;
    const Keys keys{
        {"name", text(link.name, Kind::name), "", "Unique among the links.", required},
        {"body", solid_by_name(link.body, scene), "", "The name of the floating solid that it holds.",
         required},
        {"to", maybe(link.other, solid_by_name, std::ref(scene)), "",
         "The solid that its other end moves with.", by_default("the ground")},
        {"hinge", of_kind(hinge, hinge_keys(link, dimensions)), "", "Leaves one turn free.", one_of},
        {"slider", of_kind(slider, slider_keys(link, dimensions)), "", "Leaves one direction free.", one_of},
        {"ball", of_kind(ball, section({point_row(link, dimensions)})), "",
         "Holds a point, and leaves every turn free.", one_of},
        {"spring", of_kind(spring, spring_keys(link, dimensions)), "", "Straight and weightless.", one_of},
        {"line", of_kind(line, line_keys(link, dimensions)), "", "A chain or a rope.", one_of},
        {"stiffness", only_if(has_spring, number(link.stiffness, 0, 1e15)), "N/m, or N m/rad",
         "Of a spring, a slider or a hinge."},
        {"damping", only_if(has_spring, number(link.damping, 0, 1e15)), "N s/m, or N m s/rad", "Likewise."},
    };
    return section(keys, [&](const Entry& entry) { complete_link(entry, link, scene); });
}

}  // namespace spume::scene_file
