#include "sim/geometry/sealed_parts.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "sim/geometry/free_surface.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume::geometry {
namespace {

// Cells that follow each other in a row. There are about as many runs as the fluid's surface has cells.
struct CellRun {
    int z;
    int y;
    int last;
    int first;

    auto operator<=>(const CellRun&) const = default;
};

// To the last run if it can, which must not lie further on in the same row.
void append(std::vector<CellRun>& runs, const CellRun& run) {
    if (runs.empty() || std::pair(runs.back().z, runs.back().y) != std::pair(run.z, run.y) ||
        run.first < runs.back().first || run.first > runs.back().last + 1)
        return runs.push_back(run);
    runs.back().last = std::max(runs.back().last, run.last);
}

std::vector<CellRun> merged(std::vector<CellRun> runs) {
    std::ranges::sort(runs, {}, [](const CellRun& run) { return std::tuple(run.z, run.y, run.first); });
    std::vector<CellRun> longest;
    for (const CellRun& run : runs) append(longest, run);
    return longest;
}

// Numbers the bodies of fluid from 1, on a grid whose neighbouring cells hold particles that feel each other.
class Parts {
  public:
    Parts(const std::vector<Vec3>& places, const Layout& layout, const Ranks& ranks)
        : layout_(layout),
          cells_(glm::max(glm::floor(2.0 * layout.domain.max / (1.2 * layout.spacing)), 1.0)) {
        for (const Vec3& place : places) append(runs_, cell_of(place));
        runs_ = merged(ranks.gathered(merged(std::move(runs_))));
        labels_.resize(runs_.size());
        for (std::size_t run = 0; run < runs_.size(); ++run) {
            if (labels_[run] == 0) flood(run, ++count_);
        }
    }

    uint count() const { return count_; }
    uint of(const Vec3& place) const { return labels_[first_reaching(cell_of(place))]; }

  private:
    CellRun cell_of(const Vec3& place) const {
        const Vec3 share = (place / glm::max(layout_.domain.max, layout_.spacing / 2) + 1.0) / 2.0;
        const glm::ivec3 cell = glm::clamp(glm::ivec3(share * Vec3(cells_)), glm::ivec3(0), cells_ - 1);
        return {cell.z, cell.y, cell.x, cell.x};
    }

    // The first run that does not end before these cells.
    std::size_t first_reaching(const CellRun& cells) const {
        return std::ranges::lower_bound(runs_, CellRun{cells.z, cells.y, cells.first, -1}) - runs_.begin();
    }

    void flood(std::size_t seed, uint part) {
        labels_[seed] = part;
        for (std::vector front{seed}; !front.empty();) {
            const CellRun own = runs_[front.back()];
            front.pop_back();
            // The rows around it, and then their images along x.
            for (int near = 0; near < (layout_.periodic.x ? 27 : 9); ++near) {
                const glm::ivec3 step(0, own.y + near % 3 - 1, own.z + near / 3 % 3 - 1);
                const glm::ivec3 row = glm::mix(step, (step + cells_) % cells_, layout_.periodic);
                const int shift = ((near / 9 + 1) % 3 - 1) * cells_.x;
                const CellRun beside{row.z, row.y, own.last + 1 + shift, own.first - 1 + shift};
                for (std::size_t run = first_reaching(beside);
                     run < runs_.size() && runs_[run].z == row.z && runs_[run].y == row.y &&
                     runs_[run].first <= beside.last;
                     ++run) {
                    if (std::exchange(labels_[run], part) == 0) front.push_back(run);
                }
            }
        }
    }

    const Layout& layout_;
    glm::ivec3 cells_;
    std::vector<CellRun> runs_;
    std::vector<uint> labels_;  // of each
    uint count_ = 0;
};

// The particles' places, with those beside a thin wall moved away from it, so that its sides are far apart.
std::vector<Vec3> places_apart(const Geometry& built) {
    const Layout& layout = *built.layout;
    const double clearance = 1.5 * layout.spacing;
    std::vector<WallElement> thin;
    PointGrid grid(clearance);
    for (const WallElement& wall : built.walls) {
        if (wall.is_thin && !wall.is_of_inlet) grid.add(thin.emplace_back(layout.at_start(wall)).position);
    }
    std::vector<Vec3> places(built.fluid.size());
    tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t index) {
        const Vec3 start = places[index] = built.fluid[index].position;
        if (thin.empty()) return;
        grid.any_near(start, [&](std::size_t near) {
            const WallElement& wall = thin[near];
            const double height = glm::dot(start - wall.position, wall.normal);
            if (height > 0 &&
                glm::distance(start - height * wall.normal, wall.position) < 0.4 * layout.spacing)
                places[index] +=
                    std::max(clearance - glm::dot(places[index] - wall.position, wall.normal), 0.0) *
                    wall.normal;
            return false;
        });
    });
    return places;
}

}  // namespace

std::vector<InletSet> number_sealed_parts(Geometry& built) {
    const Layout& layout = *built.layout;
    std::vector<FluidParticle>& fluid = built.fluid;
    const std::vector<Vec3> places = places_apart(built);
    const Parts parts(places, layout, built.ranks);
    built.parts = 1;
    if (parts.count() < 2) return {};
    std::vector<std::atomic<bool>> is_open(parts.count() + 1);
    std::vector<InletSet> inlets(is_open.size());
    for (std::size_t index = 0; index < fluid.size(); ++index) {
        const uint part = fluid[index].part = parts.of(places[index]);
        const auto is_near = [&](const Aperture& opening, double from, double to) {
            return is_in_line(opening, fluid[index].position, from * layout.spacing, to * layout.spacing);
        };
        for (const Aperture& outlet : layout.outlets) {
            if (is_near(outlet, -2, 0)) is_open[part] = true;
        }
        for (std::size_t inlet = 0; inlet < layout.inlets.size(); ++inlet) {
            if (is_near(layout.inlets[inlet], 0, 2)) inlets[part].insert(inlet);
        }
    }
    find_air(fluid, layout, is_open);
    std::vector<double> open_on_any(is_open.begin(), is_open.end());
    built.ranks.max(open_on_any);
    std::vector<std::pair<std::size_t, std::size_t>> fed;
    for (std::size_t part = 0; part < inlets.size(); ++part) {
        for (const std::size_t inlet : inlets[part]) fed.emplace_back(part, inlet);
    }
    for (const auto& [part, inlet] : built.ranks.gathered(std::move(fed))) inlets[part].insert(inlet);
    std::vector<uint> numbers(is_open.size());
    std::vector<InletSet> sealed_inlets;
    for (uint part = 1; part < numbers.size(); ++part) {
        if (open_on_any[part] != 0) continue;
        numbers[part] = built.parts++;
        sealed_inlets.push_back(inlets[part]);
    }
    for (FluidParticle& particle : fluid) particle.part = numbers[particle.part];
    return sealed_inlets;
}

}  // namespace spume::geometry
