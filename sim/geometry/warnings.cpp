#include "sim/geometry/warnings.hpp"

#include <fmt/format.h>

#include "sim/geometry/walls.hpp"
#include "sim/mesh/model.hpp"
#include "sim/units.hpp"

namespace spume::geometry {
namespace {

using Warnings = std::vector<std::string>;

void warn_of_thinness(const PlacedSolid& placed, const Layout& layout, Warnings& warnings) {
    std::string part = "this solid is";
    if (const auto* mesh = std::get_if<Mesh>(&placed.solid.shape)) {
        const std::optional<Vec3> place = placed.solid.container ? std::nullopt : thin_place(*mesh, layout);
        if (!place) return;
        part = fmt::format("at {} m, this mesh is {}", format_point(layout.origin + *place, 3),
                           mesh->model->has_opening ? "an open sheet (or its file is cut off), or " : "");
        if (part.ends_with(' ')) part.pop_back();
    } else if (!has_thin_part(placed, layout)) {
        return;
    }
    warnings.push_back(
        fmt::format("{}: {} thinner than the spacing of {:g} m. No fluid passes it, but fluid on one side "
                    "feels the pressure on the other; thicken it or use a finer spacing",
                    placed.solid.where, part, layout.spacing));
}

void warn_of_holes(const Shape& shape, const std::string& where, Warnings& warnings) {
    const Mesh* mesh = std::get_if<Mesh>(&shape);
    if (mesh == nullptr || mesh->model->patched_holes == 0) return;
    warnings.push_back(
        fmt::format("{}: {} small {} of the mesh closed; if fluid should pass there, set close_holes: false",
                    where, mesh->model->patched_holes, mesh->model->patched_holes == 1 ? "hole" : "holes"));
}

void warn_if_dry(const PlacedSolid& placed, const Layout& layout, const Geometry& built, Warnings& warnings) {
    const Solid& solid = placed.solid;
    const bool is_mesh = std::holds_alternative<Mesh>(solid.shape);
    // Fluid may yet enter by an open face or a mesh's hole, and an empty body may be meant to float.
    const bool may_start_dry =
        is_mesh ? !built.spouts.empty() : solid.floating || std::ranges::count(solid.open, true) > 0;
    if (!solid.container || may_start_dry) return;
    const Body interior = placed.at_start(placed.drawn);
    const auto holds = [&](const FluidParticle& particle) {
        return interior.is_within(0, particle.position);
    };
    const auto is_fed_by = [&](const Aperture& inlet) {
        return interior.is_within(layout.spacing, Vec3(inlet.centre));
    };
    if (std::ranges::any_of(built.fluid, holds) || std::ranges::any_of(layout.inlets, is_fed_by)) return;
    warnings.push_back(
        fmt::format("{}: no fluid starts in this container{}", solid.where,
                    is_mesh ? ". If the mesh draws a vessel's walls, and not the space between them, leave "
                              "out container: true"
                            : ", and it is closed; move the fluid into it, or give a box `open` faces"));
}

void warn_of_overlap(const PlacedSolid& placed, const Layout& layout, const Geometry& built,
                     Warnings& warnings) {
    if (!placed.solid.floating) return;
    const Box extent = placed.drawn.extent();
    for (const PlacedSolid& other : layout.solids) {
        if (&other == &placed) continue;
        for (const Body& drawn : barriers_of(other.solid, layout)) {
            const Body piece = other.at_start(drawn);
            const auto is_in_piece = [&](const WallParticle& wall) {
                return wall.spout_place == no_spout && wall.solid == placed.index &&
                       piece.is_within(0, wall.position);
            };
            if (!overlap(extent, piece.extent()) || std::ranges::none_of(built.walls, is_in_piece)) continue;
            warnings.push_back(
                fmt::format("{}: it starts partly inside '{}', and may stick there; move it clear",
                            placed.solid.where, other.solid.name));
            return;
        }
    }
}

// A probe on the surface reads the fluid beside it, and so does one that misses it by a little.
void warn_of_buried_probes(const PlacedSolid& placed, const Scene& scene, const Layout& layout,
                           Warnings& warnings) {
    if (placed.solid.moves()) return;
    for (const Body& piece : barriers_of(placed.solid, layout)) {
        for (const Probe& probe : scene.probes) {
            const bool is_point = probe.kind > ProbeKind::height && probe.kind < ProbeKind::front;
            if (!is_point || probe.solid ||
                !piece.is_within(-layout.spacing, scene.image_in_domain(probe.vector) - layout.origin))
                continue;
            warnings.push_back(
                fmt::format("{}: '{}' lies over a spacing deep in '{}', and will read little or nothing; "
                            "move it to the surface",
                            probe.where, probe.name, placed.solid.name));
        }
    }
}

}  // namespace

Warnings warnings_of_solids(const Scene& scene, const Layout& layout, const Geometry& built) {
    Warnings warnings;
    for (const Fluid& fluid : scene.fluids) warn_of_holes(fluid.shape, fluid.where, warnings);
    for (const PlacedSolid& placed : layout.solids) {
        warn_of_holes(placed.solid.shape, placed.solid.where, warnings);
        warn_of_thinness(placed, layout, warnings);
        warn_if_dry(placed, layout, built, warnings);
        warn_of_overlap(placed, layout, built, warnings);
        warn_of_buried_probes(placed, scene, layout, warnings);
    }
    return warnings;
}

}  // namespace spume::geometry
