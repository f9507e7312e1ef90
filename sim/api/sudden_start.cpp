#include "sim/api/sudden_start.hpp"

#include "sim/api/fit.hpp"
#include "sim/api/simulation.hpp"
#include "sim/core/error.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume {
namespace {

// Whether an inlet meets fluid that does not yet have its speed.
bool has_jolt(const Scene& scene, const Geometry& geometry) {
    if (geometry.emitters.empty()) return false;
    Inlets inlets(scene, geometry);
    const double speed = flow_speed(scene);
    geometry::PointGrid mouths(scene.spacing);
    for (const EmitterSite& site : geometry.emitters) mouths.add(site.mouth);
    return geometry.has_particle([&](const FluidParticle& particle) {
        return mouths.any_near(particle.position, [&](std::size_t emitter) {
            const Vec3 direction = scene.inlets[geometry.emitters[emitter].opening].gate.axes()[2];
            const double jump = glm::dot(inlets.velocity_of(emitter, 0) - particle.velocity, direction);
            // Its water hammer would be a twentieth of the flow's own pressure (Joukowsky).
            return std::abs(jump) * scene.solver.sound_speed > 0.05 * speed * speed;
        });
    });
}

// The particles have changed rank meanwhile, so both copies of each meet on the rank that its id gives.
void take_velocities(const Frame& frame, Geometry& geometry) {
    const Ranks& ranks = geometry.ranks;
    const auto brought_together = [&](const auto& values, auto id_of) {
        std::vector<
            std::vector<std::pair<std::uint32_t, typename std::decay_t<decltype(values)>::value_type>>>
            for_each(ranks.count());
        for (std::size_t index = 0; index < values.size(); ++index)
            for_each[id_of(index) % ranks.count()].emplace_back(id_of(index), values[index]);
        return ranks.exchanged(for_each);
    };
    if (ranks.are_many()) {
        const auto own =
            brought_together(geometry.fluid, [&](std::size_t index) { return geometry.id_of(index); });
        geometry.fluid.resize(own.size());
        geometry.ids.resize(own.size());
        for (const auto& [id, particle] : own)
            std::tie(geometry.ids[id / ranks.count()], geometry.fluid[id / ranks.count()]) =
                std::pair(id, particle);
    }
    for (const auto& [id, velocity] :
         brought_together(frame.velocity, [&](std::size_t index) { return frame.id[index]; })) {
        if (id / ranks.count() < geometry.fluid.size())
            geometry.fluid[id / ranks.count()].velocity = velocity;
    }
}

}  // namespace

Geometry with_inflow_begun(const Scene& scene, Geometry geometry, Backend& backend) {
    const Ranks& ranks = geometry.ranks;
    const bool is_from_frame = !geometry.ids.empty() && !ranks.are_many();
    if (scene.is_implicit() || is_from_frame || !has_jolt(scene, geometry)) return geometry;
    // The step is within the limit that its own pressure sets, and sound crosses the fluid many times in it.
    const double length = glm::length(geometry::size_of(geometry.fluid_extent())) + scene.spacing;
    const double step = 0.01 * scene.spacing * scene.spacing / (length * flow_speed(scene));
    Scene rigid = scene;
    rigid.solver = {.pressure = Scheme::implicit_pressure,
                    .smoothing_ratio = scene.solver.smoothing_ratio,
                    .sound_speed = 100 * length / step};
    rigid.probes.clear();
    rigid.output.probes_every = step;
    if (ranks.any(device_bytes_needed(rigid, backend.info(), ranks.count()) >
                  static_cast<double>(backend.free_bytes())))
        return geometry;
    Frame frame;
    try {
        Simulation simulation(rigid, geometry, backend);
        simulation.advance_to(step);
        frame = simulation.snapshot()->decode();
    } catch (const Error& error) {
        // Only a divergence is met by all ranks together.
        if (ranks.are_many() && error.code() != ExitCode::diverged) throw;
        return geometry;  // the user asked for no solve, and can do nothing about its failure
    }
    take_velocities(frame, geometry);
    return geometry;
}

}  // namespace spume
