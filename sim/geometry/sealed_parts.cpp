#include "sim/geometry/sealed_parts.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "sim/geometry/free_surface.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/boxes.hpp"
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

// What one part of the fluid holds and touches.
struct Contents {
    Box bounds = no_box;
    bool has_gas = false;
    bool has_outlet = false;
    InletSet inlets;

    // A solid that moves, and reaches out of it, may change its volume. So may an inlet, under a gas. Gives
    // the box that it then stays in.
    Box squeezed(const Scene& scene) const {
        const Box around = grown(bounds, scene.spacing);
        Box box = has_gas && !inlets.empty() ? around : no_box;
        for (const Solid& solid : scene.solids) {
            if (solid.moves() && !solid.container && overlap(around, swept_bounds(solid, scene)) &&
                !contains(around, spume::bounds(solid.shape, scene.dimensions)))
                box = united(box, united(around, swept_bounds(solid, scene)));
        }
        return box;
    }
};

std::vector<Contents> contents_of(uint parts, const Scene& scene, const Geometry& built) {
    const Layout& layout = *built.layout;
    std::vector<bool> is_gas;
    is_gas.reserve(scene.materials.size());
    for (const Material& material : scene.materials) is_gas.push_back(softness_of(material, scene) > 1);
    std::vector<Contents> contents(parts + 1);
    std::vector<std::pair<std::size_t, std::size_t>> fed;
    for (const FluidParticle& particle : built.fluid) {
        const auto is_near = [&](const Aperture& opening, double from, double to) {
            return is_in_line(opening, particle.position, from * layout.spacing, to * layout.spacing);
        };
        Contents& own = contents[particle.part];
        own.bounds = united(own.bounds, {built.origin + particle.position, built.origin + particle.position});
        own.has_gas = own.has_gas || is_gas[particle.material];
        for (const Aperture& outlet : layout.outlets)
            own.has_outlet = own.has_outlet || is_near(outlet, -2, 0);
        for (std::size_t inlet = 0; inlet < layout.inlets.size(); ++inlet) {
            if (is_near(layout.inlets[inlet], 0, 2) && own.inlets.insert(inlet).second)
                fed.emplace_back(particle.part, inlet);
        }
    }
    for (const auto& [part, inlet] : built.ranks.gathered(std::move(fed)))
        contents[part].inlets.insert(inlet);
    return contents;
}

std::vector<Contents> over_ranks(std::vector<Contents> contents, const Ranks& ranks) {
    std::vector<double> most;
    for (const auto& [box, has_gas, has_outlet, inlets] : contents)
        most.insert(most.end(), {-box.min.x, -box.min.y, -box.min.z, box.max.x, box.max.y, box.max.z,
                                 has_gas ? 1.0 : 0.0, has_outlet ? 1.0 : 0.0});
    ranks.max(most);
    for (const double* at = most.data(); Contents & each : contents) {
        each = {{-Vec3(at[0], at[1], at[2]), Vec3(at[3], at[4], at[5])},
                at[6] > 0,
                at[7] > 0,
                std::move(each.inlets)};
        at += 8;
    }
    return contents;
}

}  // namespace

std::vector<InletSet> number_sealed_parts(const Scene& scene, Geometry& built) {
    std::vector<FluidParticle>& fluid = built.fluid;
    const std::vector<Vec3> places = places_apart(built);
    const Parts parts(places, *built.layout, built.ranks);
    built.parts = 1;
    built.squeezed = no_box;
    if (parts.count() < 2 && (built.has_free_surface || !(scene.has_moving_solids() || scene.has_openings())))
        return {};
    for (std::size_t index = 0; index < fluid.size(); ++index) fluid[index].part = parts.of(places[index]);
    const std::vector<Contents> contents = over_ranks(contents_of(parts.count(), scene, built), built.ranks);
    std::vector<std::atomic<bool>> has_air(contents.size());
    if (parts.count() > 1) find_air(fluid, *built.layout, has_air);
    std::vector<double> is_vented(has_air.begin(), has_air.end());
    built.ranks.max(is_vented);
    std::vector<uint> numbers(contents.size());
    std::vector<InletSet> sealed_inlets;
    for (uint part = 1; part < numbers.size(); ++part) {
        if (is_vented[part] != 0 || contents[part].has_outlet) continue;
        built.squeezed = united(built.squeezed, contents[part].squeezed(scene));
        if (parts.count() < 2) continue;
        numbers[part] = built.parts++;
        if (!contents[part].has_gas) sealed_inlets.push_back(contents[part].inlets);
    }
    for (FluidParticle& particle : fluid) particle.part = numbers[particle.part];
    return sealed_inlets;
}

}  // namespace spume::geometry
