#include "sim/scene/survey.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

void check_holds_a_layer(const Entry& entry, const Box& box, const Scene& scene) {
    constexpr double half_with_rounding_error = 0.5 - 1e-9;
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        const double thickness = box.max[axis] - box.min[axis];
        if (thickness / scene.spacing >= half_with_rounding_error) continue;
        entry.fail_as_a_whole(fmt::format(
            "{:g} m in {} is under half the spacing of {:g} m, so it holds no particles; thicken it or use a "
            "finer spacing",
            thickness, axis_names[axis], scene.spacing));
    }
}

void survey_velocity(const Entry& entry, Fluid& fluid, int dimensions) {
    const std::optional<double> speed = initial_speed(fluid, dimensions);
    if (!speed) entry.fail_as_a_whole("is not a finite number anywhere in the fluid; check the formulas");
    if (*speed > scene_limits::initial_speed) {
        entry.fail_as_a_whole(
            fmt::format("reaches {:g} m/s; keep to {:g}", *speed, scene_limits::initial_speed));
    }
    fluid.top_speed = *speed;
}

void complete_fluid(const Entry& entry, Fluid& fluid, const Scene& scene) {
    // A pool is filled once the solids are known.
    fluid.shape =
        fluid.pool ? Box{fluid.pool->point, fluid.pool->point} : complete_shape(entry, fluid.sketch, scene);
    if (const auto* mesh = std::get_if<Mesh>(&fluid.sketch.shape); mesh != nullptr && volume(*mesh, 3) == 0)
        entry.at("mesh").fail(
            fmt::format("{} is an open sheet, which holds no fluid; close it", mesh->file.path));
    if (const auto box = entry.find("box"))
        check_holds_a_layer(*box, std::get<Box>(fluid.sketch.shape), scene);
    if (const auto velocity = entry.find("velocity")) survey_velocity(*velocity, fluid, scene.dimensions);
    check_temperature(entry, bounds(fluid.shape, scene.dimensions));
}

}  // namespace

Type fluid_keys(Fluid& fluid, Context& context) {
    const Scene& scene = context.scene;
    const Keys keys{
        material_row(fluid.material, scene),
        {"velocity", formulas(fluid.velocity, scene.dimensions, Kind::formula), "m/s",
         "At the start: a formula for each axis. The speed is at most 1e6."},
        {"temperature", maybe(fluid.temperature, text, Kind::formula), "K",
         "At the start: a formula in the coordinates.", by_default("293.15")},
    };
    const Key pool{"pool", maybe(fluid.pool, pool_keys, scene.dimensions), "",
                   "All the space below a level that connects to a point.", one_of};
    return section(joined(keys, shape_rows(fluid.sketch, context, {pool}, fluid.pool.has_value())),
                   [&](const Entry& entry) { complete_fluid(entry, fluid, scene); });
}

}  // namespace spume::scene_file
