#include "sim/geometry/fluid_sites.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <ranges>

#include "sim/core/even_spread.hpp"

namespace spume::geometry {
namespace {

constexpr double negligible_share = 0.02;    // of a cell
constexpr double tolerated_stretch = 0.003;  // of the volume
constexpr int trials = 16384;
constexpr double least_fitted_layers = 4;  // fewer could be stretched by over an eighth

// A box is stretched to fit. Another shape's cells fit any period that it spans, and its height, since it is
// likely to have a floor and a level top. Their other sides then give them the right volume.
Lattice lattice_for(const Shape& shape, const Layout& layout) {
    const Box box = bounds(shape, layout.dimensions);
    Lattice lattice = fit_lattice(box, layout.spacing, layout.dimensions);
    if (std::holds_alternative<Box>(shape)) return lattice;
    const int up = layout.dimensions - 1;
    const bool has_floor = !std::holds_alternative<Sphere>(shape);
    std::vector<int> free_axes;
    double stretch = 1;
    for (int axis = 0; axis <= up; ++axis) {
        const double period = size_of(layout.domain)[axis];
        if (layout.periodic[axis] && size_of(box)[axis] > period - slack * layout.spacing) {
            lattice[axis] = Ruler(-period / 2, period / 2, layout.spacing);
        } else if (axis != up || !has_floor || free_axes.empty() ||
                   lattice[up].count() < least_fitted_layers) {
            free_axes.push_back(axis);
            continue;
        }
        stretch *= lattice[axis].step() / layout.spacing;
    }
    for (const int axis : free_axes) {
        const double step = layout.spacing / std::pow(stretch, 1.0 / static_cast<double>(free_axes.size()));
        const double length = rounded(size_of(box)[axis] / step) * step;
        const double low = box.min[axis] + (axis == up && has_floor ? 0 : (size_of(box)[axis] - length) / 2);
        // With a cell to spare at each end, for one that a wall cuts.
        lattice[axis] = Ruler(low - step, low + length + step, step);
    }
    return lattice;
}

struct CutCell {
    double claim;  // to be filled
    std::size_t row;
    double share;
    Vec3 place;
};

// As many as their shares add up to. They make further rows.
void fill_cut_cells(std::vector<CutCell> cut, const Ranks& ranks, std::vector<std::vector<Vec3>>& rows) {
    constexpr std::size_t in_row = 256;
    std::ranges::stable_sort(cut, {}, [](const CutCell& each) { return std::pair(-each.claim, each.row); });
    double shares = 0;
    for (const CutCell& each : cut) shares += each.share;
    for (std::size_t index = 0; index < std::min(static_cast<std::size_t>(rounded(shares)), cut.size());
         ++index) {
        if (index % in_row == 0) rows.emplace_back();
        if ((rows.size() - 1) % ranks.count() == ranks.own()) rows.back().push_back(cut[index].place);
    }
}

}  // namespace

FluidSites::FluidSites(const PlacedFluid& fluid, const Layout& layout)
    : layout_(&layout),
      start_(fluid.start),
      basin_(fluid.basin),
      body_(fluid.body(layout.dimensions)),
      drawn_(Body(fluid.shape, layout.dimensions).extent()),
      domain_(start_.inverse()(layout.domain)),
      lattice_(lattice_for(fluid.shape, layout)),
      barriers_(bodies_near(layout.barriers, grown(body_.extent(), 3 * layout.spacing))) {
    const double sites = lattice_[0].count() * lattice_[1].count() * lattice_[2].count();
    const double right = volume(fluid.shape, layout.dimensions) / std::pow(layout.spacing, layout.dimensions);
    if (std::holds_alternative<Box>(fluid.shape) && sites > 0 &&
        std::abs(sites / right - 1) > tolerated_stretch)
        exact_count_ = rounded(right);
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

FluidSites::Filling FluidSites::fill(const Ranks& ranks) const {
    Filling filling;
    for (const Zone& zone : zones_) collect(zone, ranks, filling);
    filling.cut_sites = ranks.gathered(std::move(filling.cut_sites));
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
    if (!body_.is_within(layout_->just_under(0), site) || std::ranges::any_of(barriers, crowds_site) ||
        !has(site))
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
        // The cell may reach right through a thin solid.
        const double through =
            barrier->direction_and_distance(opening.place - (way.distance + spacing) * normal, 2 * spacing)
                .distance;
        const double far_side = way.distance + spacing - std::max(through, 0.0);
        opening.share *= 0.5 + way.distance / width + std::max(0.5 - far_side / width, 0.0);
        opening.is_cut = true;
        opening.place +=
            std::max((starting_clearance + negligible_share) * spacing - way.distance, 0.0) * normal;
    }
    return admits(opening.place, zone, barriers) ? opening : Opening{.share = 0};
}

// Spread evenly from 0 to 1 among neighbouring sites, so that the cut cells that are filled are too.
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
        count *= lattice_[axis].cells(window.min[axis], window.max[axis]).count;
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

// A stretched lattice holds too much or too little. So layers share out the right number of sites, and rows
// share out a layer's. Each is as thick as its share, which gives all cells the same volume.
std::vector<Vec3> FluidSites::sites_in_row(double layer, double row, const Box& window) const {
    Vec3 site(0, lattice_[1].centre_of(row), lattice_[2].centre_of(layer));
    Ruler along = lattice_[0];
    double sites = exact_count_;
    for (int axis = layout_->dimensions - 1; axis > 0 && exact_count_ > 0; --axis) {
        const double index = axis == 2 ? layer : row;
        const double before = rounded(sites * index / lattice_[axis].count());
        const double own = rounded(sites * (index + 1) / lattice_[axis].count()) - before;
        if (own == 0) return {};
        site[axis] = drawn_.min[axis] + size_of(drawn_)[axis] * (before + own / 2) / sites;
        sites = own;
        along = Ruler(drawn_.min.x, drawn_.max.x, size_of(drawn_).x / sites);
    }
    const Ruler::Cells cells = along.cells(window.min.x, window.max.x);
    std::vector found(static_cast<std::size_t>(cells.count), site);
    for (double cell = cells.first; Vec3 & each : found) each.x = along.centre_of(cell++);
    return found;
}

void FluidSites::collect(const Zone& zone, const Ranks& ranks, Filling& filling) const {
    const Box window = intersection(grown(zone.window, layout_->spacing / 2), domain_);
    if (count_sites(window) == 0) return;
    const Ruler::Cells rows = lattice_[1].cells(window.min.y, window.max.y);
    const Ruler::Cells layers = lattice_[2].cells(window.min.z, window.max.z);
    const auto rows_in_layer = static_cast<std::size_t>(rows.count);
    std::vector<std::vector<Vec3>> cut_sites(static_cast<std::size_t>(layers.count));
    std::vector<std::vector<CutCell>> partial(cut_sites.size());
    const std::size_t first_row = filling.rows.size();
    filling.rows.resize(first_row + rows_in_layer * cut_sites.size());

    const auto fill_row = [&](std::size_t layer, std::size_t index, const std::vector<Vec3>& sites) {
        const std::vector<const Body*> barriers = barriers_near({sites.front(), sites.back()});
        std::vector<Vec3> whole;
        for (const Vec3& site : sites) {
            const Opening opening = opening_at(start_(site), zone, barriers);
            if (opening.share == 0) continue;
            if (opening.is_cut) cut_sites[layer].push_back(start_(site));
            if (opening.share >= 1) whole.push_back(opening.place);
            if (opening.share < 1)
                partial[layer].push_back(
                    {opening.share - least_share_at(site), index, opening.share, opening.place});
        }
        filling.rows[index].assign(whole.begin(), whole.end());
    };
    tbb::parallel_for(std::size_t{0}, cut_sites.size(), [&](std::size_t layer) {
        for (std::size_t row = 0; row < rows_in_layer; ++row) {
            const std::size_t index = first_row + layer * rows_in_layer + row;
            if (index % ranks.count() != ranks.own()) continue;
            const std::vector<Vec3> sites = sites_in_row(layers.first + static_cast<double>(layer),
                                                         rows.first + static_cast<double>(row), window);
            if (!sites.empty()) fill_row(layer, index, sites);
        }
    });
    std::ranges::copy(std::views::join(cut_sites), std::back_inserter(filling.cut_sites));
    std::vector<CutCell> cut;
    std::ranges::copy(std::views::join(partial), std::back_inserter(cut));
    fill_cut_cells(ranks.gathered(std::move(cut)), ranks, filling.rows);
}

}  // namespace spume::geometry
