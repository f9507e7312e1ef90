// Joins the scene's fluids and gives their particles a velocity, a pressure and a temperature.
#include "sim/geometry/fluid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <ranges>
#include <span>

#include "sim/core/error.hpp"
#include "sim/geometry/fluid_sites.hpp"
#include "sim/geometry/openings.hpp"
#include "sim/geometry/packing.hpp"
#include "sim/geometry/temperature.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume::geometry {
namespace {

// In spacings, between particles of two fluids. Closer than the first, the earlier one goes; that can leave
// a gap one layer wider, across which the fluids still touch.
constexpr double seam_separation = 0.7;
constexpr double touching_distance = seam_separation + 1.1;

// What is left of one entry under `fluids`.
struct Portion {
    FluidSites sites;
    FluidSites::Filling filling;
    const Ranks& ranks;

    // This rank's.
    auto positions() const { return std::views::join(filling.rows); }
    bool is_empty() const { return !ranks.any(positions().begin() != positions().end()); }
};

bool are_near(const Portion& one, const Portion& other, double distance) {
    return overlap(grown(one.sites.body().extent(), distance), other.sites.body().extent()) &&
           !one.is_empty() && !other.is_empty();
}

// The particles of `later` that particles of `earlier` outside it could come within `distance` of.
PointGrid seam_of(const Portion& later, const Portion& earlier, double distance) {
    const Box window = grown(earlier.sites.body().extent(), distance);
    std::vector<Vec3> own;
    for (const Vec3& position : later.positions()) {
        if (contains(window, position) && !later.sites.is_deep(distance, position)) own.push_back(position);
    }
    PointGrid seam(distance);
    for (const Vec3& position : later.ranks.gathered(std::move(own))) seam.add(position);
    return seam;
}

void give_way(Portion& earlier, const Portion& later, const Layout& layout) {
    const double distance = layout.just_under(seam_separation);
    if (!are_near(earlier, later, distance)) return;
    const Body& body = later.sites.body();
    const PointGrid seam = seam_of(later, earlier, distance);
    for (std::vector<Vec3>& row : earlier.filling.rows) {
        std::erase_if(row, [&](const Vec3& position) {
            return body.is_within(distance, position) &&
                   ((body.is_within(layout.just_under(0), position) && later.sites.has(position)) ||
                    seam.any_near(position));
        });
    }
}

// For points a spacing or two apart: whether they face opposite sides of something that fits between them.
bool is_solid_between(const Vec3& one, const Vec3& other, const Layout& layout) {
    const double gap = glm::distance(one, other) + slack * layout.spacing;
    return std::ranges::any_of(layout.barriers, [&](const Body& barrier) {
        if (!barrier.is_within(gap, one)) return false;
        const Proximity from_one = barrier.direction_and_distance(one, gap);
        const Proximity from_other = barrier.direction_and_distance(other, gap);
        return from_one.distance + from_other.distance < gap &&
               glm::dot(from_one.normal, from_other.normal) < -slack;
    });
}

bool touch(const Portion& earlier, const Portion& later, const Layout& layout) {
    const double distance = layout.just_under(touching_distance);
    if (!are_near(earlier, later, distance)) return false;
    const PointGrid seam = seam_of(later, earlier, distance);
    return earlier.ranks.any(std::ranges::any_of(earlier.positions(), [&](const Vec3& position) {
        const auto is_in_sight = [&](std::size_t other) {
            return !is_solid_between(position, seam.points()[other], layout);
        };
        return later.sites.body().is_within(distance, position) && seam.any_near(position, is_in_sight);
    }));
}

std::vector<Portion> fill_portions(const Layout& layout, const Ranks& ranks) {
    std::vector<Portion> portions;
    for (const PlacedFluid& fluid : layout.fluids) {
        const FluidSites sites(fluid, layout);
        FluidSites::Filling filling = sites.fill(ranks);
        for (std::vector<Vec3>& row : filling.rows)
            std::erase_if(row, [&](const Vec3& position) { return is_behind_opening(position, layout); });
        portions.push_back({sites, std::move(filling), ranks});
        for (std::size_t earlier = 0; earlier + 1 < portions.size(); ++earlier) {
            give_way(portions[earlier], portions.back(), layout);
        }
    }
    return portions;
}

// The potential -g.x at the top of the portion's highest cell.
double top_potential(const Portion& portion, const Vec3& gravity) {
    double top = -std::numeric_limits<double>::infinity();
    for (const Vec3& position : portion.positions())
        top = std::max(top, portion.sites.top_potential(position, gravity));
    return portion.ranks.max_of(top);
}

// Portions that touch: a number that they share, and the potential at their top.
using FluidBody = std::pair<std::size_t, double>;

std::vector<FluidBody> bodies_of(const std::vector<Portion>& portions, const Vec3& gravity,
                                 const Layout& layout) {
    std::vector<std::size_t> body_of(portions.size());
    std::iota(body_of.begin(), body_of.end(), 0);
    std::vector<double> top_of_body;
    for (std::size_t later = 0; later < portions.size(); ++later) {
        top_of_body.push_back(top_potential(portions[later], gravity));
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            const std::size_t joined = body_of[earlier];
            if (joined == later || !touch(portions[earlier], portions[later], layout)) continue;
            top_of_body[later] = std::max(top_of_body[later], top_of_body[joined]);
            std::ranges::replace(body_of, joined, later);
        }
    }
    std::vector<FluidBody> bodies(portions.size());
    std::ranges::transform(body_of, bodies.begin(),
                           [&](std::size_t body) { return FluidBody(body, top_of_body[body]); });
    return bodies;
}

