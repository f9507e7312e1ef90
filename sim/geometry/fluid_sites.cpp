#include "sim/geometry/fluid_sites.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "sim/even_spread.hpp"

namespace spume::geometry {
namespace {

constexpr double negligible_share = 0.02;  // of a cell
constexpr int trials = 16384;

// A box is stretched to fit. Other shapes get exact cubes, so that their volume comes out right: centred on
// the shape but, unless it is a sphere, resting on its lowest point, where a floor is likely to be.
Box lattice_box(const Shape& shape, const Layout& layout) {
    Box box = bounds(shape, layout.dimensions);
    if (std::holds_alternative<Box>(shape)) return box;
    for (int axis = 0; axis < layout.dimensions; ++axis) {
        const double size = size_of(box)[axis];
        const double cubes = rounded(size / layout.spacing) * layout.spacing;
        const bool rests = axis == layout.dimensions - 1 && !std::holds_alternative<Sphere>(shape);
        if (!rests) box.min[axis] += (size - cubes) / 2;
        box.max[axis] = box.min[axis] + cubes;
    }
    return box;
}

}  // namespace

FluidSites::FluidSites(const Shape& shape, const Layout& layout)
    : layout_(&layout),
      body_(shape, layout.dimensions),
      lattice_(fit_lattice(lattice_box(shape, layout), layout.spacing, layout.dimensions)),
      zones_(choose_zones()) {}

Vec3 FluidSites::nearest_site(const Vec3& point) const {
    return {lattice_[0].nearest_centre(point.x), lattice_[1].nearest_centre(point.y),
            lattice_[2].nearest_centre(point.z)};
}

FluidSites::Filling FluidSites::fill() const {
    Filling filling;
    for (const Zone& zone : zones_) collect(zone, filling);
    return filling;
}

double FluidSites::estimate(const std::vector<Body>& later) const {
    double count = 0;
    for (const Zone& zone : zones_) count += estimate_in(zone, later);
    return count;
}

bool FluidSites::is_cut_by_domain() const {
    return std::ranges::any_of(zones_, [&](const Zone& zone) {
        return count_sites(intersection(zone.window, layout_->domain)) < count_sites(zone.window);
    });
}

// Fluid that is partly in containers is confined to them.
std::vector<FluidSites::Zone> FluidSites::choose_zones() const {
    std::vector<Zone> contained;
    contained.reserve(layout_->interiors.size());
    for (const Body& interior : layout_->interiors) {
        contained.push_back({&interior, intersection(body_.extent(), interior.extent())});
    }
    const auto holds_fluid = [&](const Zone& zone) { return estimate_in(zone, {}) > 0; };
    if (std::ranges::any_of(contained, holds_fluid)) return contained;
    return {Zone{nullptr, body_.extent()}};
}

bool FluidSites::admits(const Vec3& site, const Zone& zone, const std::vector<const Body*>& barriers) const {
    const auto holds_site = [&](const Body& body) { return body.is_within(layout_->just_under(0), site); };
    const auto crowds_site = [&](const Body* barrier) {
        return barrier->is_within(layout_->just_under(starting_clearance), site);
    };
    if (!holds_site(body_) || std::ranges::any_of(barriers, crowds_site)) return false;
    if (zone.interior == nullptr) return true;
    // Where containers overlap, a site belongs to the first.
    return std::to_address(std::ranges::find_if(layout_->interiors, holds_site)) == zone.interior;
}

FluidSites::Opening FluidSites::opening_at(const Vec3& site, const Zone& zone,
                                           const std::vector<const Body*>& barriers) const {
    const double spacing = layout_->spacing;
    Opening opening{.place = site};
    for (const Body* barrier : barriers) {
        if (!contains(grown(barrier->extent(), spacing), {site, site})) continue;
        const real4 way = barrier->direction_and_distance(opening.place, spacing);
        const Vec3 normal(way);
        const double width = glm::dot(normal * normal, cell_size());
        if (way.w >= (0.5 - negligible_share) * width) continue;
        if (way.w <= (negligible_share - 0.5) * width) return {.share = 0};
        // A thin solid's wall particles take more room than it does, which leaves none to share.
        if (!barrier->is_within(0, opening.place - (way.w + 0.7 * spacing) * normal)) continue;
        opening.share *= 0.5 + way.w / width;
        opening.place += std::max((starting_clearance + negligible_share) * spacing - way.w, 0.0) * normal;
    }
    return admits(opening.place, zone, barriers) ? opening : Opening{.share = 0};
}

// Spread evenly from 0 to 1 among neighbouring sites, so that as many cut cells are filled as their shares
// add up to.
double FluidSites::least_share_at(const Vec3& site) const {
    const Vec3 cells =
        glm::round((site - nearest_site(body_.extent().min + cell_size() / 4.0)) / cell_size());
    return evenly_spread(cells);
}

std::vector<const Body*> FluidSites::barriers_near(const Box& box) const {
    const Box surroundings = grown(box, layout_->spacing);
    std::vector<const Body*> near;
    for (const Body& barrier : layout_->barriers) {
        if (overlap(barrier.extent(), surroundings)) near.push_back(&barrier);
    }
    return near;
}

double FluidSites::count_sites(const Box& window) const {
    double count = 1;
    for (int axis = 0; axis < 3; ++axis)
        count *= lattice_[axis].cell_count(window.min[axis], window.max[axis]);
    return count;
}

double FluidSites::estimate_in(const Zone& zone, const std::vector<Body>& later) const {
    const Box window = intersection(zone.window, layout_->domain);
    const double sites = count_sites(window);
    if (sites == 0) return 0;
    const std::vector<const Body*> barriers = barriers_near(window);
    int admitted = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Vec3 site = nearest_site(window.min + evenly_spread(trial) * size_of(window));
        const auto covers_site = [&](const Body& fluid) { return fluid.is_within(0, site); };
        if (admits(site, zone, barriers) && std::ranges::none_of(later, covers_site)) ++admitted;
    }
    return sites * admitted / trials;
}

void FluidSites::collect(const Zone& zone, Filling& filling) const {
    const Box window = intersection(grown(zone.window, layout_->spacing / 2), layout_->domain);
    if (count_sites(window) == 0) return;
    const auto cells_along = [&](int axis) {
        return lattice_[axis].cells(window.min[axis], window.max[axis]);
    };
    const std::vector<Cell> row = cells_along(0);
    const std::vector<Cell> rows = cells_along(1);
    const std::vector<Cell> layers = cells_along(2);
    std::vector<Filling> found(layers.size());
    tbb::parallel_for(std::size_t{0}, layers.size(), [&](std::size_t layer) {
        const double z = layers[layer].centre;
        for (const Cell& y : rows) {
            const std::vector<const Body*> barriers =
                barriers_near({{window.min.x, y.centre, z}, {window.max.x, y.centre, z}});
            for (const Cell& x : row) {
                const Vec3 site{x.centre, y.centre, z};
                const Opening opening = opening_at(site, zone, barriers);
                if (opening.share == 0) continue;
                if (opening.share < 1) found[layer].cut_sites.push_back(site);
                if (opening.share == 1 || opening.share > least_share_at(site))
                    found[layer].positions.push_back(opening.place);
            }
        }
    });
    for (const Filling& layer : found) {
        std::ranges::copy(layer.positions, std::back_inserter(filling.positions));
        std::ranges::copy(layer.cut_sites, std::back_inserter(filling.cut_sites));
    }
}

}  // namespace spume::geometry
