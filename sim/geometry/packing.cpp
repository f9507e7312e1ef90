#include "sim/geometry/packing.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_invoke.h>

#include "sim/core/kernel.h"
#include "sim/core/periodic.h"
#include "sim/geometry/band.hpp"
#include "sim/geometry/boundary_integral.h"
#include "sim/geometry/lattice_sum.hpp"
#include "sim/geometry/openings.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume::geometry {
namespace {

// In spacings.
constexpr double packed_band = 3.5;
constexpr double support = 3;
constexpr double least_separation = 0.85;
constexpr double list_margin = 0.4;

constexpr int rounds = 30;
constexpr double stiffness = 0.15;  // under half of what is stable
constexpr double swell = 0.01;      // so that the fluid presses into hollows

struct Mover {
    std::size_t point = 0;
    double rest_sum = 0;
    std::vector<std::uint32_t> neighbours;
    std::vector<std::uint32_t> elements;
    // The boundary integrals, as they were when it stood there. The push is in spacings.
    Vec3 measured_at{0};
    double solid_share = 0;
    Vec3 wall_push{0};
    std::vector<real4> planes;  // of the solids beside it, which it stays clear of: normal . x >= w
};

std::vector<char> near_sites(const std::vector<LatticeParticle>& fluid, const std::vector<Vec3>& sites,
                             double distance) {
    PointGrid grid(distance);
    for (const Vec3& site : sites) grid.add(site);
    std::vector<char> is_near(fluid.size());
    tbb::parallel_for(std::size_t{0}, fluid.size(), [&](std::size_t index) {
        is_near[index] = static_cast<char>(grid.any_near(fluid[index].position));
    });
    return is_near;
}

// Particles that are denser than their lattice push the others away. None pulls, so the free surface stays.
class Packing {
  public:
    Packing(const std::vector<LatticeParticle>& fluid, const std::vector<Vec3>& cut_sites,
            const std::vector<WallElement>& walls, const Layout& layout, const Ranks& ranks)
        : layout_(layout), period_(2.0 * Vec3(layout.periodic) * layout.domain.max, 0) {
        std::vector<char> moves;
        std::vector<char> is_felt;
        PointGrid wall_grid((support + list_margin) * layout.spacing);
        tbb::parallel_invoke(
            [&] { moves = near_sites(fluid, cut_sites, layout.just_under(packed_band)); },
            [&] { is_felt = near_sites(fluid, cut_sites, (packed_band + support + 1) * layout.spacing); },
            [&] {
                walls_.reserve(walls.size());
                for (const WallElement& wall : walls)
                    wall_grid.add(walls_.emplace_back(layout.at_start(wall)).position);
            });
        const double rest_sum =
            lattice_sum(layout.dimensions, 1, support, [](double t, double) { return wendland_quintic(t); }) *
            std::pow(layout.spacing, layout.dimensions);
        Partition partition(ranks.count(), layout.domain, layout.dimensions);
        partition.recut(cut_sites);
        const Band::Cuts cuts{partition, period_, (support + 1) * layout.spacing};
        band_ =
            std::make_unique<Band>(fluid, [&](std::size_t index) { return moves[index] != 0; }, cuts, ranks);
        for (const std::size_t point : band_->own())
            movers_.push_back(
                {.point = point, .rest_sum = rest_sum / band_->particle(movers_.size()).cell_volume});
        const Band beside(
            fluid, [&](std::size_t index) { return moves[index] == 0 && is_felt[index] != 0; }, cuts, ranks);
        points_ = band_->points();
        std::ranges::copy(beside.points(), std::back_inserter(points_));
        PointGrid grid((support + list_margin) * layout.spacing);
        for (const Vec3& point : points_) grid.add(point);
        tbb::parallel_for_each(movers_, [&](Mover& mover) {
            list_neighbours(mover, grid, wall_grid);
            list_planes(mover);
        });
    }

    void measure_walls() {
        const double per_face = std::pow(per_spacing_, layout_.dimensions - 1);
        tbb::parallel_for_each(movers_, [&](Mover& mover) {
            mover.measured_at = points_[mover.point];
            mover.solid_share = 0;
            mover.wall_push = Vec3(0);
            for (const std::uint32_t element : mover.elements) {
                const WallElement& wall = walls_[element];
                const Pair pair = pair_at(way_from(wall.position, mover.point));
                const double height = glm::dot(pair.offset, wall.normal);
                const double area = area_in_sight(wall.area * per_face, wall.always_hides() ? 1 : 0, height);
                mover.solid_share += solid_share_term(kernel_, pair, area, height);
                mover.wall_push += wall_weight(kernel_, pair, area) * wall.normal;
            }
        });
    }

    void relax() {
        const auto excess =
            band_->spread(of_each_mover([&](const Mover& mover) { return excess_at(mover); }));
        std::ranges::copy(
            band_->spread(of_each_mover([&](const Mover& mover) { return next_place(mover, excess); })),
            points_.begin());
    }

    // A plane only stands in for a solid, so a particle that has come too near one stays where it was.
    void apply_to(std::vector<LatticeParticle>& fluid) const {
        const std::vector<LatticeParticle> moved =
            band_->returned(of_each_mover([&](const Mover& mover) { return points_[mover.point]; }));
        tbb::parallel_for_each(moved, [&](const LatticeParticle& particle) {
            const Vec3 place = nearest_image(particle.position, period_);
            const auto is_near = [&](const Body& barrier) {
                return barrier.is_within(0.5 * starting_clearance * layout_.spacing, place);
            };
            if (contains(layout_.domain, {place, place}) && !is_behind_opening(place, layout_) &&
                std::ranges::none_of(layout_.barriers, is_near))
                std::ranges::lower_bound(fluid, particle.id, {}, &LatticeParticle::id)->position = place;
        });
    }

