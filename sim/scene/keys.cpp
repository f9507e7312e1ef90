#include "sim/scene/keys.hpp"

#include <algorithm>
#include <span>

#include "sim/compute.hpp"
#include "sim/scene/limits.hpp"
#include "sim/scene/read_materials.hpp"
#include "sim/scene/view.hpp"
#include "sim/spectra/series.hpp"

namespace spume::scene_file {
namespace {

using Kind = Type::Kind;
using enum Need;

Type number(double min, double max) {
    return {.kind = Kind::number, .range = {min, max}};
}

Type positive(double max) {
    return {.kind = Kind::number, .range = {0, max, true}};
}

Type integer(double min, double max) {
    return {.kind = Kind::integer, .range = {min, max}};
}

Type choice(std::span<const std::string_view> names) {
    return {.kind = Kind::choice, .choices = {names.begin(), names.end()}};
}

Type tuple(int count, Type item) {
    return {.kind = Kind::tuple, .count = static_cast<std::size_t>(count), .item = {std::move(item)}};
}

Type list(std::size_t most, Type item) {
    return {.kind = Kind::list, .count = most, .item = {std::move(item)}};
}

Type named(std::size_t most, Type item) {
    return {.kind = Kind::named, .count = most, .item = {std::move(item)}};
}

Type section(std::vector<Key> keys, std::vector<Refusal> refusals = {}) {
    return {.kind = Kind::section, .keys = std::move(keys), .refusals = std::move(refusals)};
}

Type point(int dimensions) {
    return tuple(dimensions, number(-scene_limits::coordinate, scene_limits::coordinate));
}

Type length() {
    return number(1e-9, scene_limits::coordinate);
}

Type duration() {
    return number(1e-12, 1e9);
}

Type box(int dimensions) {
    return section({{"min", point(dimensions), required}, {"max", point(dimensions), required}});
}

Type domain_section(int dimensions) {
    const auto axes = std::span(axis_names).first(dimensions);
    return section({{"min", point(dimensions)},
                    {"max", point(dimensions)},
                    {"periodic", list(axes.size(), choice(axes))}});
}

Type mesh_section() {
    return section({{"file", {Kind::text}, required},
                    {"scale", number(1e-9, 1e9)},
                    {"rotate", tuple(3, number(-360, 360))},
                    {"translate", point(3)},
                    {"close_holes", {Kind::flag}}});
}

Type with_shape(Type owner, int dimensions) {
    const Type position = point(dimensions);
    const Key radius{"radius", length(), required};
    owner.keys.push_back({"box", box(dimensions), one_of});
    owner.keys.push_back({"sphere", section({{"center", position, required}, radius}), one_of});
    if (dimensions == 3) {
        owner.keys.push_back({"cylinder",
                              section({{"start", position, required}, {"end", position, required}, radius}),
                              one_of});
        owner.keys.push_back({"mesh", mesh_section(), one_of});
        owner.refusals.push_back({"polygon", "a polygon needs dimensions: 2; use a box, sphere or cylinder"});
    } else {
        owner.keys.push_back({"polygon", list(scene_limits::polygon_vertices, position), one_of});
        owner.refusals.push_back({"cylinder", "a cylinder needs dimensions: 3; in 2D, a sphere is a disc"});
        owner.refusals.push_back({"mesh", "a mesh needs dimensions: 3; in 2D, use a polygon"});
    }
    return owner;
}

Type time_section() {
    return section({
        {"end", duration(), required},
        {"cfl", positive(100)},
        {"max_step", duration()},
    });
}

Type compute_section() {
    return section({
        {"backend", choice(backend_names)},
        {"precision", choice(precision_names)},
        {"sparse_product", choice(product_names)},
    });
}

Type solver_section() {
    return section({
        {"pressure", choice(scheme_names)},
        {"smoothing_ratio", number(1, 3)},
        {"sound_speed", positive(1e10)},
        {"artificial_viscosity", number(0, 10)},
        {"density_diffusion", number(0, 1)},
        {"shifting", choice(shifting_names)},
        {"tolerance", number(1e-14, 0.1)},
        {"preconditioner", choice(preconditioner_names)},
        {"viscosity", choice(viscous_scheme_names)},
        {"smagorinsky", number(0, 1)},
    });
}

Type rheology_section() {
    Type rheology = section({{"model", choice(rheology_names), required}});
    for (const RheologyKey& key : rheology_keys) rheology.keys.push_back({key.name, {.range = key.range}});
    return rheology;
}

Type material_section() {
    return section({
        {"density", number(1e-6, 1e6)},
        {"kinematic_viscosity", number(0, 1e6)},
        {"rheology", rheology_section()},
        {"arrhenius", section({{"activation_energy", number(0, 1e7), required},
                               {"reference_temperature", number(1, scene_limits::temperature), required}})},
        {"surface_tension", number(0, 1e6)},
        {"conductivity", number(0, 1e9)},
        {"specific_heat", number(1e-6, 1e9)},
    });
}

Type fluid_section(int dimensions) {
    Type fluid = section({
        {"material", {Kind::name}},
        {"velocity", tuple(dimensions, {Kind::formula})},
        {"temperature", {Kind::formula}},
    });
    return with_shape(std::move(fluid), dimensions);
}

Type signal() {
    return {.kind = Kind::signal,
            .keys = {{"table", {Kind::text}, required},
                     {"column", {Kind::text}, required},
                     {"scale", number(-1e9, 1e9)}}};
}

Type waves_section(int dimensions) {
    return section({
        {"type", choice(paddle_names)},
        {"height", length(), required},
        {"period", duration(), required},
        {"depth", length(), required},
        {"direction", point(dimensions)},
        {"hinge", point(dimensions)},
        {"ramp", number(0, 1e9)},
        {"spectrum", choice(wave_spectrum_names)},
        {"gamma", number(1, 20)},
        {"seed", integer(0, 4294967295)},
    });
}

Type motion_section(int dimensions) {
    const Key axis{"axis", point(3), required};
    Type rotation = section({{"center", point(dimensions)}, {"degrees", signal(), required}});
    if (dimensions == 3) {
        rotation.keys.push_back(axis);
    } else {
        rotation.refusals.push_back(
            {axis.name, "in 2D a solid turns in its plane, anticlockwise for positive degrees; remove it"});
    }
    return section({{"translation", tuple(dimensions, signal())},
                    {"rotation", rotation},
                    {"waves", waves_section(dimensions)}});
}

Type floating_section(int dimensions) {
    std::vector<std::string_view> freedoms;
    std::ranges::remove_copy(freedom_names(dimensions), std::back_inserter(freedoms), "");
    const Type speed = number(-scene_limits::initial_speed, scene_limits::initial_speed);
    return section({
        {"density", number(1e-6, 1e6), one_of},
        {"mass", positive(1e30), one_of},
        {"center_of_mass", point(dimensions)},
        {"inertia", dimensions == 3 ? list(6, number(-1e30, 1e30)) : positive(1e30)},
        {"velocity", tuple(dimensions, speed)},
        {"angular_velocity", dimensions == 3 ? tuple(3, speed) : speed},
        {"locked", list(freedoms.size(), choice(freedoms))},
        {"friction", number(0, 10)},
    });
}

Type solid_section(int dimensions) {
    const auto faces = std::span(face_names).first(2 * static_cast<std::size_t>(dimensions));
    Type solid = section({
        {"name", {Kind::name}},
        {"container", {Kind::flag}},
        {"open", list(faces.size(), choice(faces))},
        {"wall", choice(wall_names)},
        {"motion", motion_section(dimensions)},
        {"surface_velocity", tuple(dimensions, {Kind::formula})},
        {"temperature", {Kind::formula}},
        {"floating", floating_section(dimensions)},
    });
    return with_shape(std::move(solid), dimensions);
}

Type with_gate(Type owner, int dimensions) {
    owner.keys.insert(owner.keys.begin(), {{"center", point(dimensions), required},
                                           {"direction", point(dimensions), required},
                                           {"size", tuple(dimensions - 1, length())},
                                           {"radius", length()}});
    return owner;
}

Type inlet_section(int dimensions) {
    Type inlet = section({
        {"material", {Kind::name}},
        {"speed", {Kind::flow}, one_of},
        {"velocity", tuple(dimensions, {Kind::flow}), one_of},
        {"discharge", signal(), one_of},
        {"temperature", {Kind::formula}},
    });
    return with_gate(std::move(inlet), dimensions);
}

Type outlet_section(int dimensions) {
    const Type height = number(-scene_limits::coordinate, scene_limits::coordinate);
    return with_gate(section({{"pressure", number(-1e9, 1e9)}, {"level", height}}), dimensions);
}

Type absorber_section(int dimensions) {
    return section(
        {{"box", box(dimensions), required}, {"direction", point(dimensions)}, {"strength", positive(1e9)}});
}

Type probe_section(int dimensions) {
    Type measured = section(signal().keys);
    measured.keys.push_back({"against", {Kind::text}});
    return section({
        {"name", {Kind::name}, required},
        {"height", point(dimensions - 1), one_of},
        {"pressure", point(dimensions), one_of},
        {"velocity", point(dimensions), one_of},
        {"temperature", point(dimensions), one_of},
        {"front", point(dimensions), one_of},
        {"discharge", with_gate(section({}), dimensions), one_of},
        {"force", {Kind::name}, one_of},
        {"pose", {Kind::name}, one_of},
        {"attached_to", {Kind::name}},
        {"measured", measured},
    });
}

Type spectrum_section(int dimensions) {
    return section({
        {"name", {Kind::name}, required},
        {"field", choice(field_names), one_of},
        {"probe", {Kind::name}, one_of},
        {"grid", integer(4, 16384)},
        {"every", duration()},
        {"box", box(dimensions)},
        {"window", integer(FramingRequest::shortest_window, scene_limits::probe_rows)},
        {"hop", integer(1, scene_limits::probe_rows)},
        {"window_function", choice(window_names)},
    });
}

Type output_section() {
    return section({
        {"probes_every", number(0, 1e9)},
        {"frames_every", number(0, 1e9)},
        {"checkpoint_every", number(0, 1e9)},
        {"checkpoint_wall_seconds", number(0, 1e9)},
        {"fields", list(frame_field_names.size(), choice(frame_field_names))},
        {"pictures", integer(0, 20)},
    });
}

Type camera_section(int dimensions) {
    Type camera =
        section({{"target", point(dimensions)}, {"distance", length()}, {"field_of_view", number(1, 120)}});
    for (const Key& angle : {Key{"azimuth", number(-360, 360)}, Key{"elevation", number(-90, 90)}}) {
        if (dimensions == 3) {
            camera.keys.push_back(angle);
        } else {
            camera.refusals.push_back({angle.name, "a 2D scene is seen flat; remove it"});
        }
    }
    return camera;
}

Type view_section(int dimensions) {
    return section({
        {"style", choice(style_names)},
        {"color", choice(quantity_names)},
        {"range", list(2, number(-1e30, 1e30))},
        {"clip", section({{"point", point(dimensions), required}, {"normal", point(dimensions), required}})},
        {"camera", camera_section(dimensions)},
    });
}

}  // namespace

std::vector<Key> leading_keys() {
    return {{"version", integer(1, 1)}, {"dimensions", integer(2, 3)}};
}

Type scene_type(int dimensions) {
    Type scene = section({
        {"spacing", length(), required},
        {"gravity", tuple(dimensions, number(-1e6, 1e6))},
        {"time", time_section(), required},
        {"compute", compute_section()},
        {"solver", solver_section()},
        {"domain", domain_section(dimensions)},
        {"materials", named(scene_limits::items, material_section())},
        {"fluids", list(scene_limits::items, fluid_section(dimensions))},
        {"inlets", list(scene_limits::items, inlet_section(dimensions))},
        {"outlets", list(scene_limits::items, outlet_section(dimensions))},
        {"solids", list(scene_limits::items, solid_section(dimensions))},
        {"absorbers", list(scene_limits::items, absorber_section(dimensions))},
        {"probes", list(scene_limits::items, probe_section(dimensions))},
        {"spectra", list(scene_limits::spectra, spectrum_section(dimensions))},
        {"output", output_section()},
        {"view", view_section(dimensions)},
    });
    const std::vector<Key> leading = leading_keys();
    scene.keys.insert(scene.keys.begin(), leading.begin(), leading.end());
    return scene;
}

}  // namespace spume::scene_file
