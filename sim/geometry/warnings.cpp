#include "sim/geometry/warnings.hpp"

#include <fmt/format.h>

#include "sim/core/units.hpp"
#include "sim/geometry/basin.hpp"
#include "sim/geometry/passing_solids.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/height_field.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume::geometry {
namespace {

using Warnings = std::vector<std::string>;

void warn_of_holes(const Shape& shape, const std::string& where, Warnings& warnings) {
    const Mesh* mesh = std::get_if<Mesh>(&shape);
    if (mesh == nullptr || mesh->model->patched_holes == 0) return;
    warnings.push_back(
        fmt::format("{}: {} small {} of the mesh closed; if fluid should pass there, set close_holes: false",
                    where, mesh->model->patched_holes, mesh->model->patched_holes == 1 ? "hole" : "holes"));
}

// Whether some of the fluid starts just under a part of it that is no steeper than a hillside, and some
// above.
bool has_fluid_on_both_sides(const PlacedSolid& sheet, const Layout& layout, const Geometry& built) {
    const Body body = sheet.at_start(sheet.drawn);
    const auto has_fluid = [&](double side) {
        return built.has_particle([&](const FluidParticle& particle) {
            return body.is_within(layout.spacing, particle.position) &&
                   side * body.direction_and_distance(particle.position, layout.spacing).normal.z > 0.5;
        });
    };
    return has_fluid(-1) && has_fluid(1);
}

void warn_of_sheet(const PlacedSolid& placed, const Layout& layout, const Geometry& built,
                   Warnings& warnings) {
    const Solid& solid = placed.solid;
    const Mesh* mesh = std::get_if<Mesh>(&solid.shape);
    if (solid.container || mesh == nullptr || !mesh->model->has_opening) return;
    if (has_fluid_on_both_sides(placed, layout, built)) {
        return warnings.push_back(
            fmt::format("{}: this mesh is an open sheet, and fluid starts on both sides of it; if it is the "
                        "ground, give its "
                        "elevations as `terrain`, which is solid below",
                        solid.where));
    }
    warnings.push_back(fmt::format(
        "{}: this mesh is an open sheet, or its file is cut off, so it is a wall with no inside; if it "
        "should be a body, close it and export it again",
        solid.where));
}

void warn_of_terrain(const Solid& solid, const Scene& scene, Warnings& warnings) {
    if (!solid.terrain) return;
    const HeightField& heights = *solid.terrain->heights;
    if (heights.filled_nodes() > 0)
        warnings.push_back(fmt::format(
            "{}: {} cells within the terrain have no data, and are filled from the ground around them",
            solid.where, format_count(heights.filled_nodes())));
    Box sources = fluid_bounds(scene);
    sources.min.z = sources.max.z = heights.box().min.z;
    if (overlap(sources, heights.box())) return;
    warnings.push_back(
        fmt::format("{}: no fluid starts over this terrain, which lies from {} to {} m; move the fluid, or "
                    "give `translate`",
                    solid.where, format_point(heights.box().min, 3), format_point(heights.box().max, 3)));
}

void warn_if_facing_away(const PlacedSolid& placed, const Layout& layout, const Geometry& built,
                         Warnings& warnings) {
    const std::optional<Waves> waves = placed.solid.motion.value_or(Motion{}).waves;
    if (!waves || built.particles() == 0) return;
    const Vec3 middle = centre_of(bounds(placed.solid.shape, layout.dimensions));
    const auto is_ahead = [&](const FluidParticle& one) {
        return glm::dot(one.position - middle, waves->direction) > 0;
    };
    if (built.has_particle(is_ahead)) return;
    warnings.push_back(fmt::format(
        "{}: all the fluid is behind this paddle; give its waves the `direction` in which the water lies",
        placed.solid.where));
}

void warn_of_spill(const Fluid& fluid, const Scene& scene, Warnings& warnings) {
    if (!fluid.pool || !fluid.pool->basin->spills() || scene.has_openings() || glm::any(scene.periodic))
        return;
    warnings.push_back(fmt::format(
        "{}: the pool reaches the edge of the ground or the rim of its container, and will run off; "
        "lower its level, or add a wall or a dam",
        fluid.where));
}

// Of the particles and the inlets that fluid starts from.
enum class Share { any, all };

bool holds(Share share, const PlacedSolid& container, const Layout& layout, const Geometry& built) {
    const Body interior = container.at_start(container.drawn);
    const auto holds_particle = [&](const FluidParticle& one) { return interior.is_within(0, one.position); };
    const auto holds_inlet = [&](const Aperture& one) {
        return interior.is_within(layout.spacing, Vec3(one.centre));
    };
    if (share == Share::any)
        return built.has_particle(holds_particle) || std::ranges::any_of(layout.inlets, holds_inlet) ||
               (!built.reservoirs.empty() && std::ranges::any_of(layout.outlets, holds_inlet));
    return !built.has_particle(std::not_fn(holds_particle)) &&
           std::ranges::all_of(layout.inlets, holds_inlet);
}

void warn_if_dry(const PlacedSolid& placed, const Layout& layout, const Geometry& built, Warnings& warnings) {
    const Solid& solid = placed.solid;
    const bool is_mesh = std::holds_alternative<Mesh>(solid.shape);
    // An inlet may pour into a mesh, any fluid may enter by an open face, and an empty body may be meant to
    // float.
    const bool may_start_dry = is_mesh ? !built.emitters.empty() || !built.reservoirs.empty()
                                       : solid.floating || !is_closed_container(solid);
    if (!solid.container || placed.space || may_start_dry || holds(Share::any, placed, layout, built)) return;
    warnings.push_back(fmt::format(
        "{}: no fluid starts in this container{}, leave out container: true", solid.where,
        is_mesh ? ". If the mesh draws a vessel's walls, and not the space between them"
                : ", and it is closed. Move the fluid into it, give a box `open` faces or, for an obstacle"));
}

void warn_if_unreached(const Solid& solid, const Scene& scene, const Layout& layout, const Geometry& built,
                       Warnings& warnings) {
    // A floating body may go anywhere, and meet any solid.
    if (std::ranges::any_of(scene.solids, [](const Solid& one) { return one.floating.has_value(); })) return;
    const Box reach = grown(swept_bounds(solid, scene), scene.support_radius());
    const auto shuts_it_out = [&](const PlacedSolid& other) {
        return is_closed_container(other.solid) && !other.space &&
               !overlap(reach, swept_bounds(scene.solids[other.index], scene)) &&
               holds(Share::all, other, layout, built);
    };
    const bool is_shut_out = std::ranges::any_of(layout.solids, shuts_it_out);
    if (!is_shut_out && overlap(reach, scene.domain)) return;
    warnings.push_back(fmt::format("{}: '{}' lies outside the {}, where no fluid reaches it; move it",
                                   solid.where, solid.name, is_shut_out ? "closed container" : "domain"));
}

void warn_of_overlap(const PlacedSolid& placed, const Scene& scene, const Layout& layout,
                     const Geometry& built, Warnings& warnings) {
    if (!placed.solid.floating) return;
    const Box extent = placed.at_start(placed.drawn).extent();
    for (const PlacedSolid& other : layout.solids) {
        const auto joins_them = [&](const Link& link) {
            return link.is_joint() && link.other &&
                   std::minmax(link.body, *link.other) == std::minmax(placed.index, other.index);
        };
        if (&other == &placed || std::ranges::any_of(scene.links, joins_them)) continue;
        for (const Body& drawn : other.pieces) {
            const Body piece = other.at_start(drawn);
            const auto is_in_piece = [&](const WallElement& wall) {
                return wall.contact_radius > 0 && !wall.spares_ground && wall.solid == placed.index &&
                       piece.is_within(-0.25 * layout.spacing, placed.at_start(wall.position));
            };
            if (!overlap(extent, piece.extent()) || std::ranges::none_of(built.walls, is_in_piece)) continue;
            warnings.push_back(
                fmt::format("{}: it starts partly inside '{}', and may stick there; move it clear",
                            placed.solid.where, other.solid.name));
            return;
        }
    }
}

// Of two containers that each reach out of the other.
void warn_if_not_joined(const PlacedSolid& placed, const Layout& layout, Warnings& warnings) {
    const auto is_partly_in = [&](const PlacedSolid& one, const PlacedSolid& other) {
        const Body own = one.at_start(Body(one.solid.shape, layout.dimensions, 0, true));
        const double shared = shared_volume(own, other.at_start(other.drawn), layout.dimensions);
        if (shared == 0 || other.drawn.is_open_vessel()) return false;
        return shared < 0.95 * shared_volume(own, own, layout.dimensions);
    };
    for (const PlacedSolid& other :
         std::span(layout.solids).first(placed.solid.container ? placed.index : 0)) {
        if (!other.solid.container || (placed.space && placed.space == other.space)) continue;
        const auto box = [&](const PlacedSolid& one) {
            return one.start.from(one.solid.center)(bounds(one.solid.shape, layout.dimensions));
        };
        if (!overlap(box(placed), box(other)) || !is_partly_in(placed, other) || !is_partly_in(other, placed))
            continue;
        warnings.push_back(
            fmt::format("{}: it overlaps '{}' and does not join it, since one of them moves or is a cup in a "
                        "third; draw the "
                        "space as one polygon or mesh",
                        placed.solid.where, other.solid.name));
        return;
    }
}

bool buries(const PlacedSolid& placed, const Vec3& point, double depth, const Layout& layout) {
    if (!placed.solid.container) return placed.drawn.is_within(-depth, point);
    const auto is_near = [&](std::size_t solid) {
        return layout.solids[solid].drawn.is_within(depth, point);
    };
    return !(placed.space ? std::ranges::any_of(layout.joined[*placed.space].members, is_near)
                          : is_near(placed.index)) &&
           std::ranges::any_of(placed.pieces, [&](const Body& wall) { return wall.is_within(0, point); });
}

// A probe that misses the surface by less than the smoothing length still reads the fluid beside it.
void warn_if_unreached(const Probe& probe, const Scene& scene, const Layout& layout, const Geometry& built,
                       Warnings& warnings) {
    if (!probe.has_place() || probe.solid) return;
    const bool is_column = probe.is_column();
    const double depth = scene.smoothing_length();
    Vec3 point = scene.image_in_domain(probe.vector) - layout.origin;
    for (const PlacedSolid& placed : layout.solids) {
        if (placed.solid.moves()) continue;
        const Box extent = placed.drawn.extent();
        if (is_column)
            point[scene.up_axis()] = centre_of(bounds(placed.solid.shape, scene.dimensions))[scene.up_axis()];
        // A gauge may stand on any other solid, to read the fluid over it.
        const bool may_bury = !is_column || (placed.is_cup && !placed.space);
        if (may_bury && buries(placed, point, is_column ? layout.spacing / 2 : depth, layout)) {
            warnings.push_back(
                fmt::format("{}: '{}' lies too deep in '{}' to read the fluid; move it to the surface",
                            probe.where, probe.name, placed.solid.name));
            return;
        }
        if (!is_closed_container(placed.solid) || placed.space) continue;
        const bool is_inside = is_column ? contains(grown(extent, layout.spacing / 2), point)
                                         : placed.drawn.is_within(depth, point);
        // One outside the domain has a warning already.
        const Vec3 place = layout.origin + point;
        if (is_inside || !contains(scene.domain, Box{place, place}) ||
            !holds(Share::all, placed, layout, built))
            continue;
        warnings.push_back(
            fmt::format("{}: '{}' lies outside the closed container, where no fluid reaches it; move it",
                        probe.where, probe.name));
        return;
    }
}

}  // namespace

