#include "sim/geometry/free_surface.hpp"

#include <tbb/combinable.h>
#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "sim/core/periodic.h"
#include "sim/geometry/openings.hpp"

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

    // How far above it the drawn surface lies, if that is near and has air over it.
    std::optional<double> depth_of(const FluidParticle& particle, const Vec3& up) const {
        const auto above = [&](double spacings) {
            return particle.position + spacings * layout_.spacing * up;
        };
        if (!is_at(above(furthest), particle)) return std::nullopt;
        for (const double spacings : {furthest / 2, furthest}) {
            if (any_holds(barriers_, above(spacings)) || is_behind_opening(above(spacings), layout_))
                return std::nullopt;
        }
        double depth = 0;
        for (int halving = 1; halving <= 12; ++halving) {
            if (const double more = depth + std::ldexp(furthest, -halving);
                any_holds(fluids_, above(more), 0))
                depth = more;
        }
        return depth * layout_.spacing;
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

// Calls visit(air, particle) for each, from several threads. Those in a row lie close together, so few shapes
// come near them.
template <class Visit>
void look_for_air(const std::vector<FluidParticle>& fluid, const Layout& layout, Visit visit) {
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
        for (const FluidParticle& particle : particles) visit(air, particle);
    });
}

}  // namespace

void find_air(const std::vector<FluidParticle>& fluid, const Layout& layout,
              std::span<std::atomic<bool>> has_air) {
    look_for_air(fluid, layout, [&](const Air& air, const FluidParticle& particle) {
        if (!has_air[particle.part] && air.borders(particle)) has_air[particle.part] = true;
    });
}

std::vector<OpenTop> open_tops(const std::vector<FluidParticle>& fluid, const Vec3& up,
                               const Layout& layout) {
    tbb::concurrent_vector<OpenTop> found;
    look_for_air(fluid, layout, [&](const Air& air, const FluidParticle& particle) {
        if (const std::optional<double> depth = air.depth_of(particle, up))
            found.push_back({&particle, *depth});
    });
    std::vector<OpenTop> tops(found.begin(), found.end());
    std::ranges::sort(tops, {}, &OpenTop::particle);
    return tops;
}

double way_to_air(std::size_t inlet, const Geometry& geometry) {
    const auto& [fluid, layout] = std::tie(geometry.fluid, *geometry.layout);
    PointGrid mouths(2 * layout.spacing);
    for (const EmitterSite& site : geometry.emitters) {
        if (site.opening == inlet) mouths.add(site.mouth);
    }
    const std::optional<FluidParticle> nearest = geometry.least_particle(
        [&](const FluidParticle& each) { return mouths.any_near(each.position) ? 0 : HUGE_VAL; });
    if (!nearest) return 0;
    const std::uint32_t part = nearest->part;
    const auto distance = [&](const FluidParticle& particle) {
        return glm::distance(particle.position, Vec3(layout.inlets[inlet].centre));
    };
    tbb::combinable<double> least([] { return HUGE_VAL; });
    look_for_air(fluid, layout, [&](const Air& air, const FluidParticle& particle) {
        if (particle.part == part && distance(particle) < least.local() && air.borders(particle))
            least.local() = distance(particle);
    });
    return -geometry.ranks.max_of(-least.combine(std::ranges::min));
}

bool has_free_surface(const std::vector<FluidParticle>& fluid, const Layout& layout) {
    std::atomic<bool> has_air = false;
    find_air(fluid, layout, {&has_air, 1});
    return has_air;
}

}  // namespace spume::geometry
