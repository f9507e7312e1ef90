#include "sim/geometry/fluid.hpp"

#include <map>
#include <ranges>
#include <utility>

namespace spume::geometry {

void set_still_pressure(std::span<const std::span<FluidParticle>> pools, double surface, const Scene& scene) {
    const Vec3 gravity = scene.held_gravity();
    const double layer = glm::length(gravity) * scene.spacing;
    if (layer == 0 || pools.empty()) return;
    const auto head_of = [&](const FluidParticle& particle) {
        return surface + glm::dot(gravity, particle.position);
    };
    const auto level_of = [&](const FluidParticle& particle) {
        return std::floor(std::max(head_of(particle) / layer, 0.0));
    };

    // Each layer, one spacing thick, has its mean density. It is counted from one material's, so that a
    // single fluid gets its pressure exactly.
    const double base = scene.materials[pools.front().front().material].density;
    struct Layer {
        double excess = 0;  // of density: the sum, and then the mean
        double particles = 0;
        double excess_above = 0;  // Pa
    };
    std::map<double, Layer> layers;
    for (const FluidParticle& particle : std::views::join(pools)) {
        Layer& own = layers[level_of(particle)];
        own.excess += scene.materials[particle.material].density - base;
        ++own.particles;
    }
    double above = 0;
    for (auto& [level, each] : layers) {
        each.excess /= each.particles;
        each.excess_above = std::exchange(above, above + layer * each.excess);
    }
    for (FluidParticle& particle : std::views::join(pools)) {
        const Layer& own = layers.at(level_of(particle));
        const double head = head_of(particle);
        particle.pressure = base * head + own.excess_above + own.excess * (head - layer * level_of(particle));
    }
}

}  // namespace spume::geometry
