#include "sim/geometry/sealed_parts.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <unordered_map>

#include "sim/geometry/free_surface.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume::geometry {
namespace {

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

std::vector<InletSet> number_sealed_parts(Geometry& built) {
    const Layout& layout = *built.layout;
    std::vector<FluidParticle>& fluid = built.fluid;
    const std::vector<Vec3> places = places_apart(built);
    Parts parts(places, layout);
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
    std::vector<uint> numbers(is_open.size());
    std::vector<InletSet> sealed_inlets;
    for (uint part = 1; part < numbers.size(); ++part) {
        if (is_open[part]) continue;
        numbers[part] = built.parts++;
        sealed_inlets.push_back(inlets[part]);
    }
    for (FluidParticle& particle : fluid) particle.part = numbers[particle.part];
    return sealed_inlets;
}

}  // namespace spume::geometry
