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
    return std::ranges::any_of(geometry.fluid, [&](const FluidParticle& particle) {
        return mouths.any_near(particle.position, [&](std::size_t emitter) {
            const Vec3 direction = scene.inlets[geometry.emitters[emitter].opening].gate.axes()[2];
            const double jump = glm::dot(inlets.velocity_of(emitter, 0) - particle.velocity, direction);
            // Its water hammer would be a twentieth of the flow's own pressure (Joukowsky).
            return std::abs(jump) * scene.solver.sound_speed > 0.05 * speed * speed;
        });
    });
}

}  // namespace

Geometry with_inflow_begun(const Scene& scene, Geometry geometry, Backend& backend) {
    if (scene.is_implicit() || !geometry.ids.empty() || !has_jolt(scene, geometry)) return geometry;
    // The step is within the limit that its own pressure sets, and sound crosses the fluid many times in it.
    const double length = glm::length(geometry::size_of(geometry.fluid_extent())) + scene.spacing;
    const double step = 0.01 * scene.spacing * scene.spacing / (length * flow_speed(scene));
    Scene rigid = scene;
    rigid.solver = {.pressure = Scheme::implicit_pressure,
                    .smoothing_ratio = scene.solver.smoothing_ratio,
                    .sound_speed = 100 * length / step};
    rigid.probes.clear();
    rigid.output.probes_every = step;
    if (device_bytes_needed(rigid, backend.info()) > static_cast<double>(backend.free_bytes()))
        return geometry;
    Frame frame;
    try {
        Simulation simulation(rigid, geometry, backend);
        simulation.advance_to(step);
        frame = simulation.snapshot()->decode();
    } catch (const Error&) {
        return geometry;  // the user asked for no solve, and can do nothing about its failure
    }
    for (std::size_t index = 0; index < frame.id.size(); ++index) {
        if (frame.id[index] < geometry.fluid.size())
            geometry.fluid[frame.id[index]].velocity = frame.velocity[index];
    }
    return geometry;
}

}  // namespace spume
