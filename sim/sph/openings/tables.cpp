#include "sim/sph/openings/tables.hpp"

#include "sim/scene/body_order.hpp"

namespace spume {

namespace {

// `inward` is 1 for an inlet, and -1 for an outlet.
Emitter emitter_at(const EmitterSite& site, const Opening& opening, double inward, const BodyOrder& bodies) {
    const glm::dmat3 axes = opening.gate.axes();
    return {.mouth = {site.mouth, 0},
            .direction = {inward * axes[2], 0},
            .across = {2 / site.cell.x * axes[0], 0},
            .upward = {site.cell.y > 0 ? 2 / site.cell.y * axes[1] : Vec3(0), 0},
            .pitch = site.pitch,
            .carrier = opening.carrier ? bodies.number_of(*opening.carrier) : 0.0,
            .lead = -site.pitch / 2,
            .temperature = site.temperature};
}

}  // namespace

std::vector<Emitter> emitters_of(const Scene& scene, const Geometry& geometry) {
    const BodyOrder bodies(scene);
    std::vector<Emitter> emitters;
    for (const EmitterSite& site : geometry.emitters) {
        const Inlet& inlet = scene.inlets[site.opening];
        emitters.emplace_back(emitter_at(site, inlet, 1, bodies)).material =
            static_cast<real>(inlet.material);
    }
    const auto densest = static_cast<real>(&scene.densest() - scene.materials.data());
    for (const EmitterSite& site : geometry.reservoirs) {
        Emitter& emitter = emitters.emplace_back(emitter_at(site, scene.outlets[site.opening], -1, bodies));
        emitter.material = densest;
        emitter.outlet = static_cast<real>(site.opening);
    }
    return emitters;
}

void keep_up_with_emitters(const Scene& scene, const Geometry& geometry, Constants& constants) {
    if (!geometry.reservoirs.empty())
        constants.rebuild_travel = std::min(constants.rebuild_travel, 0.3 * scene.spacing);
    double furthest_release = geometry.reservoirs.empty() ? 0 : scene.spacing;
    for (const EmitterSite& site : geometry.emitters) {
        furthest_release = std::max(furthest_release, site.pitch + release_lead * scene.spacing);
        const double speed = scene.inlets[site.opening].top_speed;
        const double stroke = std::min(constants.rebuild_travel, 0.3 * site.pitch);
        // An outlet must then keep up with the stream too, at whatever speed that arrives.
        if (!scene.outlets.empty()) constants.rebuild_travel = stroke;
        if (stroke < constants.rebuild_travel)
            constants.least_pace = std::max(constants.least_pace, speed * constants.rebuild_travel / stroke);
        constants.max_step = std::min(constants.max_step, (0.9 * site.pitch - stroke) / speed);
    }
    constants.halo_width += furthest_release;
}

std::vector<uint> emitter_walls_of(const Geometry& geometry) {
    std::vector<uint> walls;
    for (uint index = 0; index < geometry.walls.size(); ++index) {
        if (geometry.walls[index].emitter != no_emitter) walls.push_back(index);
    }
    std::ranges::stable_sort(walls, {}, [&](uint index) { return geometry.walls[index].emitter; });
    return walls;
}

}  // namespace spume
