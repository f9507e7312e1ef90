#include "sim/geometry/fluid.hpp"

#include <deque>
#include <map>
#include <ranges>
#include <utility>

namespace spume::geometry {

void set_still_pressure(std::span<const std::span<FluidParticle>> pools, double surface, const Scene& scene,
                        const Ranks& ranks) {
    const Vec3 gravity = scene.held_gravity();
    const double layer = glm::length(gravity) * scene.spacing;
    if (layer == 0) return;
    const auto head_of = [&](const FluidParticle& particle) {
        return surface + glm::dot(gravity, particle.position);
    };
    const auto level_of = [&](const FluidParticle& particle) {
        return std::floor(std::max(head_of(particle) / layer, 0.0));
    };

    // Each layer, one spacing thick, has its mean density. It is counted from one material's, so that a
    // single fluid gets its pressure exactly.
    const double base =
        ranks.max_of(pools.empty() ? 0 : scene.materials[pools.front().front().material].density);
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
    std::vector<std::pair<double, Layer>> own_layers(layers.begin(), layers.end());
    layers.clear();
    for (const auto& [level, each] : ranks.gathered(std::move(own_layers))) {
        layers[level].excess += each.excess;
        layers[level].particles += each.particles;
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

namespace {

// Where a column meets the air, and the pressure that it has been given there.
struct Excess {
    Vec3 place;
    double pressure;
};

using Column = std::array<std::int64_t, 2>;

// One that a solid covers has the level of the nearest that is open.
void spread_under_solids(std::map<Column, std::vector<Excess>>& columns) {
    std::deque<Column> front;
    for (const auto& [column, excesses] : columns) {
        if (!excesses.empty()) front.push_back(column);
    }
    for (; !front.empty(); front.pop_front()) {
        // Two apart, since a coarser lattice may leave one out.
        for (int near = 0; near < 25; ++near) {
            const auto next =
                columns.find({front.front()[0] + near % 5 - 2, front.front()[1] + near / 5 - 2});
            if (next == columns.end() || !next->second.empty()) continue;
            next->second = columns[front.front()];
            front.push_back(next->first);
        }
    }
}

}  // namespace

void follow_surface(std::span<const std::span<FluidParticle>> pools, std::span<const OpenTop> tops,
                    const Scene& scene, const Ranks& ranks) {
    const double gravity = glm::length(scene.held_gravity());
    const Vec3 up = -scene.held_gravity() / gravity;
    const Vec3 across = scene.dimensions == 2 ? glm::cross(up, Vec3(0, 0, 1)) : perpendicular_to(up);
    // Off the lattice's own places, where rounding would decide.
    const auto column_of = [&, other = glm::cross(up, across)](const Vec3& point) {
        return Column{std::llround(glm::dot(point, across) / scene.spacing + 0.123),
                      std::llround(glm::dot(point, other) / scene.spacing + 0.123)};
    };
    std::vector<std::pair<Column, Excess>> surface;
    bool is_level = true;
    for (const std::span<FluidParticle> pool : pools) {
        const auto first = std::ranges::lower_bound(tops, pool.data(), {}, &OpenTop::particle);
        for (auto top = first; top != tops.end() && top->particle <= &pool.back(); ++top) {
            const auto& [particle, depth] = *top;
            const double weight = scene.materials[particle->material].density * gravity;
            surface.push_back({column_of(particle->position),
                               {particle->position + depth * up, particle->pressure - weight * depth}});
            is_level = is_level && particle->pressure < weight * (depth + scene.spacing);
        }
    }
    if (!ranks.any(!is_level)) return;

    // Ties go by the order, which must not depend on the ranks.
    surface = ranks.gathered(std::move(surface));
    std::ranges::sort(surface, {}, [](const auto& top) {
        return std::tuple(top.second.place.z, top.second.place.y, top.second.place.x);
    });
    std::map<Column, std::vector<Excess>> columns;
    // For the columns around it too, since layers need not share a lattice.
    for (const auto& [column, excess] : surface) {
        for (int near = 0; near < 9; ++near)
            columns[{column[0] + near % 3 - 1, column[1] + near / 3 - 1}].push_back(excess);
    }
    std::vector<Column> covered;
    for (const FluidParticle& particle : std::views::join(pools)) {
        if (const auto [added, is_new] = columns.try_emplace(column_of(particle.position)); is_new)
            covered.push_back(added->first);
    }
    for (const Column& column : ranks.gathered(std::move(covered))) columns.try_emplace(column);
    spread_under_solids(columns);
    for (FluidParticle& particle : std::views::join(pools)) {
        const std::vector<Excess>& own = columns.at(column_of(particle.position));
        // The lowest surface that is right above it or, failing that, the nearest.
        const auto way_to = [&](const Excess& excess) {
            const Vec3 way = excess.place - particle.position;
            const double aside = glm::length(way - glm::dot(way, up) * up) / scene.spacing;
            return std::tuple(glm::dot(way, up) < 0, std::max(aside, 0.75), glm::length(way));
        };
        if (!own.empty()) particle.pressure -= std::ranges::min(own, {}, way_to).pressure;
    }
}

}  // namespace spume::geometry
