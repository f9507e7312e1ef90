#include "tests/fuzz/readers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "backends/cpu/cpu_backend.hpp"
#include "sim/api/simulation.hpp"
#include "sim/core/error.hpp"
#include "sim/files/archive.hpp"
#include "sim/files/raster/raster.hpp"
#include "sim/files/series_file.hpp"
#include "sim/files/table.hpp"
#include "sim/files/text_file.hpp"
#include "sim/scene_file/load.hpp"
#include "sim/scene_file/save.hpp"
#include "sim/shapes/height_field.hpp"
#include "sim/shapes/mesh/model.hpp"
#include "sim/shapes/mesh/read.hpp"
#include "tests/fuzz/mesh_samples.hpp"

namespace spume::testing {

namespace {

std::string shipped(const std::string& name) {
    return read_file(SPUME_SOURCE_DIR "/" + name);
}

void promise(bool is_kept, const char* what) {
    if (!is_kept) throw std::logic_error(what);
}

bool is_finite(double value) {
    return std::isfinite(value);
}

void read_scene(const std::string& text) {
    const std::string saved = scene_to_yaml(parse_scene(text, "scene.yaml"));
    try {
        promise(scene_to_yaml(parse_scene(saved, "scene.yaml")) == saved, "a saved scene is another scene");
    } catch (const Error& error) {
        promise(false, error.what());
    }
}

void read_table(const std::string& text) {
    const Table table(text, "table.csv");
    for (const Table::Column& column : table.columns())
        promise(column.values.size() == table.rows(), "a column has another length than its table");
    const std::string name = table.columns().size() > 1 ? table.columns()[1].name : "time";
    std::vector<std::string> notes;
    const Series series = read_series(text, "table.csv", {.column = name, .fill_holes = true}, notes).series;
    promise(series.interval > 0 && std::ranges::all_of(series.values, is_finite),
            "a series is not one of numbers");
    promise(std::ranges::all_of(read_timed_column(text, "table.csv", name).values, is_finite),
            "a column has a hole");
}

void read_mesh(const std::string& bytes, std::string_view suffix) {
    constexpr std::size_t most_triangles = 1000;
    Surface surface = mesh::read_drawing(bytes, suffix, most_triangles).surface;
    promise(surface.triangles.size() <= most_triangles, "triangles have escaped the limit");
    for (const Vec3& vertex : surface.vertices)
        promise(std::isfinite(length(vertex)), "a vertex is not finite");
    promise(MeshModel(std::move(surface), true).area >= 0, "a mesh has no area to speak of");
}

void read_terrain(const std::string& bytes) {
    const HeightField ground(read_raster(bytes, "ground"), Vec3(1), Vec3(0), 1);
    for (const Vec3& vertex : ground.surface_in({Vec3(-1e300), Vec3(1e300)}, 20).vertices)
        promise(std::isfinite(vertex.z), "a height is not finite");
}

// The checksum is made to fit, or next to nothing would get past it.
void read_checkpoint(const std::string& content) {
    static const Scene scene = load_scene(SPUME_SOURCE_DIR "/tests/cli/checkpoints/stream.yaml");
    static const Geometry geometry = build_geometry(scene);
    const std::optional<Archive> archive =
        Archive::parse(content + fmt::format("crc32 {:08x}\n", checksum(content)));
    if (!archive) throw Error(ExitCode::bad_input, "it is damaged");
    const auto cpu = open_cpu(Precision::fp32, 1);
    Simulation simulation(scene, geometry, *cpu);
    simulation.restore(*archive);
    promise(simulation.is_between_steps(), "a run goes on from the middle of a step");
}

}  // namespace

std::vector<Reader> all_readers() {
    const std::string checkpoint = shipped("tests/cli/checkpoints/format_1.spume");
    const std::string newer = shipped("tests/cli/checkpoints/format_2.spume");
    return {
        {"scene",
         {shipped("configs/marin.yaml"), shipped("configs/lava.yaml"), shipped("configs/box_in_waves.yaml"),
          shipped("configs/flume.yaml"), shipped("tests/cli/checkpoints/stream.yaml")},
         read_scene},
        {"table",
         {"time,a,\"b,c\"\n0,1,\n0.5,-2e-3,4\n",
          "A title\r\n\r\nTime;p\r\ns;Pa\r\n0,1;1000,5\r\n0,2;7\r\n0,3;-1\r\n"},
         read_table},
        {"terrain",
         {"ncols 3\nnrows 3\nxllcorner 5\nyllcorner 7\ncellsize 2\nNODATA_value -1\n1 2 3\n4 -1 6\n7 8 9\n",
          "0 0 1\n1 0 2\n2 0 2\n0 1 3\n1 1 4\n2 1 4\n"},
         read_terrain},
        {"obj",
         {shipped("configs/meshes/hull.obj")},
         [](const std::string& bytes) { read_mesh(bytes, ".obj"); }},
        {"stl",
         {binary_stl(),
          "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
          "0\nendloop\nendfacet\nendsolid a\n"},
         [](const std::string& bytes) { read_mesh(bytes, ".stl"); }},
        {"ply", {text_ply(), binary_ply()}, [](const std::string& bytes) { read_mesh(bytes, ".ply"); }},
        {"gltf",
         {embedded_gltf(), binary_gltf()},
         [](const std::string& bytes) { read_mesh(bytes, bytes.starts_with("glTF") ? ".glb" : ".gltf"); }},
        {"checkpoint",
         {checkpoint.substr(0, checkpoint.rfind("crc32 ")), newer.substr(0, newer.rfind("crc32 "))},
         read_checkpoint},
    };
}

}  // namespace spume::testing
