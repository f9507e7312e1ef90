// spume check: validates a scene and says what running it would take.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <filesystem>

#include "app/commands.hpp"
#include "sim/api/fit.hpp"
#include "sim/api/set_up.hpp"
#include "sim/core/units.hpp"
#include "sim/geometry/joined_spaces.hpp"
#include "sim/geometry/resolution.hpp"
#include "sim/scene_file/warnings.hpp"
#include "sim/schemes/step_limits.hpp"
#include "sim/shapes/height_field.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume {
namespace {

std::string by_axis(const glm::ivec3& counts, int dimensions) {
    const std::array all{counts.x, counts.y, counts.z};
    return fmt::format("{}", fmt::join(all.begin(), all.begin() + dimensions, " x "));
}

void row(std::string_view name, const std::string& value) {
    fmt::print("{:<17}{}\n", name, value);
}

void describe_mesh(const Shape& shape) {
    const Mesh* mesh = std::get_if<Mesh>(&shape);
    if (mesh == nullptr) return;
    const MeshModel& model = *mesh->model;
    const Box box = bounds(shape, 3);
    row("mesh", fmt::format("{}: {} triangles, {} open edges",
                            std::filesystem::path(mesh->file.path).filename().string(),
                            format_count(model.drawn_triangles), format_count(model.open_edges)));
    row("  bounds", fmt::format("{} to {} m", format_point(box.min, 3), format_point(box.max, 3)));
    row("  volume", model.has_opening || model.volume == 0 ? "none: it is not watertight"
                                                           : fmt::format("{:.6g} m3", model.volume));
}

void describe_solid(const Solid& solid, int dimensions) {
    describe_mesh(solid.sketch.shape);
    if (solid.terrain) {
        const Box box = solid.terrain->heights->box();
        row("terrain",
            fmt::format("{}: {} to {} m", solid.name, format_point(box.min, 3), format_point(box.max, 3)));
    }
    if (solid.motion) row("moving", fmt::format("{}: at up to {:.3g} m/s", solid.name, solid.top_speed));
    if (!solid.floating) return;
    row("floating",
        fmt::format("{}: {:.6g} {}, with its centre of mass at {} m", solid.name, solid.floating->mass,
                    dimensions == 3 ? "kg" : "kg/m", format_point(solid.center, dimensions)));
}

}  // namespace

void check_command(const SceneOptions& options, Console& console) {
    const Scene scene = options.load();
    console.warn(scene_warnings(scene));
    const ChosenBackend chosen = open_backend(options.request(scene));
    const Geometry geometry = geometry_for(options, scene, *chosen.backend, console);

    const std::vector<Resolution> resolution = resolution_of(scene, geometry);
    console.warn(warnings_of_resolution(resolution, scene.spacing));
    const StepLimit step = first_step_limit(scene);
    row("scene", fmt::format("{}, {}D, spacing {} m", options.file, scene.dimensions, scene.spacing));
    row("fluid particles", format_count(geometry.fluid.size()));
    row("wall elements", format_count(geometry.walls.size()));
    const std::vector<double> areas = open_areas(scene, geometry);
    for (std::size_t index = 0; index < areas.size(); ++index)
        row(fmt::format("inlet {}", index),
            fmt::format("{:.0f}% open", 100 * areas[index] / scene.inlets[index].gate.area()));
    for (const Fluid& fluid : scene.fluids) describe_mesh(fluid.sketch.shape);
    for (const Solid& solid : scene.solids) describe_solid(solid, scene.dimensions);
    for (const geometry::PlacedSolid& placed : geometry.layout->solids) {
        if (placed.is_cup) row("cup", placed.solid.name + ", with walls of its own");
    }
    for (const std::string& names : geometry::names_of_joined(*geometry.layout)) row("one space", names);
    row("domain", fmt::format("{} to {} m", format_point(scene.domain.min, scene.dimensions),
                              format_point(scene.domain.max, scene.dimensions)));
    for (const Resolution& each : resolution)
        row("resolution", fmt::format("{:.3g} spacings in {}", each.spacings, each.feature));
    row("free surface", geometry.has_free_surface ? "yes" : "none: the fluid fills its space");
    row("sound speed", fmt::format("{:.4g} m/s", scene.solver.sound_speed));
    row("viscosity", solves_viscosity(scene) ? "implicit" : "explicit");
    row("time step", fmt::format("{:.3g} s at most, set by {}", step.seconds, step.cause));
    row("steps",
        fmt::format("{} at least, to t = {} s",
                    format_count(std::llround(std::ceil(scene.time.end / step.seconds))), scene.time.end));
    for (const Spectrum& spectrum : scene.spectra) {
        row("spectrum", spectrum.is_of_field()
                            ? fmt::format("{}: {} nodes, every {} s", spectrum.name,
                                          by_axis(spectrum.nodes(), scene.dimensions), spectrum.every)
                            : fmt::format("{}: of {}, up to {:g} Hz", spectrum.name, spectrum.probe,
                                          0.5 / scene.output.probes_every));
    }
    row("backend", describe(chosen));
    row("memory",
        fmt::format("about {}, of {} free", format_bytes(device_bytes_needed(scene, chosen.backend->info())),
                    format_bytes(static_cast<double>(chosen.backend->free_bytes()))));
}

}  // namespace spume
