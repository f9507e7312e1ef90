#include "sim/schemes/upload.hpp"

#include "sim/scene/equation_of_state.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/schemes/step_limits.hpp"

namespace spume {
namespace {

Bed bed_of(const Solid& solid) {
    const double share = solid.makes_eddies() ? 1 : 0;
    return {share, std::pow(solid.manning.value_or(0), 2), solid.manning ? 0 : share,
            solid.roughness.value_or(0)};
}

Tally tally_for(const Scene& scene, const Geometry& geometry) {
    Tally tally{.particles = static_cast<uint>(geometry.fluid.size()),
                .rebuild_due = 1,
                .viscosity_bits = first_tally(scene).viscosity_bits};
    const auto include = [&](double speed) {
        tally.speed_bits = std::max(tally.speed_bits, float_bits(speed));
    };
    for (const FluidParticle& particle : geometry.fluid)
        include(glm::distance(particle.velocity, scene.frame_velocity));
    for (const Solid& solid : scene.solids)
        include(scene.frame_velocity == Vec3(0) ? solid.top_speed : solid.top_relative_speed);
    for (const Inlet& inlet : scene.inlets) include(inlet.top_speed);
    return tally;
}

}  // namespace

void upload_walls(const Scene& scene, const std::vector<WallElement>& walls, DeviceState& state) {
    const Fields& fields = state.fields();
    // One buffer serves every array: touching fresh memory is most of what an upload costs.
    std::vector<std::byte> staging(walls.size() * device_size<real4>(state.memory().precision()));
    const auto upload = [&](auto array, auto of_wall) {
        state.memory().upload_each(array, walls.size(), staging,
                                   [&](std::size_t i) { return of_wall(walls[i]); });
    };
    upload(fields.wall_place, [](const WallElement& wall) { return Place(wall.position, wall.area); });
    upload(fields.wall_face,
           [](const WallElement& wall) { return Face(wall.normal, wall.is_of_inlet ? 1 : 0); });
    upload(fields.wall_slide,
           [](const WallElement& wall) { return Slide(wall.slide, wall.has_friction ? 1 : 0); });
    upload(fields.wall_x, [](const WallElement& wall) { return wall.position.x; });
    upload(fields.wall_y, [](const WallElement& wall) { return wall.position.y; });
    upload(fields.wall_z, [](const WallElement& wall) { return wall.position.z; });
    if (state.sizes().has(feature_thermal))
        upload(fields.wall_temperature, [](const WallElement& wall) { return wall.temperature; });
    if (state.sizes().has(feature_surface_tension))
        upload(fields.wall_wetting, [](const WallElement& wall) { return wall.wetting; });
    if (state.sizes().has(feature_rough_walls)) {
        upload(fields.wall_bed, [&](const WallElement& wall) {
            return wall.is_of_inlet ? Bed(0, 0, 0, 0) : bed_of(scene.solids[wall.solid]);
        });
    }
    if (state.sizes().has(feature_overlaps))
        upload(fields.wall_area, [](const WallElement& wall) { return wall.is_of_inlet ? 0 : wall.area; });
    if (!state.sizes().has(feature_thin_walls)) return;
    upload(fields.wall_is_thin, [](const WallElement& wall) { return wall.is_thin ? 1.0 : 0.0; });
    upload(fields.wall_is_edge, [](const WallElement& wall) { return wall.is_edge ? 1.0 : 0.0; });
    upload(fields.wall_rim, [](const WallElement& wall) { return wall.rim_clearance; });
}

void upload_initial_state(const Scene& scene, const Geometry& geometry, DeviceState& state) {
    const Fields& fields = state.fields();
    DeviceMemory& memory = state.memory();
    const std::vector<FluidParticle>& fluid = geometry.fluid;
    std::vector<std::byte> staging(fluid.size() * device_size<real4>(memory.precision()));
    const auto upload_fluid = [&](auto array, auto of_particle) {
        memory.upload_each(array, fluid.size(), staging,
                           [&](std::size_t i) { return of_particle(fluid[i]); });
    };
    // Any particle that is not sealed in may be on the free surface, until the first step has looked.
    upload_fluid(fields.immersion, [&](const FluidParticle& each) {
        return geometry.has_free_surface && each.part == 0 ? 0.0 : 1.0;
    });
    const double stiffness = pressure_at(1, scene);
    upload_fluid(fields.state,
                 [&](const FluidParticle& each) { return State(each.position, each.pressure / stiffness); });
    upload_fluid(fields.velocity, [](const FluidParticle& each) { return real4(each.velocity, 0); });
    memory.upload_each(fields.id, fluid.size(), staging, [&](std::size_t i) { return geometry.id_of(i); });
    if (state.sizes().has(feature_parts))
        upload_fluid(fields.part, [](const FluidParticle& each) { return each.part; });
    state.set_tally(tally_for(scene, geometry));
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
    upload_fluid(fields.heat, [&](const FluidParticle& each) {
        return Heat(each.temperature, laws[each.material].conductivity, 0, 0);
    });
}

}  // namespace spume
