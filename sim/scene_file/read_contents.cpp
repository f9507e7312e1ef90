#include "sim/scene_file/read_contents.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <set>

#include "sim/core/limits.hpp"
#include "sim/scene/probe_columns.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene_file/keys.hpp"
#include "sim/scene_file/read_materials.hpp"
#include "sim/scene_file/read_motion.hpp"
#include "sim/scene_file/read_openings.hpp"
#include "sim/scene_file/read_shape.hpp"
#include "sim/scene_file/start.hpp"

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

void read_velocity(const Entry& entry, Fluid& fluid, int dimensions) {
    std::ranges::transform(entry.children(), fluid.velocity.begin(), &Entry::text);
    const std::optional<double> speed = initial_speed(fluid, dimensions);
    if (!speed) entry.fail_as_a_whole("is not a finite number anywhere in the fluid; check the formulas");
    if (*speed > scene_limits::initial_speed) {
        entry.fail_as_a_whole(
            fmt::format("reaches {:g} m/s; keep to {:g}", *speed, scene_limits::initial_speed));
    }
    fluid.top_speed = *speed;
}

Fluid read_fluid(const Entry& entry, const Scene& scene, Inputs& inputs) {
    Fluid fluid;
    fluid.where = entry.where();
    fluid.material = read_material(entry, scene);
    fluid.shape = read_shape(entry, scene.dimensions, inputs);
    if (const auto* mesh = std::get_if<Mesh>(&fluid.shape); mesh != nullptr && volume(*mesh, 3) == 0)
        entry.at("mesh").fail(
            fmt::format("{} is an open sheet, which holds no fluid; close it", mesh->file.path));
    if (const auto* box = std::get_if<Box>(&fluid.shape)) check_holds_a_layer(entry.at("box"), *box, scene);
    if (const auto velocity = entry.find("velocity")) read_velocity(*velocity, fluid, scene.dimensions);
    fluid.temperature = read_temperature(entry, bounds(fluid.shape, scene.dimensions));
    return fluid;
}

Solid read_solid(const Entry& entry, const Scene& scene, Inputs& inputs) {
    Solid solid;
    solid.where = entry.where();
    const auto name = entry.find("name");
    solid.name = name ? name->text() : default_solid_name(scene.solids.size());
    if (std::ranges::count(scene.solids, solid.name, &Solid::name) > 0) {
        name.value_or(entry).fail(fmt::format("another solid is named '{}'; rename one", solid.name));
    }
    if (const auto container = entry.find("container")) solid.container = container->flag();
    entry.read("wall", solid.wall, wall_names);
    solid.shape = read_shape(entry, scene.dimensions, inputs, solid.container ? 0 : 1);
    for (const Entry& face : entry.children_of("open")) {
        if (!solid.container || !std::holds_alternative<Box>(solid.shape)) {
            entry.at("open").fail("only a box with container: true has faces to open; remove it");
        }
        solid.open.at(face.choice(face_names)) = true;
    }
    solid.temperature = read_temperature(entry, bounds(solid.shape, scene.dimensions));
    read_movement(entry, scene, inputs, solid);
    return solid;
}

std::size_t solid_named(const Entry& name, const Scene& scene) {
    if (scene.solids.empty()) name.fail("the scene has no solids; add one of this name");
    Names names;
    for (const Solid& solid : scene.solids) names.push_back(solid.name);
    return name.choice(names);
}

Probe read_probe(const Entry& entry, const Scene& scene) {
    Probe probe;
    probe.where = entry.where();
    probe.name = entry.at("name").text();
    const auto* const key = std::ranges::find_if(
        probe_kind_names, [&](std::string_view kind) { return entry.find(kind).has_value(); });
    probe.kind = static_cast<ProbeKind>(key - probe_kind_names.begin());
    if (probe.kind == ProbeKind::discharge) {
        probe.gate = read_gate(entry.at(*key), scene);
    } else if (probe.reads_fluid()) {
        probe.vector = entry.at(*key).vector();
    } else {
        probe.solid = solid_named(entry.at(*key), scene);
    }
    if (const auto carrier = entry.find("attached_to")) {
        if (!probe.has_place())
            carrier->fail(
                "only a height, pressure, velocity or temperature probe has a place to attach; remove it");
        probe.solid = solid_named(*carrier, scene);
    }
    if (probe.kind == ProbeKind::front && glm::length(probe.vector) == 0) {
        entry.at("front").fail_as_a_whole("the direction is zero; point it the way that the fluid advances");
    }
    return probe;
}

void read_measured(const Entry& entry, const Inputs& inputs, int dimensions, Probe& probe) {
    probe.measured = inputs.signal(entry, false);
    const std::vector<std::string> columns = probe_columns(probe, dimensions);
    const auto against = entry.find("against");
    if (!against && columns.size() > 1)
        entry.fail(fmt::format("the probe has several columns; add `against`, with one of {}",
                               fmt::join(columns, ", ")));
    probe.measured_column = columns.at(against ? against->choice(Names(columns.begin(), columns.end())) : 0);
}

void read_probes(const Entry& root, const Inputs& inputs, Scene& scene) {
    std::set<std::string> columns{"time"};
    std::set<std::string> names;
    for (const Entry& entry : root.children_of("probes")) {
        Probe& probe = scene.probes.emplace_back(read_probe(entry, scene));
        if (const auto measured = entry.find("measured"))
            read_measured(*measured, inputs, scene.dimensions, probe);
        if (!names.insert(probe.name).second) {
            entry.at("name").fail(fmt::format("another probe is named '{}'; rename one", probe.name));
        }
        for (const std::string& column : probe_columns(probe, scene.dimensions)) {
            if (columns.insert(column).second) continue;
            entry.at("name").fail(
                fmt::format("probes.csv already has a column '{}'; rename the probe", column));
        }
    }
}

// Before any outline is checked, since that takes the square of its length.
void check_vertex_count(const Entry& root) {
    std::size_t vertices = 0;
    for (const std::string_view list : {"fluids", "solids"}) {
        for (const Entry& entry : root.children_of(list)) {
            vertices += entry.children_of("polygon").size();
            if (vertices <= scene_limits::polygon_vertices) continue;
            entry.at("polygon").fail(fmt::format("the polygons have too many vertices; keep to {} in all",
                                                 scene_limits::polygon_vertices));
        }
    }
}

}  // namespace

void read_contents(const Entry& root, const std::filesystem::path& folder, Scene& scene) {
    Inputs inputs(folder, scene);
    check_vertex_count(root);
    scene.materials = read_materials(root);
    for (const Entry& entry : root.children_of("fluids"))
        scene.fluids.push_back(read_fluid(entry, scene, inputs));
    for (const Entry& entry : root.children_of("inlets"))
        scene.inlets.push_back(read_inlet(entry, scene, inputs));
    for (const Entry& entry : root.children_of("outlets")) scene.outlets.push_back(read_outlet(entry, scene));
    if (scene.fluids.empty() && scene.inlets.empty())
        root.at("fluids").fail("there is no fluid; add one with a shape, such as a box, or an inlet");
    for (const Entry& entry : root.children_of("solids"))
        scene.solids.push_back(read_solid(entry, scene, inputs));
    check_mesh_units(root, scene);
    survey_fluid_speeds(scene);
    for (const Entry& entry : root.children_of("absorbers"))
        scene.absorbers.push_back(read_absorber(entry, scene));
    read_probes(root, inputs, scene);
}

}  // namespace spume::scene_file