// A line of points may well pass through a solid.
Warnings warnings_of_probes(const Scene& scene, const Layout& layout, const Geometry& built) {
    Warnings warnings;
    for (const Probe& probe : scene.probes) {
        if (!probe.to) warn_if_unreached(probe, scene, layout, built, warnings);
    }
    return warnings;
}

Warnings warnings_of_solids(const Scene& scene, const Layout& layout, const Geometry& built) {
    Warnings warnings;
    for (const Fluid& fluid : scene.fluids) {
        warn_of_holes(fluid.sketch.shape, fluid.where, warnings);
        warn_of_spill(fluid, scene, warnings);
    }
    for (const PlacedSolid& placed : layout.solids) {
        warn_of_holes(placed.solid.sketch.shape, placed.solid.where, warnings);
        warn_of_sheet(placed, layout, built, warnings);
        warn_of_terrain(placed.solid, scene, warnings);
        warn_if_facing_away(placed, layout, built, warnings);
        warn_if_dry(placed, layout, built, warnings);
        warn_if_not_joined(placed, layout, warnings);
        warn_of_overlap(placed, scene, layout, built, warnings);
        warn_if_unreached(scene.solids[placed.index], scene, layout, built, warnings);
        if (const auto warning = warning_along_path(placed, scene, layout)) warnings.push_back(*warning);
    }
    std::ranges::copy(warnings_of_probes(scene, layout, built), std::back_inserter(warnings));
    return warnings;
}

}  // namespace spume::geometry
