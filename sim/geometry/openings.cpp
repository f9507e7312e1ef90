#include "sim/geometry/openings.hpp"

#include <fmt/format.h>

#include "sim/core/error.hpp"
#include "sim/geometry/boundary_integral.h"
#include "sim/geometry/emitter.h"
#include "sim/geometry/temperature.hpp"
#include "sim/scene/material_laws.hpp"

namespace spume::geometry {
namespace {

bool is_clear(const Vec3& point, const Layout& layout) {
    return contains(layout.domain, point) && std::ranges::none_of(layout.barriers, [&](const Body& barrier) {
               return barrier.is_within(layout.just_under(starting_clearance), point);
           });
}

// Spacings. An inlet that is further than this from a wall stands free.
constexpr double inlet_depth = 0.75;

glm::ivec2 site_counts(const Gate& gate, const Layout& layout) {
    return glm::max(glm::round(gate.size / layout.spacing), 1.0);
}

glm::dvec2 site_pitch(const Gate& gate, const Layout& layout) {
    return gate.is_round ? glm::dvec2(layout.spacing) : gate.size / glm::dvec2(site_counts(gate, layout));
}

// The site whose cell is in line with a point, as far from the gate's plane as that is.
Vec3 nearest_site_on(const Gate& gate, const Vec3& point, const Layout& layout) {
    const Vec3 local = (point + layout.origin - gate.center) * gate.axes();
    const glm::dvec2 pitch = site_pitch(gate, layout);
    const glm::dvec2 middle = glm::dvec2(site_counts(gate, layout) - 1) / 2.0;
    const glm::dvec2 place =
        pitch * (glm::round(glm::dvec2(local) / glm::max(pitch, slack * layout.spacing) + middle) - middle);
    return gate.center - layout.origin + gate.axes() * Vec3(place, local.z);
}

// `inward` is 1 for an inlet, whose direction points at the fluid, and -1 for an outlet.
// Those of the sites that have room for fluid before them.
std::vector<Vec3> with_room(std::vector<Vec3> sites, const Opening& opening, double inward,
                            const Layout& layout) {
    const Vec3 ahead = inward * layout.spacing / 2 * opening.gate.axes()[2];
    const auto before = [&](const Vec3& site) { return layout.at_start(site + ahead, opening); };
    const auto is_contained = [&](const Vec3& site) {
        return std::ranges::any_of(layout.interiors,
                                   [&](const Body& interior) { return interior.is_within(0, before(site)); });
    };
    // A gate that is wider than its container ends at the walls.
    const bool is_in_container = is_contained(opening.gate.center - layout.origin);
    std::erase_if(sites, [&](const Vec3& site) {
        return !is_clear(before(site), layout) || (is_in_container && !is_contained(site));
    });
    return sites;
}

std::vector<Vec3> open_sites(const Opening& opening, double inward, const Layout& layout) {
    std::vector<Vec3> sites = with_room(sites_on(opening.gate, layout), opening, inward, layout);
    if (!sites.empty()) return sites;
    throw Error(ExitCode::bad_input,
                fmt::format("{}: it lies inside a solid or outside the domain, or faces "
                            "into one; move its center to where the fluid "
                            "is to {}, and point its direction {}",
                            opening.where, inward > 0 ? "enter" : "leave",
                            inward > 0 ? "into the scene, even for a pump" : "along the flow"));
}

// An opening cuts the fixed solids, or else the one that it moves with.
bool cuts(const Opening& opening, const PlacedSolid& placed) {
    return opening.carrier ? *opening.carrier == placed.index : !placed.solid.moves();
}

void check_is_alone(std::size_t index, const std::vector<Vec3>& sites, const Scene& scene,
                    const Layout& layout) {
    const auto check = [&](const Aperture& other, const std::string& where) {
        const auto is_on_it = [&](const Vec3& site) {
            return is_in_line(other, layout.at_start(site, scene.inlets[index]), -0.4 * layout.spacing,
                              0.4 * layout.spacing);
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
    const std::vector<Vec3> sites = open_sites(inlet, 1, layout);
    check_is_alone(index, sites, scene, layout);
    const double area = inlet.gate.area() / static_cast<double>(sites_on(inlet.gate, layout).size());
    const double pitch = scene.particle_volume() / area;
    const Vec3 direction = inlet.gate.axes()[2];
    const glm::dvec2 cell = site_pitch(inlet.gate, layout);
    const glm::ivec2 parts(1 / element_size, layout.dimensions == 3 ? 1 / element_size : 1);
    Temperatures temperatures(inlet.temperature, inlet.where, layout);
    for (const Vec3& mouth : sites) {
        const bool stands_free = std::ranges::none_of(layout.barriers, [&](const Body& barrier) {
            return barrier.is_within(
                0, layout.at_start(mouth - inlet_depth * layout.spacing * direction, inlet));
        });
        for (int part = 0; part < parts.x * parts.y; ++part) {
            const glm::dvec2 place =
                cell * ((glm::dvec2(part % parts.x, part / parts.x) + 0.5) / glm::dvec2(parts) - 0.5);
            WallElement piston{.position = mouth + inlet.gate.axes() * Vec3(place, 0),
                               .normal = direction,
                               .area = area / (parts.x * parts.y),
                               .solid = static_cast<std::uint32_t>(inlet.carrier.value_or(0)),
                               .emitter = static_cast<std::uint32_t>(built.emitters.size()),
                               .is_thin = true,
                               .is_of_inlet = true,
                               .is_grounded = !inlet.carrier};
            built.walls.push_back(piston);
            if (!stands_free) continue;
            // Fluid may come to stand behind it.
            WallElement& back = built.walls.emplace_back(piston);
            back.position -= 0.5 * pitch * direction;
            back.normal = -direction;
            back.emitter = no_emitter;
        }
        built.emitters.push_back(
            {mouth, pitch, cell, index, temperatures.at(mouth).value_or(room_temperature)});
    }
}

}  // namespace

std::vector<Vec3> sites_on(const Gate& gate, const Layout& layout) {
    const glm::ivec2 counts = site_counts(gate, layout);
    const glm::dvec2 pitch = site_pitch(gate, layout);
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

double open_share(const Inlet& inlet, const Layout& layout) {
    constexpr double most_across = 128;
    Layout coarse(static_cast<const Measures&>(layout));
    coarse.spacing =
        std::max({layout.spacing, inlet.gate.size.x / most_across, inlet.gate.size.y / most_across});
    const std::vector<Vec3> sites = sites_on(inlet.gate, coarse);
    return static_cast<double>(with_room(sites, inlet, 1, layout).size()) / static_cast<double>(sites.size());
}

void add_openings(const Scene& scene, const Layout& layout, Geometry& built) {
    for (std::size_t index = 0; index < scene.outlets.size(); ++index) {
        const Outlet& outlet = scene.outlets[index];
        for (const Vec3& mouth : open_sites(outlet, -1, layout)) {
            if (lets_fluid_in(outlet, scene))
                built.reservoirs.push_back({mouth, layout.spacing, site_pitch(outlet.gate, layout), index});
        }
    }
    for (std::size_t index = 0; index < scene.inlets.size(); ++index)
        add_emitters(index, scene, layout, built);
}

bool is_near_opening(const Box& box, const PlacedSolid& placed, const Scene& scene, const Layout& layout) {
    const Box around =
        grown({box.min + layout.origin, box.max + layout.origin}, layout.wall_thickness() + layout.spacing);
    const auto is_near = [&](const Opening& opening) {
        return cuts(opening, placed) && overlap(around, opening.gate.bounds());
    };
    return std::ranges::any_of(scene.inlets, is_near) || std::ranges::any_of(scene.outlets, is_near);
}

bool is_in_opening(const Vec3& point, const Vec3& normal, const PlacedSolid& placed, const Scene& scene,
                   const Layout& layout) {
    const double margin = starting_clearance * layout.spacing;
    const auto is_in_inlet = [&](const Inlet& inlet) {
        return cuts(inlet, placed) && glm::dot(normal, inlet.gate.axes()[2]) > 0.5 &&
               is_in_line(aperture_of(inlet.gate, layout.origin), nearest_site_on(inlet.gate, point, layout),
                          -inlet_depth * layout.spacing, margin);
    };
    const auto is_in_outlet = [&](const Outlet& outlet) {
        return cuts(outlet, placed) && glm::dot(normal, outlet.gate.axes()[2]) < -0.5 &&
               is_in_line(aperture_of(outlet.gate, layout.origin), point, -margin, layout.wall_thickness());
    };
    return std::ranges::any_of(scene.inlets, is_in_inlet) || std::ranges::any_of(scene.outlets, is_in_outlet);
}

bool is_behind_opening(const Vec3& point, const Layout& layout) {
    const double depth = (inlet_depth + 0.25) * layout.spacing;
    const double lead = outlet_lead * layout.spacing;
    return std::ranges::any_of(
               layout.inlets,
               [&](const Aperture& inlet) { return is_in_line(inlet, point, -depth, lead); }) ||
           std::ranges::any_of(layout.outlets, [&](const Aperture& outlet) {
               return is_in_line(outlet, point, -lead, layout.wall_thickness());
           });
}

}  // namespace spume::geometry