// Their ids count along the rows of all ranks.
std::vector<LatticeParticle> packed(const std::vector<Portion>& portions, const Geometry& built) {
    std::vector<LatticeParticle> fluid;
    std::vector<Vec3> cut_sites;
    double next_id = 0;
    for (const Portion& portion : portions) {
        const auto& [rows, own_cut_sites] = portion.filling;
        std::vector<double> lengths(rows.size());
        std::ranges::transform(rows, lengths.begin(),
                               [](const auto& row) { return static_cast<double>(row.size()); });
        built.ranks.sum(lengths);
        for (std::size_t row = 0; row < rows.size(); next_id += lengths[row++]) {
            for (auto id = static_cast<std::uint32_t>(next_id); const Vec3& position : rows[row])
                fluid.push_back({position, portion.sites.cell_volume(), id++});
        }
        std::ranges::copy(own_cut_sites, std::back_inserter(cut_sites));
    }
    pack(fluid, cut_sites, built);
    return fluid;
}

Vec3 checked_velocity(VectorField& field, const Vec3& point, const Fluid& fluid, int dimensions) {
    const Vec3 velocity = field(point);
    if (std::isfinite(velocity.x) && std::isfinite(velocity.y) && std::isfinite(velocity.z)) return velocity;
    throw Error(
        ExitCode::bad_input,
        fmt::format("{}: the velocity is not a finite number at [{:.9g}]; change the formula so that it "
                    "has a value everywhere in the fluid",
                    fluid.where, fmt::join(&point.x, &point.x + dimensions, ", ")));
}

std::string no_particles(const Fluid& fluid, const Portion& portion) {
    return fmt::format(
        "{}: no particle of this fluid is left: {}", fluid.where,
        portion.sites.is_cut_by_domain()
            ? "it lies outside the domain; move it, or enlarge the domain"
            : "it is thinner than the spacing, or solids or later fluids cover it; a solid that "
              "should hold fluid needs `container: true`");
}

}  // namespace

void add_fluid(const Scene& scene, Geometry& built) {
    const Layout& layout = *built.layout;
    const Ranks& ranks = built.ranks;
    std::vector<std::string>& warnings = built.warnings;
    const std::vector<Portion> portions = fill_portions(layout, ranks);
    const std::vector<LatticeParticle> places = packed(portions, built);
    if (!ranks.any(!places.empty()) && !scene.has_inflow())
        throw Error(ExitCode::bad_input, no_particles(scene.fluids.front(), portions.front()));
    if (ranks.are_many()) std::ranges::transform(places, std::back_inserter(built.ids), &LatticeParticle::id);
    const std::vector<FluidBody> bodies = bodies_of(portions, scene.held_gravity(), layout);
    std::map<FluidBody, std::vector<std::span<FluidParticle>>> of_body;
    std::vector<FluidParticle>& particles = built.fluid;
    particles.reserve(places.size());
    for (std::size_t index = 0; index < portions.size(); ++index) {
        const Fluid& fluid = scene.fluids[index];
        const auto own = static_cast<std::size_t>(std::ranges::distance(portions[index].positions()));
        if (portions[index].is_empty()) {
            warnings.push_back(no_particles(fluid, portions[index]));
        } else if (portions[index].sites.is_cut_by_domain()) {
            warnings.push_back(
                fmt::format("{}: the part outside the domain is left out; enlarge the domain", fluid.where));
        }
        const Displacement& start = layout.fluids[index].start;
        VectorField field(fluid.velocity);
        Temperatures temperatures(fluid.temperature, fluid.where, layout);
        for (const LatticeParticle& place : std::span(places).subspan(particles.size(), own)) {
            // Formulas are in the coordinates of the drawing.
            const Vec3 drawn = start.inverse()(place.position);
            const Vec3 velocity = checked_velocity(field, drawn + layout.origin, fluid, scene.dimensions);
            particles.push_back({place.position, start.turn * velocity, 0,
                                 temperatures.at(drawn).value_or(room_temperature),
                                 static_cast<std::uint32_t>(fluid.material)});
        }
        // Every rank takes part in every body.
        std::vector<std::span<FluidParticle>>& parts = of_body[bodies[index]];
        if (own > 0) parts.push_back(std::span(particles).last(own));
    }
    if (scene.held_gravity() == Vec3(0)) return;
    const std::vector<OpenTop> tops = open_tops(particles, -glm::normalize(scene.held_gravity()), layout);
    for (const auto& [body, parts] : of_body) {
        set_still_pressure(parts, body.second, scene, ranks);
        follow_surface(parts, tops, scene, ranks);
    }
}

}  // namespace spume::geometry
