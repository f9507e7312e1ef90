#include "sim/geometry/free_surface.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <atomic>
#include <span>

#include "sim/geometry/openings.hpp"
#include "sim/neighbours/periodic.h"

namespace spume::geometry {
namespace {

// It goes by the drawn shapes, so the gap that carving leaves at a curved wall is not air.
class Air {
  public:
    explicit Air(const Layout& layout) : layout_(layout) {
        for (const Shape& fluid : layout.fluids) filled_.emplace_back(fluid, layout.dimensions);
        filled_.insert(filled_.end(), layout.barriers.begin(), layout.barriers.end());
        std::ranges::remove_copy_if(layout.interiors, std::back_inserter(walled_), &Body::is_open_vessel);
    }

    bool borders(const FluidParticle& particle) const {
        const auto surrounds = [&](const Body& body) {
            return body.is_within(-layout_.spacing, particle.position);
        };
        if (std::ranges::any_of(std::span(filled_).first(layout_.fluids.size()), surrounds)) return false;
        const real4 period(2.0 * Vec3(layout_.periodic) * layout_.domain.max, 0);
        for (int side = 0; side < 2 * layout_.dimensions; ++side) {
            Vec3 beside = particle.position;
            beside[side / 2] += side % 2 == 0 ? layout_.spacing : -layout_.spacing;
            if (is_at(nearest_image(beside, period), particle)) return true;
        }
        return false;
    }

  private:
    bool is_at(const Vec3& point, const FluidParticle& neighbour) const {
        const auto any_holds = [&](const auto& bodies, const Vec3& place) {
            return std::ranges::any_of(
                bodies, [&](const Body& body) { return body.is_within(0.25 * layout_.spacing, place); });
        };
        // For fluid in a container there is no air behind its wall either, unless it is another container's.
        return !any_holds(filled_, point) && !is_behind_opening(point, layout_) &&
               (any_holds(layout_.interiors, point) || !any_holds(walled_, neighbour.position));
    }

    const Layout& layout_;
    std::vector<Body> filled_;
    std::vector<Body> walled_;  // interiors that end only at walls
};

// Numbers the bodies of fluid from 1, on a grid whose neighbouring cells hold particles that feel each other.
class Parts {
  public:
    Parts(const std::vector<FluidParticle>& fluid, const Layout& layout)
        : layout_(layout),
          cells_(glm::max(glm::floor(2.0 * layout.domain.max / (1.2 * layout.spacing)), 1.0)),
          labels_(std::size_t{1} * cells_.x * cells_.y * cells_.z) {
        for (const FluidParticle& particle : fluid) label(cell_of(particle)) = unlabelled;
        for (const FluidParticle& particle : fluid) {
            if (label(cell_of(particle)) == unlabelled) flood(cell_of(particle), ++count_);
        }
    }

    uint count() const { return count_; }
    uint of(const FluidParticle& particle) { return label(cell_of(particle)); }

  private:
    static constexpr uint unlabelled = ~0U;

    glm::ivec3 cell_of(const FluidParticle& particle) const {
        const Vec3 share =
            (particle.position / glm::max(layout_.domain.max, layout_.spacing / 2) + 1.0) / 2.0;
        return glm::clamp(glm::ivec3(share * Vec3(cells_)), glm::ivec3(0), cells_ - 1);
    }

    uint& label(glm::ivec3 cell) {
        return labels_[(std::size_t{1} * cell.z * cells_.y + cell.y) * cells_.x + cell.x];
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
    std::vector<uint> labels_;
    uint count_ = 0;
};

}  // namespace

bool has_free_surface(const std::vector<FluidParticle>& fluid, const Layout& layout) {
    const Air air(layout);
    std::atomic<bool> is_open = false;
    // From the last particle, since that is at the top.
    tbb::parallel_for_each(fluid.rbegin(), fluid.rend(), [&](const FluidParticle& particle) {
        if (!is_open && air.borders(particle)) is_open = true;
    });
    return is_open;
}

std::optional<Vec3> find_sealed_part(const std::vector<FluidParticle>& fluid, const Layout& layout) {
    Parts parts(fluid, layout);
    if (parts.count() < 2) return std::nullopt;
    const Air air(layout);
    const auto is_at_outlet = [&](const FluidParticle& particle) {
        return std::ranges::any_of(layout.outlets, [&](const Aperture& outlet) {
            return is_in_line(outlet, particle.position, -2 * layout.spacing, 0);
        });
    };
    std::vector<std::atomic<bool>> is_open(parts.count() + 1);
    tbb::parallel_for_each(fluid.rbegin(), fluid.rend(), [&](const FluidParticle& particle) {
        if (const uint part = parts.of(particle);
            !is_open[part] && (air.borders(particle) || is_at_outlet(particle)))
            is_open[part] = true;
    });
    const auto sealed = std::ranges::find_if(
        fluid, [&](const FluidParticle& particle) { return !is_open[parts.of(particle)]; });
    return sealed == fluid.end() ? std::nullopt : std::optional(layout.origin + sealed->position);
}

}  // namespace spume::geometry
