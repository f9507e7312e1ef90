#include <glm/gtc/quaternion.hpp>

#include "sim/scene_file/sections.hpp"
#include "sim/shapes/mesh/model.hpp"
#include "sim/shapes/mesh/read.hpp"

namespace spume::scene_file {
namespace {

double longest_side(const Box& box) {
    return largest_of(box.max - box.min);
}

void load_mesh(const Entry& entry, Mesh& mesh, Context& context) {
    const Entry name = entry.at("file");
    const std::string& path = mesh.file.path;
    const std::string suffix = std::filesystem::path(path).extension().string();
    mesh::Drawing drawing = blaming(name, path, [&] {
        return mesh::read_drawing(*mesh.file.bytes, suffix, scene_limits::triangles - context.triangles);
    });
    Surface& raw = drawing.surface;
    context.triangles += raw.triangles.size();
    // Assimp drops the unit that such a file declares, and it is seldom the metre.
    if (equal_but_for_case(suffix, ".3mf") && !entry.find("scale"))
        name.fail(
            fmt::format("{}: the unit of a 3MF file is not read; give scale: 0.001 for millimetres, which is "
                        "usual, or 0.0254 for inches",
                        path));
    const double furthest = mesh.scale * drawing.largest_float;
    const double last_digit = furthest * std::numeric_limits<float>::epsilon();
    if (last_digit > 0.2 * context.scene.spacing &&
        furthest > 100 * mesh.scale * longest_side(bounds(raw.vertices))) {
        name.fail(fmt::format(
            "{} lies {:g} m from its origin, where its coordinates are only good to {:.2g} m; export "
            "it near the origin, and place it with translate, or export it as OBJ in double precision",
            path, furthest, last_digit));
    }

    const std::size_t vertices = raw.vertices.size() + drawing.loose_vertices;
    const glm::dmat3 turn(glm::dquat(glm::radians(mesh.rotate)));
    for (Vec3& vertex : raw.vertices) vertex = turn * (mesh.scale * vertex);
    mesh.model = std::make_shared<MeshModel>(std::move(raw), mesh.close_holes);
    mesh.middle = mesh.translate + mesh.model->offset;
    if (mesh.model->area == 0)
        name.fail(fmt::format("{}: its triangles have no area; export the model again", path));
    // OBJ has no end marker, but a file that is cut off among its faces leaves vertices unused.
    if (mesh.model->has_opening && drawing.loose_vertices >= std::max<std::size_t>(3, vertices / 50)) {
        name.fail(fmt::format(
            "{}: it seems to be cut off: it is open, and {} of its {} vertices belong to no face; "
            "export or copy it again, or delete the loose vertices",
            path, drawing.loose_vertices, vertices));
    }
    const Box placed = bounds(mesh, 3);
    if (largest_of(glm::max(-placed.min, placed.max)) > scene_limits::coordinate)
        name.fail(
            fmt::format("{} reaches past {:g} m; give a smaller scale", path, scene_limits::coordinate));
}

}  // namespace

Type mesh_keys(Mesh& mesh, Context& context) {
    const Keys keys{
        {"file", input_file(mesh.file, context), "",
         "An STL, OBJ, PLY, 3MF or glTF file. The path starts at the scene's folder.", required},
        {"scale", number(mesh.scale, 1e-9, 1e9), "",
         "Metres in a unit of the file: 0.001 for millimetres. A 3MF file requires it."},
        {"rotate", tuple(mesh.rotate, 3, number, -360, 360), "degrees",
         "About x, y and z in turn, after the scaling."},
        {"translate", point(mesh.translate, 3), "m", "After the rotation."},
        {"close_holes", flag(mesh.close_holes), "",
         "Patches holes of at most 2% of a part's area, and single missing triangles, with a warning."},
    };
    return section(keys, [&](const Entry& entry) { load_mesh(entry, mesh, context); });
}

// Refuses a mesh that has no `scale`, and a size that suggests another unit than metres.
void check_mesh_units(const Entry& root, const Scene& scene) {
    std::vector<std::pair<Entry, const Mesh*>> unscaled;
    double size_of_rest = 0;
    const auto sort_out = [&](const auto& owners, std::string_view key) {
        for (std::size_t index = 0; const Entry& entry : root.children_of(key)) {
            const auto& owner = owners[index++];
            if (const auto mesh = entry.find("mesh"); mesh && !mesh->find("scale")) {
                unscaled.emplace_back(*mesh, &std::get<Mesh>(owner.sketch.shape));
            } else {
                size_of_rest = std::max(size_of_rest, longest_side(bounds(owner.shape, scene.dimensions)));
            }
        }
    };
    sort_out(scene.fluids, "fluids");
    sort_out(scene.solids, "solids");
    const double largest =
        size_of_rest > 0 ? std::max(3 * size_of_rest, 100 * scene.spacing) : 1000 * scene.spacing;
    for (const auto& [entry, mesh] : unscaled) {
        const double size = longest_side(mesh->model->box);
        if (size >= scene.spacing && size <= largest) continue;
        entry.fail(
            fmt::format("{} is {:g} m long, which is {:.5g} spacings, so its unit is hardly the metre; give "
                        "scale: 0.001 for millimetres, 0.0254 for inches, or 1 if the size is right",
                        mesh->file.path, size, size / scene.spacing));
    }
}

}  // namespace spume::scene_file