  private:
    template <class Find, class Value = std::invoke_result_t<Find, const Mover&>>
    std::vector<Value> of_each_mover(Find find) const {
        std::vector<Value> values(movers_.size());
        tbb::parallel_for(std::size_t{0}, movers_.size(),
                          [&](std::size_t own) { values[own] = find(movers_[own]); });
        return values;
    }

    void list_neighbours(Mover& mover, const PointGrid& grid, const PointGrid& wall_grid) const {
        const std::size_t index = mover.point;
        const Images images =
            images_of({points_[index], points_[index]}, period_, (support + 1) * layout_.spacing);
        const auto list = [&](const PointGrid& points, std::vector<std::uint32_t>& near) {
            // Lists that grew in place would take half as much memory again, and touching it costs most.
            thread_local std::vector<std::uint32_t> found;
            found.clear();
            for (int image = 0; image < image_count(images); ++image) {
                points.any_near(points_[index] + shift_of(images, image, period_), [&](std::size_t other) {
                    found.push_back(static_cast<std::uint32_t>(other));
                    return false;
                });
            }
            near = found;
        };
        list(grid, mover.neighbours);
        list(wall_grid, mover.elements);
        std::vector<std::uint32_t> screens;
        std::ranges::copy_if(mover.elements, std::back_inserter(screens),
                             [&](std::uint32_t element) { return walls_[element].always_hides(); });
        const auto is_hidden = [&](const Vec3& point) {
            return std::ranges::any_of(screens, [&](std::uint32_t screen) {
                return is_behind_element(kernel_, way_from(walls_[screen].position, index),
                                         walls_[screen].normal, -way_from(point, index));
            });
        };
        std::erase_if(mover.neighbours,
                      [&](std::uint32_t other) { return other == index || is_hidden(points_[other]); });
        std::ranges::sort(mover.neighbours);  // movers first, which makes next_place's choice foreseeable
        std::erase_if(mover.elements, [&](std::uint32_t element) {
            return is_hidden(walls_[element].position + 0.1 * layout_.spacing * walls_[element].normal);
        });
    }

    void list_planes(Mover& mover) const {
        const Vec3& point = points_[mover.point];
        const double reach = 1.5 * layout_.spacing;
        for (const Body& barrier : layout_.barriers) {
            if (!contains(grown(barrier.extent(), reach), {point, point})) continue;
            const Proximity way = barrier.direction_and_distance(point, reach);
            if (way.distance >= reach) continue;
            mover.planes.emplace_back(way.normal, glm::dot(way.normal, point) - way.distance +
                                                      starting_clearance * layout_.spacing);
        }
    }

    // In spacings.
    Vec3 way_from(const Vec3& point, std::size_t index) const {
        const Vec3 way = points_[index] - point;
        return per_spacing_ * (is_periodic_ ? nearest_image(way, period_) : way);
    }

    static Pair pair_at(const Vec3& offset) {
        const double square = glm::dot(offset, offset);
        const double left = 1 - std::sqrt(square) * (1 / support);
        return {offset, square,
                (left + std::abs(left)) / 2};  // max() would be a branch, and a third are beyond
    }

    double excess_at(const Mover& mover) const {
        const std::size_t index = mover.point;
        double sum = wendland_shape(0);
        for (const std::uint32_t other : mover.neighbours)
            sum += wendland_quintic(pair_at(way_from(points_[other], index)).closeness);
        const double solid_share =
            mover.solid_share - glm::dot(mover.wall_push, way_from(mover.measured_at, index));
        return std::max(sum / mover.rest_sum + solid_share + swell - 1, 0.0);
    }

    Vec3 next_place(const Mover& mover, const std::vector<double>& excess) const {
        const std::size_t index = mover.point;
        const double scale =
            stiffness * support * support * wendland_gradient_scale(layout_.dimensions, support);
        Vec3 move = stiffness * support * support * 2 * excess[index] * mover.wall_push;
        for (const std::uint32_t other : mover.neighbours) {
            const Pair pair = pair_at(way_from(points_[other], index));
            const double pressure = excess[index] + excess[other < excess.size() ? other : index];
            double push = scale * pressure * wendland_cubic(pair.closeness);
            // The kernel is too smooth to part a close pair.
            if (pair.distance_squared < least_separation * least_separation)
                push += 0.25 * (least_separation / (std::sqrt(pair.distance_squared) + slack) - 1);
            move += push * pair.offset;
        }
        Vec3 place = points_[index] + layout_.spacing * move / std::max(glm::length(move) / 0.2, 1.0);
        for (const real4& plane : mover.planes)
            place += std::max(plane.w - glm::dot(Vec3(plane), place), 0.0) * Vec3(plane);
        return place;
    }

    const Layout& layout_;
    real4 period_;
    bool is_periodic_ = period_ != real4(0);
    double per_spacing_ = 1 / layout_.spacing;
    WallKernel kernel_{wendland_scale(layout_.dimensions, support), 1.0 * layout_.dimensions, 1, support};
    std::vector<WallElement> walls_;  // as they start
    std::unique_ptr<Band> band_;      // that moves
    std::vector<Mover> movers_;       // this rank's
    std::vector<Vec3> points_;        // the band's, and then those that stay
};

}  // namespace

void pack(std::vector<LatticeParticle>& fluid, const std::vector<Vec3>& cut_sites, const Geometry& built) {
    if (cut_sites.empty()) return;
    Packing packing(fluid, cut_sites, built.walls, *built.layout, built.ranks);
    for (int round = 0; round < rounds; ++round) {
        if (round % 5 == 0) packing.measure_walls();
        packing.relax();
    }
    packing.apply_to(fluid);
}

}  // namespace spume::geometry
