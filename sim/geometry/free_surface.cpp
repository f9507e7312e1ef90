#include "sim/geometry/fluid.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <span>
#include <unordered_map>

#include "sim/core/periodic.h"
#include "sim/geometry/openings.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume::geometry {
namespace {

// It goes by the drawn shapes, so the gap that carving leaves at a curved wall is not air.
class Air {
  public:
    // For particles within this box.
    Air(const std::vector<Body>& fluids, Box box, const Layout& layout) : layout_(layout) {
        box = grown(box, 2 * layout.spacing);
        box = {glm::mix(box.min, layout.domain.min, layout.periodic),
               glm::mix(box.max, layout.domain.max, layout.periodic)};
        fluids_ = bodies_near(fluids, box);
        barriers_ = bodies_near(layout.barriers, box);
        interiors_ = bodies_near(layout.interiors, box);
        std::ranges::remove_copy_if(interiors_, std::back_inserter(walled_), &Body::is_open_vessel);
    }

    bool borders(const FluidParticle& particle) const {
        if (any_holds(fluids_, particle.position, -furthest)) return false;
        const real4 period(2.0 * Vec3(layout_.periodic) * layout_.domain.max, 0);
        for (int side = 0; side < 2 * layout_.dimensions; ++side) {
            for (const double spacings : {1.0, furthest}) {
                Vec3 beside = particle.position;
                beside[side / 2] += (side % 2 == 0 ? spacings : -spacings) * layout_.spacing;
                beside = nearest_image(beside, period);
                if (any_holds(barriers_, beside) || is_behind_opening(beside, layout_)) break;
                if (is_at(beside, particle)) return true;
            }
        }
        return false;
    }

  private:
    // In spacings. The outermost layer can lie a whole one within the drawn surface.
    static constexpr double furthest = 1.5;

    bool any_holds(const std::vector<const Body*>& bodies, const Vec3& place, double spacings = 0.25) const {
        return std::ranges::any_of(
            bodies, [&](const Body* body) { return body->is_within(spacings * layout_.spacing, place); });
    }

    bool is_at(const Vec3& point, const FluidParticle& neighbour) const {
        // For fluid in a container there is no air behind its wall either, unless it is another container's.
        return !any_holds(fluids_, point) &&
               (any_holds(interiors_, point) || !any_holds(walled_, neighbour.position));
    }

    const Layout& layout_;
    std::vector<const Body*> fluids_;
    std::vector<const Body*> barriers_;
    std::vector<const Body*> interiors_;
    std::vector<const Body*> walled_;  // interiors that end only at walls
};

// Calls visit(particle, air) in parallel. Particles in a row lie close together, so few shapes come near
// them.
template <class Visit>
void for_each_with_air(const std::vector<FluidParticle>& fluid, const Layout& layout, Visit visit) {
    constexpr std::size_t in_row = 256;
    std::vector<Body> fluids;
    fluids.reserve(layout.fluids.size());
    for (const PlacedFluid& placed : layout.fluids) fluids.push_back(placed.body(layout.dimensions));
    const std::size_t rows = (fluid.size() + in_row - 1) / in_row;
    tbb::parallel_for(std::size_t{0}, rows, [&](std::size_t row) {
        // From the last particle, since that is at the top.
        const std::span rest = std::span(fluid).subspan((rows - 1 - row) * in_row);
        const std::span particles = rest.first(std::min(in_row, rest.size()));
        Box box = no_box;
        for (const FluidParticle& particle : particles)
            box = united(box, {particle.position, particle.position});
        const Air air(fluids, box, layout);
        for (const FluidParticle& particle : particles) visit(particle, air);
    });
}

// Numbers the bodies of fluid from 1, on a grid whose neighbouring cells hold particles that feel each other.
class Parts {
  public:
    Parts(const std::vector<Vec3>& places, const Layout& layout)
        : layout_(layout),
          cells_(glm::max(glm::floor(2.0 * layout.domain.max / (1.2 * layout.spacing)), 1.0)) {
        for (const Vec3& place : places) label(cell_of(place)) = unlabelled;
        for (const Vec3& place : places) {
            if (label(cell_of(place)) == unlabelled) flood(cell_of(place), ++count_);
        }
    }

