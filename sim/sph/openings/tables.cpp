#include "sim/sph/openings/tables.hpp"

#include "sim/scene/equation_of_state.hpp"

namespace spume {

std::vector<Aperture> apertures_of(const Scene& scene) {
    std::vector<Aperture> apertures;
    for (const Outlet& outlet : scene.outlets) {
        Aperture& aperture = apertures.emplace_back(aperture_of(outlet.gate, scene.origin()));
        Vec3 surface = outlet.gate.center;
        surface[scene.up_axis()] = outlet.level.value_or(0);
        const double at_origin = glm::dot(scene.held_gravity(), scene.origin() - surface) /
                                 kinematic_pressure(1, scene.solver.sound_speed);
        aperture.compression = outlet.pressure / pressure_at(1, scene);
        aperture.hydrostatic_compression = outlet.level ? at_origin : -1e30;
    }
    for (const Probe& probe : scene.probes) {
        if (probe.kind == ProbeKind::discharge) apertures.push_back(aperture_of(probe.gate, scene.origin()));
    }
    return apertures;
}

std::vector<Emitter> emitters_of(const Scene& scene, const Geometry& geometry) {
    std::vector<Emitter> emitters;
    for (const EmitterSite& site : geometry.emitters) {
        const Inlet& inlet = scene.inlets[site.inlet];
        emitters.push_back({.mouth = {site.mouth, 0},
                            .direction = {inlet.gate.axes()[2], 0},
                            .pitch = site.pitch,
                            .material = static_cast<real>(inlet.material),
                            .lead = -site.pitch / 2,
                            .temperature = site.temperature});
    }
    return emitters;
}

void keep_up_with_emitters(const Scene& scene, const Geometry& geometry, Constants& constants) {
    for (const EmitterSite& site : geometry.emitters) {
        const double speed = scene.inlets[site.inlet].top_speed;
        const double stroke = std::min(constants.rebuild_travel, 0.3 * site.pitch);
        // An outlet must then keep up with the stream too, at whatever speed that arrives.
        if (!scene.outlets.empty()) constants.rebuild_travel = stroke;
        if (stroke < constants.rebuild_travel)
            constants.least_pace = std::max(constants.least_pace, speed * constants.rebuild_travel / stroke);
        constants.max_step = std::min(constants.max_step, (0.9 * site.pitch - stroke) / speed);
    }
}

std::vector<double> open_areas(const Scene& scene, const Geometry& geometry) {
    std::vector<double> areas(scene.inlets.size());
    for (const EmitterSite& site : geometry.emitters)
        areas[site.inlet] += scene.particle_volume() / site.pitch;
    return areas;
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
