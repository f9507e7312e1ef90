#include "sim/schemes/upload.hpp"

#include "sim/scene/equation_of_state.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/schemes/step_limits.hpp"
#include "sim/sph/walls/no_slip.h"

namespace spume {
namespace {

// A wall particle that does not stand where it was drawn.
struct MovedWall {
    Vec3 position;
    Vec3 velocity;
};

MovedWall as_moved(const WallParticle& wall, const Scene& scene, const Geometry& geometry) {
    if (wall.emitter_place != no_emitter || !scene.solids[wall.solid].moves())
        return {wall.position, wall.slide};
    const Pose& pose = geometry.poses[wall.solid];
    const Vec3 arm = wall.position - (scene.solids[wall.solid].center - geometry.origin);
    return {pose.place_of(arm) - geometry.origin, pose.velocity_of(arm) + pose.orientation * wall.slide};
}

Tally tally_for(const Scene& scene, const Geometry& geometry) {
    Tally tally{.particles = static_cast<uint>(geometry.fluid.size()),
                .rebuild_due = 1,
                .viscosity_bits = first_tally(scene).viscosity_bits};
    const auto include = [&](double speed) {
        tally.speed_bits = std::max(tally.speed_bits, float_bits(speed));
    };
    for (const FluidParticle& particle : geometry.fluid) include(glm::length(particle.velocity));
    for (const Solid& solid : scene.solids) include(solid.top_speed);
    for (const Inlet& inlet : scene.inlets) include(inlet.top_speed);
    return tally;
}

}  // namespace

void upload_initial_state(const Scene& scene, const Geometry& geometry, DeviceState& state) {
    const Fields& fields = state.fields();
    DeviceMemory& memory = state.memory();
    const std::vector<FluidParticle>& fluid = geometry.fluid;
    const std::size_t first_wall = state.sizes().walls.first;
    const std::size_t all = first_wall + geometry.walls.size();
    // One buffer serves every array: touching fresh memory is most of what an upload costs.
    std::vector<std::byte> staging(all * device_size<real4>(memory.precision()));
    const auto upload_walls = [&]<class T>(Array<T> array, auto of_wall) {
        memory.upload_each(array, all, staging, [&](std::size_t i) {
            return i < first_wall ? T{} : of_wall(geometry.walls[i - first_wall]);
        });
    };
    const auto upload_fluid = [&](auto array, auto of_particle) {
        memory.upload_each(array, fluid.size(), staging,
                           [&](std::size_t i) { return of_particle(fluid[i]); });
    };
    const auto moved = [&](const WallParticle& wall) { return as_moved(wall, scene, geometry); };
    // To the fluid, an emitter's particles are more fluid.
    const auto wall_distance = [&](const WallParticle& wall, bool holds) {
        return wall.emitter_place != no_emitter ? scene.support_radius()
                                                : wall_particle_distance(holds, wall.depth);
    };

    upload_walls(fields.state, [&](const WallParticle& wall) { return State(moved(wall).position, 0); });
    upload_walls(fields.midpoint, [&](const WallParticle& wall) {
        return Midpoint(moved(wall).position, relative_volume(0));
    });
    upload_walls(fields.kicked, [&](const WallParticle& wall) {
        return Kicked(moved(wall).velocity, wall_distance(wall, wall.kind == WallKind::no_slip));
    });
    upload_walls(fields.velocity, [&](const WallParticle& wall) { return real4(moved(wall).velocity, 0); });
    upload_walls(fields.listed_x, [](const WallParticle& wall) { return wall.position.x; });
    upload_walls(fields.listed_y, [](const WallParticle& wall) { return wall.position.y; });
    upload_walls(fields.listed_z, [](const WallParticle& wall) { return wall.position.z; });

    const double stiffness = pressure_at(1, scene);
    upload_fluid(fields.state,
                 [&](const FluidParticle& each) { return State(each.position, each.pressure / stiffness); });
    upload_fluid(fields.velocity, [](const FluidParticle& each) { return real4(each.velocity, 0); });
    memory.upload_each(fields.id, fluid.size(), staging, [&](std::size_t i) {
        return geometry.ids.empty() ? static_cast<uint>(i) : geometry.ids[i];
    });
    memory.upload(state.arguments().control.tally, {tally_for(scene, geometry)});
    for_each_field(
        [&]<class T>(const FieldInfo& field, Array<T> array) {
            const auto given = std::ranges::find(geometry.arrays, field.name, &FrameArray::name);
            if (given == geometry.arrays.end() || field.role != FieldInfo::carried ||
                !state.sizes().has(field.exists))
                return;
            memory.upload_each(array, fluid.size(), staging, [&](std::size_t i) {
                T entry{};
                std::copy_n(&given->values[i * given->components], given->components,
                            reinterpret_cast<std::conditional_t<holds_reals<T>, real, T>*>(&entry));
                return entry;
            });
        },
        fields);
    if (!state.sizes().has(feature_heterogeneous)) return;

    const std::vector<MaterialLaw> laws = material_laws_of(scene);
    upload_fluid(fields.properties, [&](const FluidParticle& each) {
        const MaterialLaw& law = laws[each.material];
        return Properties(law.density, viscosity_of(law, 0, each.temperature, 0), each.material, 0);
    });
    if (!state.sizes().has(feature_thermal)) return;
    upload_walls(fields.heat, [&](const WallParticle& wall) {
        const double conductivity =
            wall.emitter_place != no_emitter ? laws[scene.inlets[wall.solid].material].conductivity : 0;
        return Heat(wall.temperature, conductivity, 0, wall_distance(wall, wall.temperature > 0));
    });
    upload_fluid(fields.heat, [&](const FluidParticle& each) {
        return Heat(each.temperature, laws[each.material].conductivity, 0, scene.support_radius());
    });
}

}  // namespace spume