    uint count() const { return count_; }
    uint of(const Vec3& place) { return label(cell_of(place)); }

  private:
    static constexpr uint unlabelled = ~0U;
    // Only the blocks of cells by the fluid are kept, since the domain may be vast.
    static constexpr int block_width = 8;
    using Block = std::array<uint, 512>;

    glm::ivec3 cell_of(const Vec3& place) const {
        const Vec3 share = (place / glm::max(layout_.domain.max, layout_.spacing / 2) + 1.0) / 2.0;
        return glm::clamp(glm::ivec3(share * Vec3(cells_)), glm::ivec3(0), cells_ - 1);
    }

    uint& label(glm::ivec3 cell) {
        const glm::u64vec3 block(cell / block_width);
        if (const std::uint64_t key = block.x | block.y << 21U | block.z << 42U; key != last_key_) {
            last_block_ = &blocks_[key];
            last_key_ = key;
        }
        const glm::ivec3 place = cell % block_width;
        return last_block_->at((place.z * block_width + place.y) * block_width + place.x);
    }

    void flood(glm::ivec3 seed, uint part) {
        for (std::vector front{seed}; !front.empty();) {
            const glm::ivec3 cell = front.back();
            front.pop_back();
            for (int near = 0; near < 27; ++near) {
                const glm::ivec3 step = cell + glm::ivec3(near % 3, near / 3 % 3, near / 9) - 1;
                const glm::ivec3 next = glm::mix(glm::clamp(step, glm::ivec3(0), cells_ - 1),
                                                 (step + cells_) % cells_, layout_.periodic);
                if (label(next) != unlabelled) continue;
                label(next) = part;
                front.push_back(next);
            }
        }
    }

    const Layout& layout_;
    glm::ivec3 cells_;
    std::unordered_map<std::uint64_t, Block> blocks_;
    std::uint64_t last_key_ = 0;
    Block* last_block_ = &blocks_[0];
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

bool has_free_surface(const std::vector<FluidParticle>& fluid, const Layout& layout) {
    std::atomic<bool> is_open = false;
    for_each_with_air(fluid, layout, [&](const FluidParticle& particle, const Air& air) {
        if (!is_open && air.borders(particle)) is_open = true;
    });
    return is_open;
}

void number_sealed_parts(Geometry& built) {
    const Layout& layout = *built.layout;
    std::vector<FluidParticle>& fluid = built.fluid;
    const std::vector<Vec3> places = places_apart(built);
    Parts parts(places, layout);
    built.parts = 1;
    if (parts.count() < 2) return;
    const auto is_at_opening = [&](const FluidParticle& particle) {
        const auto is_near = [&](const Aperture& opening) {
            return is_in_line(opening, particle.position, -2 * layout.spacing, 2 * layout.spacing);
        };
        return std::ranges::any_of(layout.outlets, is_near) || std::ranges::any_of(layout.inlets, is_near);
    };
    for (std::size_t index = 0; index < fluid.size(); ++index) fluid[index].part = parts.of(places[index]);
    std::vector<std::atomic<bool>> is_open(parts.count() + 1);
    for_each_with_air(fluid, layout, [&](const FluidParticle& particle, const Air& air) {
        if (!is_open[particle.part] && (air.borders(particle) || is_at_opening(particle)))
            is_open[particle.part] = true;
    });
    std::vector<uint> numbers(is_open.size());
    for (uint part = 1; part < numbers.size(); ++part) numbers[part] = is_open[part] ? 0 : built.parts++;
    for (FluidParticle& particle : fluid) particle.part = numbers[particle.part];
}

}  // namespace spume::geometry
