#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>

#include "sim/core/limits.hpp"
#include "sim/core/message.hpp"
#include "sim/core/units.hpp"
#include "sim/scene_file/read_inputs.hpp"
#include "sim/shapes/mesh/model.hpp"
#include "sim/shapes/mesh/read.hpp"

namespace spume::scene_file {
namespace {

double longest_side(const Box& box) {
    return largest_of(box.max - box.min);
}

}  // namespace

Mesh Inputs::mesh(const Entry& entry) {
    const Entry name = entry.at("file");
    Mesh mesh{.file = read(name)};
    const std::string& path = mesh.file.path;
    entry.read("scale", mesh.scale);
    if (const auto rotate = entry.find("rotate")) mesh.rotate = rotate->vector();
    if (const auto translate = entry.find("translate")) mesh.translate = translate->vector();
    if (const auto close_holes = entry.find("close_holes")) mesh.close_holes = close_holes->flag();

    const std::string suffix = std::filesystem::path(path).extension().string();
    mesh::Drawing drawing = blaming(name, path, [&] {
        return mesh::read_drawing(*mesh.file.bytes, suffix, scene_limits::triangles - triangles_);
    });
    Surface& raw = drawing.surface;
    triangles_ += raw.triangles.size();
    // Assimp drops the unit that such a file declares, and it is seldom the metre.
    if (equal_but_for_case(suffix, ".3mf") && !entry.find("scale"))
        name.fail(
            fmt::format("{}: the unit of a 3MF file is not read; give scale: 0.001 for millimetres, which is "
                        "usual, or 0.0254 for inches",
                        path));
    const double furthest = mesh.scale * drawing.largest_float;
    const double last_digit = furthest * std::numeric_limits<float>::epsilon();
    if (last_digit > 0.2 * scene_.spacing &&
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
    // An OBJ file has no last word, but one that is cut off among its faces leaves vertices unused.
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
    return mesh;
}

void check_mesh_units(const Entry& root, const Scene& scene) {
    std::vector<std::pair<Entry, const Mesh*>> unscaled;
    double size_of_rest = 0;
    const auto sort_out = [&](const auto& owners, std::string_view key) {
        for (std::size_t index = 0; const Entry& entry : root.children_of(key)) {
            const Shape& shape = owners[index++].shape;
            if (const auto mesh = entry.find("mesh"); mesh && !mesh->find("scale")) {
                unscaled.emplace_back(*mesh, &std::get<Mesh>(shape));
            } else {
                size_of_rest = std::max(size_of_rest, longest_side(bounds(shape, scene.dimensions)));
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
