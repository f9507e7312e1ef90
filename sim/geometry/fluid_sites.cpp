#include "sim/geometry/fluid_sites.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <ranges>

#include "sim/core/even_spread.hpp"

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

FluidSites::FluidSites(const PlacedFluid& fluid, const Layout& layout)
    : layout_(&layout),
      start_(fluid.start),
      body_(fluid.body(layout.dimensions)),
      drawn_(Body(fluid.shape, layout.dimensions).extent()),
      domain_(start_.inverse()(layout.domain)),
      lattice_(fit_lattice(lattice_box(fluid.shape, layout), layout.spacing, layout.dimensions)),
      barriers_(bodies_near(layout.barriers, grown(body_.extent(), 3 * layout.spacing))) {
    choose_zones();
}

Vec3 FluidSites::nearest_site(const Vec3& drawn) const {
    return {lattice_[0].nearest_centre(drawn.x), lattice_[1].nearest_centre(drawn.y),
            lattice_[2].nearest_centre(drawn.z)};
}

double FluidSites::top_potential(const Vec3& position, const Vec3& gravity) const {
    return -glm::dot(gravity, start_(nearest_site(start_.inverse()(position)))) +
           glm::dot(glm::abs(glm::conjugate(start_.turn) * gravity), cell_size()) / 2;
}

FluidSites::Filling FluidSites::fill() const {
    Filling filling;
    for (const Zone& zone : zones_) collect(zone, filling);
    return filling;
}

double FluidSites::estimate(const std::vector<Body>& later) const {
    double count = 0;
    for (const Zone& zone : zones_) count += estimate_in(zone, later, trials);
    return count;
}

bool FluidSites::is_cut_by_domain() const {
    return std::ranges::any_of(zones_, [&](const Zone& zone) {
        return count_sites(intersection(zone.window, domain_)) < count_sites(zone.window);
    });
}

// Fluid that is partly in containers is confined to them.
void FluidSites::choose_zones() {
    for (const Body* interior : bodies_near(layout_->interiors, body_.extent())) {
        const Box window = intersection(drawn_, start_.inverse()(interior->extent()));
        if (!is_empty(window)) zones_.push_back({interior, window});
    }
    if (std::ranges::none_of(zones_, [&](const Zone& zone) { return estimate_in(zone, {}, 1) > 0; }))
        zones_ = {Zone{nullptr, drawn_}};
}

bool FluidSites::admits(const Vec3& site, const Zone& zone, const std::vector<const Body*>& barriers) const {
    const auto crowds_site = [&](const Body* barrier) {
        return barrier->is_within(layout_->just_under(starting_clearance), site);
    };
    if (!body_.is_within(layout_->just_under(0), site) || std::ranges::any_of(barriers, crowds_site))
        return false;
    if (zone.interior == nullptr) return true;
    // Where containers overlap or touch, a site belongs to the first.
    const auto holds_site = [&](const Zone& one) {
        return one.interior->is_within(0.02 * layout_->spacing, site);
    };
    return std::to_address(std::ranges::find_if(zones_, holds_site)) == &zone;
}

FluidSites::Opening FluidSites::opening_at(const Vec3& site, const Zone& zone,
                                           const std::vector<const Body*>& barriers) const {
    const double spacing = layout_->spacing;
    Opening opening{.place = site};
    for (const Body* barrier : barriers) {
        if (!contains(grown(barrier->extent(), spacing), {site, site})) continue;
        const Proximity way = barrier->direction_and_distance(opening.place, spacing);
        const Vec3 normal = way.normal;
        const Vec3 in_lattice = glm::conjugate(start_.turn) * normal;
        const double width = glm::dot(in_lattice * in_lattice, cell_size());
        if (way.distance >= (0.5 - negligible_share) * width) continue;
        if (way.distance <= (negligible_share - 0.5) * width) return {.share = 0};
        // A thin solid's wall particles take more room than it does, which leaves none to share.
        if (!barrier->is_within(0, opening.place - (way.distance + 0.7 * spacing) * normal)) continue;
        opening.share *= 0.5 + way.distance / width;
        opening.place +=
            std::max((starting_clearance + negligible_share) * spacing - way.distance, 0.0) * normal;
    }
    return admits(opening.place, zone, barriers) ? opening : Opening{.share = 0};
}

// Spread evenly from 0 to 1 among neighbouring sites, so that as many cut cells are filled as their shares
// add up to.
double FluidSites::least_share_at(const Vec3& site) const {
    const Vec3 cells = glm::round((site - nearest_site(drawn_.min + cell_size() / 4.0)) / cell_size());
    return evenly_spread(cells);
}

std::vector<const Body*> FluidSites::barriers_near(const Box& box) const {
    return bodies_near(barriers_, grown(start_(box), layout_->spacing));
}

double FluidSites::count_sites(const Box& window) const {
    double count = 1;
    for (int axis = 0; axis < 3; ++axis)
        count *= lattice_[axis].cell_count(window.min[axis], window.max[axis]);
    return count;
}

double FluidSites::estimate_in(const Zone& zone, const std::vector<Body>& later, int enough) const {
    const Box window = intersection(zone.window, domain_);
    const double sites = count_sites(window);
    if (sites == 0) return 0;
    const std::vector<const Body*> barriers = barriers_near(window);
    // The last in the list is the next in the scene, and so the likeliest to cover this one.
    const std::vector<const Body*> covering = bodies_near(later | std::views::reverse, body_.extent());
    const int tries = static_cast<int>(std::min<double>(8 * sites, trials));
    int admitted = 0;
    for (int trial = 0; trial < tries && admitted < enough; ++trial) {
        const Vec3 site = start_(nearest_site(window.min + evenly_spread(trial) * size_of(window)));
        const auto covers_site = [&](const Body* fluid) { return fluid->is_within(0, site); };
        if (std::ranges::none_of(covering, covers_site) && admits(site, zone, barriers)) ++admitted;
    }
    return sites * admitted / tries;
}

void FluidSites::collect(const Zone& zone, Filling& filling) const {
    const Box window = intersection(grown(zone.window, layout_->spacing / 2), domain_);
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
                const Opening opening = opening_at(start_(site), zone, barriers);
                if (opening.share == 0) continue;
                if (opening.share < 1) found[layer].cut_sites.push_back(start_(site));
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
