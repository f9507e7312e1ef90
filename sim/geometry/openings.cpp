#include "sim/geometry/openings.hpp"

#include <fmt/format.h>

#include "sim/core/error.hpp"
#include "sim/geometry/emitter.h"
#include "sim/geometry/temperature.hpp"
#include "sim/scene/inflow.hpp"

namespace spume::geometry {
namespace {

bool is_clear(const Vec3& point, const Layout& layout) {
    return contains(layout.domain, point) && std::ranges::none_of(layout.barriers, [&](const Body& barrier) {
               return barrier.is_within(layout.just_under(starting_clearance), point);
           });
}

// `inward` is 1 for an inlet, whose direction points at the fluid, and -1 for an outlet.
void cut_through_walls(const Aperture& aperture, double inward, const Scene& scene, const Layout& layout,
                       std::vector<WallParticle>& walls) {
    const double depth = inward * (layout.wall_thickness() + 1.5 * layout.spacing);
    std::erase_if(walls, [&](const WallParticle& wall) {
        if (wall.emitter_place != no_emitter || scene.solids[wall.solid].moves() ||
            !is_in_line(aperture, wall.position, std::min(-depth, 0.0), std::max(-depth, 0.0)))
            return false;
        const double to_fluid = inward * layout.spacing / 2 - way_past(aperture, wall.position);
        return is_clear(wall.position + to_fluid * Vec3(aperture.direction), layout);
    });
}

// Those of the sites that have room for fluid before them.
std::vector<Vec3> with_room(std::vector<Vec3> sites, const Gate& gate, double inward, const Layout& layout) {
    const Vec3 ahead = inward * layout.spacing / 2 * gate.axes()[2];
    const auto is_contained = [&](const Vec3& site) {
        return std::ranges::any_of(layout.interiors,
                                   [&](const Body& interior) { return interior.is_within(0, site + ahead); });
    };
    // A gate that is wider than its container ends at the walls.
    const bool is_in_container = is_contained(gate.center - layout.origin);
    std::erase_if(sites, [&](const Vec3& site) {
        return !is_clear(site + ahead, layout) || (is_in_container && !is_contained(site));
    });
    return sites;
}

std::vector<Vec3> open_sites(const Gate& gate, double inward, const std::string& where,
                             const Layout& layout) {
    std::vector<Vec3> sites = with_room(sites_on(gate, layout), gate, inward, layout);
    if (!sites.empty()) return sites;
    throw Error(ExitCode::bad_input, fmt::format("{}: it lies inside a solid or outside the domain, or faces "
                                                 "into one; move its center to where the fluid "
                                                 "is to {}, and point its direction along the flow",
                                                 where, inward > 0 ? "enter" : "leave"));
}

void check_is_alone(std::size_t index, const std::vector<Vec3>& sites, const Scene& scene,
                    const Layout& layout) {
    const auto check = [&](const Aperture& other, const std::string& where) {
        const auto is_on_it = [&](const Vec3& site) {
            return is_in_line(other, site, -0.4 * layout.spacing, 0.4 * layout.spacing);
        };
        if (std::ranges::none_of(sites, is_on_it)) return;
        throw Error(ExitCode::bad_input, fmt::format("{}: it overlaps {}; move or narrow one of them",
                                                     scene.inlets[index].where, where));
    };
    for (std::size_t earlier = 0; earlier < index; ++earlier)
        check(layout.inlets[earlier], scene.inlets[earlier].where);
    for (std::size_t outlet = 0; outlet < scene.outlets.size(); ++outlet)
        check(layout.outlets[outlet], scene.outlets[outlet].where);
}

void add_emitters(std::size_t index, const Scene& scene, const Layout& layout, Geometry& built) {
    const Inlet& inlet = scene.inlets[index];
    const std::vector<Vec3> sites = open_sites(inlet.gate, 1, inlet.where, layout);
    check_is_alone(index, sites, scene, layout);
    const double area = inlet.gate.area() / static_cast<double>(sites_on(inlet.gate, layout).size());
    const double pitch = scene.particle_volume() / area;
    const Vec3 direction = inlet.gate.axes()[2];
    const auto layers = static_cast<std::uint32_t>(layout.wall_layers + 1);
    Inflow inflow(inlet, area * static_cast<double>(sites.size()));
    Temperatures temperatures(inlet.temperature, inlet.where, layout);
    for (const Vec3& mouth : sites) {
        for (std::uint32_t layer = 0; layer < layers; ++layer) {
            built.walls.push_back(
                {.position = mouth - (layer + 0.5) * pitch * direction,
                 .solid = static_cast<std::uint32_t>(index),
                 .slide = inflow.at(layout.origin + mouth, 0),
                 .temperature = temperatures.at(mouth).value_or(room_temperature),
                 .emitter_place = static_cast<std::uint32_t>(built.emitters.size()) * layers + layer});
        }
        built.emitters.push_back({mouth, pitch, index});
    }
}

}  // namespace

std::vector<Vec3> sites_on(const Gate& gate, const Layout& layout) {
    const glm::ivec2 counts = glm::max(glm::round(gate.size / layout.spacing), 1.0);
    const glm::dvec2 pitch = gate.is_round ? glm::dvec2(layout.spacing) : gate.size / glm::dvec2(counts);
    const glm::dmat3 axes = gate.axes();
    std::vector<Vec3> sites;
    for (int row = 0; row < counts.y; ++row) {
        for (int column = 0; column < counts.x; ++column) {
            const glm::dvec2 place = pitch * (glm::dvec2(column, row) - glm::dvec2(counts - 1) / 2.0);
            if (!gate.is_round || glm::length(place) <= gate.size.x / 2)
                sites.push_back(gate.center - layout.origin + axes * Vec3(place, 0));
        }
    }
    return sites;
}

double open_share(const Gate& inlet, const Layout& layout) {
    constexpr double most_across = 128;
    Layout coarse(static_cast<const Measures&>(layout));
    coarse.spacing = std::max({layout.spacing, inlet.size.x / most_across, inlet.size.y / most_across});
    const std::vector<Vec3> sites = sites_on(inlet, coarse);
    return static_cast<double>(with_room(sites, inlet, 1, layout).size()) / static_cast<double>(sites.size());
}

void add_openings(const Scene& scene, const Layout& layout, Geometry& built) {
    for (std::size_t index = 0; index < scene.outlets.size(); ++index) {
        open_sites(scene.outlets[index].gate, -1, scene.outlets[index].where, layout);
        cut_through_walls(layout.outlets[index], -1, scene, layout, built.walls);
    }
    for (std::size_t index = 0; index < scene.inlets.size(); ++index) {
        cut_through_walls(layout.inlets[index], 1, scene, layout, built.walls);
        add_emitters(index, scene, layout, built);
    }
}

bool is_behind_opening(const Vec3& point, const Layout& layout) {
    const double depth = layout.wall_thickness() + 2 * layout.spacing;
    const double lead = outlet_lead * layout.spacing;
    return std::ranges::any_of(
               layout.inlets,
               [&](const Aperture& inlet) { return is_in_line(inlet, point, -depth, lead); }) ||
           std::ranges::any_of(layout.outlets, [&](const Aperture& outlet) {
               return is_in_line(outlet, point, -lead, layout.wall_thickness());
           });
}

}  // namespace spume::geometry
