// The sections of the table. Each *_keys.cpp has the rows of one topic, with the checks and defaults that
// take more than a row.
#pragma once

#include <filesystem>
#include <set>

#include "sim/core/error.hpp"
#include "sim/scene/scene.hpp"
#include "sim/scene_file/key_types.hpp"

namespace spume::scene_file {

// The scene that a table is bound to. While it is read, it has the values of the rows above.
struct Context {
    Scene scene;
    std::filesystem::path folder;           // where the paths of meshes and tables start
    std::size_t triangles = 0;              // in the meshes so far
    std::set<std::string> columns{"time"};  // of probes.csv, so far
};

// What a file starts from: the members' initial values, Earth's gravity and water.
Scene blank_scene(int dimensions);

// The root of the table.
Type scene_keys(Context& context);

Type gravity_keys(Context& context);
Type domain_keys(Scene& scene);
Type material_list(std::vector<Material>& materials);
Type fluid_keys(Fluid& fluid, Context& context);
Type inlet_keys(Inlet& inlet, Context& context);
Type outlet_keys(Outlet& outlet, Context& context);
// Once the solids are known.
void attach_openings(const Entry& root, Scene& scene);
std::size_t solid_named(const Entry& name, const Scene& scene);
// Refuses a key of a material or a solid that the rest of the scene leaves with nothing to act on.
void check_materials_apply(const Entry& root, const Scene& scene);
Type solid_keys(Solid& solid, Context& context);
Type motion_keys(Motion& motion, Context& context);
Type waves_keys(Waves& waves, Context& context);
Type floating_keys(Floating& floating, Solid& solid, Context& context);
Type link_keys(Link& link, const Scene& scene);
Type absorber_keys(Absorber& absorber, const Scene& scene);
Type probe_keys(Probe& probe, Context& context);
Type spectrum_keys(Spectrum& spectrum, const Scene& scene);
Type view_keys(ViewSettings& view, int dimensions);

// Parts of several sections.
// `instead` are the owner's own alternatives to a shape. With `is_replaced`, one of those was given.
Keys shape_rows(Sketch& sketch, Context& context, const Keys& instead = {}, bool is_replaced = false);
Type terrain_keys(Terrain& terrain, Context& context);
Type pool_keys(Pool& pool, int dimensions);
Keys gate_rows(Gate& gate, int dimensions);
Type solid_by_name(std::size_t& index, const Scene& scene);
Type material_by_name(std::size_t& index, const Scene& scene);
Key material_row(std::size_t& index, const Scene& scene);
Type box_keys(Box& box, int dimensions);
Type mesh_keys(Mesh& mesh, Context& context);
Type input_file(InputFile& file, const Context& context);
Type signal_keys(Signal& signal, const Context& context);
// A measured series need not span the run.
Type table_keys(Signal& signal, const Context& context, bool spans_run, const Keys& more = {});

// These follow the reading of all that they depend on. `owner` is the entry that has the key.
void check_box(const Entry& entry, const Box& box, int dimensions, int flat_axes = 0);
void check_temperature(const Entry& owner, const Box& bounds);
void check_mesh_units(const Entry& root, const Scene& scene);
Shape complete_shape(const Entry& owner, const Sketch& sketch, const Scene& scene, int flat_axes = 0);
void complete_terrain(const Entry& owner, const Terrain& terrain, Solid& solid, const Scene& scene);
// Those that have not been filled yet.
void fill_pools(Scene& scene);
void complete_gate(const Entry& entry, Gate& gate, const Scene& scene);
void complete_motion(const Entry& entry, Motion& motion, Solid& solid, const Scene& scene);
void complete_waves(const Entry& entry, Waves& waves, const Solid& solid, const Scene& scene);
void complete_floating(const Entry& entry, Floating& floating, Solid& solid, int dimensions);
// Its force, its torque and its motion. `owner` is the solid.
void complete_drive(const Entry& owner, Floating& floating, Solid& solid, const Scene& scene);
// Refuses joints that contradict each other, and finds the bodies that are tied.
void complete_links(const Entry& root, Scene& scene);
// Once the sound speed is known.
int default_nodes(const Link& line, const Scene& scene);
void complete_domain(const Entry& root, Scene& scene);
void complete_spectrum(const Entry& entry, Spectrum& spectrum, const Scene& scene);

// Gives an error of `read` the place of the entry that names the file.
template <class Read>
auto blaming(const Entry& entry, std::string_view file, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        entry.fail(file.empty() ? error.what() : std::string(file) + ": " + error.what());
    }
}

}  // namespace spume::scene_file
