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

void warn_if_dry(const PlacedSolid& placed, const Geometry& built, Warnings& warnings) {
    if (!built.spouts.empty() || !placed.solid.container || !std::holds_alternative<Mesh>(placed.solid.shape))
        return;
    const Body interior = placed.at_start(placed.drawn);
    if (std::ranges::any_of(built.fluid, [&](const FluidParticle& particle) {
            return interior.is_within(0, particle.position);
        }))
        return;
    warnings.push_back(
        fmt::format("{}: no fluid starts in this container. If the mesh draws a vessel's walls, and not the "
                    "space between them, leave out container: true",
                    placed.solid.where));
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

}  // namespace

Warnings warnings_of_solids(const Scene& scene, const Layout& layout, const Geometry& built) {
    Warnings warnings;
    for (const Fluid& fluid : scene.fluids) warn_of_holes(fluid.shape, fluid.where, warnings);
    for (const PlacedSolid& placed : layout.solids) {
        warn_of_holes(placed.solid.shape, placed.solid.where, warnings);
        warn_of_thinness(placed, layout, warnings);
        warn_if_dry(placed, built, warnings);
        warn_of_overlap(placed, layout, built, warnings);
    }
    return warnings;
}

}  // namespace spume::geometry
