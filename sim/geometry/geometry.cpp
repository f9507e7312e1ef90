#include "sim/geometry/geometry.hpp"

#include <fmt/format.h>

#include <ranges>

#include "sim/core/error.hpp"
#include "sim/geometry/fluid.hpp"
#include "sim/geometry/free_surface.hpp"
#include "sim/geometry/joined_wall.hpp"
#include "sim/geometry/layout.hpp"
#include "sim/geometry/openings.hpp"
#include "sim/geometry/sealed_parts.hpp"
#include "sim/geometry/walls.hpp"
#include "sim/geometry/warnings.hpp"
#include "sim/scene/inflow.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/scene/trajectory.hpp"

namespace spume {

namespace {

// Under gravity, fluid falls out of the part of an outlet that is above its level.
bool lets_air_in(const Scene& scene) {
    return glm::length(scene.held_gravity()) > 0 && density_of_air(scene) != scene.densest().density &&
           std::ranges::any_of(scene.outlets, [&](const Outlet& outlet) {
               return !outlet.level ||
                      outlet.levels.low < outlet.gate.bounds().max[scene.up_axis()] - scene.spacing / 2;
           });
}

// Whether the pumps among these draw off what the others pour.
bool are_balanced(const geometry::InletSet& inlets, const Scene& scene, const Geometry& built) {
    constexpr int looks = 64;
    const std::vector<double> areas = open_areas(scene, built);
    std::vector<Inflow> inflows;
    inflows.reserve(areas.size());
    for (const Inlet& inlet : scene.inlets) inflows.emplace_back(inlet, areas[inflows.size()]);
    for (int look = 0; look <= looks; ++look) {
        double net = 0;
        double gross = 0;
        for (const EmitterSite& site : built.emitters) {
            if (!inlets.contains(site.opening)) continue;
            const Vec3 velocity =
                inflows[site.opening].at(built.origin + site.mouth, scene.time.end * look / looks);
            const double flow = glm::dot(velocity, scene.inlets[site.opening].gate.axes()[2]) / site.pitch;
            net += flow;
            gross += std::abs(flow);
        }
        if (std::abs(net) > 1e-3 * gross) return false;
    }
    return std::ranges::any_of(inlets, [&](std::size_t inlet) { return scene.inlets[inlet].draws; });
}

void check_sealed_inlets(const geometry::InletSet& inlets, const Scene& scene, const Geometry& built) {
    if (inlets.empty() || are_balanced(inlets, scene, built)) return;
    throw Error(ExitCode::bad_input,
                fmt::format("{}: the fluid fills its space, so nothing can enter or leave; add an outlet, or "
                            "a pump that matches the inflow, or leave it some air",
                            scene.inlets[*inlets.begin()].where));
}

// Fluid that fills its space starts at the pressure of its outlet.
void join_to_outlets(const Scene& scene, Geometry& built) {
    if (scene.outlets.empty()) {
        const auto is_gas = [&](const FluidParticle& each) {
            return softness_of(scene.materials[each.material], scene) > 1;
        };
        if (density_of_air(scene) > 0 && built.has_particle(is_gas)) return;
        const auto all = std::views::iota(std::size_t{0}, scene.inlets.size());
        return check_sealed_inlets({all.begin(), all.end()}, scene, built);
    }
    const Outlet& outlet = scene.outlets.front();
    const FluidParticle nearest =
        built
            .least_particle([&](const FluidParticle& particle) {
                return glm::distance(built.origin + particle.position, outlet.gate.center);
            })
            .value_or(FluidParticle{});
    const double depth =
        outlet.level
            ? std::max(function_of(*outlet.level)(0) - (built.origin + nearest.position)[scene.up_axis()],
                       0.0)
            : 0;
    const double weight =
        -scene.materials[nearest.material].density * scene.held_gravity()[scene.up_axis()] * depth;
    const double pressure = function_of(outlet.pressure)(0);
    for (FluidParticle& particle : built.fluid) particle.pressure += pressure + weight - nearest.pressure;
}

}  // namespace

Box Geometry::fluid_extent() const {
    Box box = no_box;
    for (const FluidParticle& particle : fluid) box = united(box, {particle.position, particle.position});
    for (const Box& other : ranks.gathered(std::vector{box})) box = united(box, other);
    return box;
}

bool Geometry::has_particle(const std::function<bool(const FluidParticle&)>& holds) const {
    return ranks.any(std::ranges::any_of(fluid, holds));
}

std::optional<FluidParticle> Geometry::least_particle(
    const std::function<double(const FluidParticle&)>& measure) const {
    struct Found {
        double measure = HUGE_VAL;
        std::uint32_t id = 0;
        FluidParticle particle{};
    } least;
    for (std::size_t index = 0; index < fluid.size(); ++index) {
        if (const double value = measure(fluid[index]); value < least.measure)
            least = {value, id_of(index), fluid[index]};
    }
    least = std::ranges::min(ranks.gathered(std::vector{least}), {},
                             [](const Found& each) { return std::pair(each.measure, each.id); });
    return least.measure < HUGE_VAL ? std::optional(least.particle) : std::nullopt;
}

std::vector<double> open_areas(const Scene& scene, const Geometry& geometry) {
    std::vector<double> areas(scene.inlets.size());
    for (const EmitterSite& site : geometry.emitters)
        areas[site.opening] += scene.particle_volume() / site.pitch;
    return areas;
}

Geometry build_solids(const Scene& scene) {
    const auto laid_out = std::make_shared<geometry::Layout>(scene);
    laid_out->cut_joined_walls();
    const geometry::Layout& layout = *laid_out;
    Geometry built;
    built.layout = laid_out;
    built.origin = layout.origin;
    built.walls = geometry::make_walls(scene, layout);
    built.poses = planned_poses(scene, 0);
    for (const geometry::PlacedSolid& placed : layout.solids) {
        if (placed.space) {
            layout.joined[*placed.space].wall->append_to(built.barriers, placed.index);
            continue;
        }
        for (const geometry::Body& piece : placed.pieces) piece.append_to(built.barriers, placed.index);
    }
    std::vector<bool> is_thin(scene.solids.size());
    for (const WallElement& wall : built.walls) {
        if (wall.is_thin && !wall.is_of_inlet) is_thin[wall.solid] = true;
    }
    // What is carved may be thin where it is not yet laid.
    const bool is_ground_partial =
        geometry::has_tiled_ground(scene) && !geometry::GroundTiles(scene).is_whole();
    for (std::size_t index = 0; is_ground_partial && index < is_thin.size(); ++index) {
        if (geometry::is_tiled(scene.solids[index]) && !scene.solids[index].sketch.without.empty())
            is_thin[index] = true;
    }
    for (Barrier& piece : built.barriers.pieces)
        piece.has_thin_part = is_thin[static_cast<std::size_t>(piece.body)] ? 1 : 0;
    return built;
}

Geometry build_geometry(const Scene& scene, const Ranks& ranks) {
    Geometry built = build_solids(scene);
    built.ranks = ranks;
    const geometry::Layout& layout = *built.layout;
    geometry::add_openings(scene, layout, built);
    geometry::add_fluid(scene, built);
    built.has_free_surface = built.particles() == 0 ||
                             ranks.any(geometry::has_free_surface(built.fluid, layout)) || lets_air_in(scene);
    if (!built.has_free_surface) join_to_outlets(scene, built);
    for (const geometry::InletSet& inlets : geometry::number_sealed_parts(scene, built)) {
        // A gate may open before the flow starts.
        if (!scene.has_moving_solids()) check_sealed_inlets(inlets, scene, built);
    }
    for (std::size_t inlet = 0; inlet < scene.inlets.size(); ++inlet)
        built.ways_to_air.push_back(scene.inlets[inlet].jumps.empty() ? 0
                                                                      : geometry::way_to_air(inlet, built));
    std::ranges::copy(geometry::warnings_of_solids(scene, layout, built), std::back_inserter(built.warnings));
    return built;
}

void take_fluid_from(const Frame& frame, const Scene& scene, Geometry& geometry) {
    geometry.time = frame.time;
    geometry.ids = frame.id;
    geometry.arrays = frame.arrays;
    const std::span<const double> temperature = frame.array("temperature");
    geometry.fluid.resize(frame.id.size());
    for (std::size_t i = 0; i < geometry.fluid.size(); ++i) {
        geometry.fluid[i] = {frame.position[i] - geometry.origin, frame.velocity[i], frame.pressure[i],
                             temperature.empty() ? room_temperature : temperature[i], frame.material[i]};
    }
    if (geometry.layout) geometry::number_sealed_parts(scene, geometry);
}

}  // namespace spume
