#include "sim/scene/read_inputs.hpp"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>

#include "sim/error.hpp"
#include "sim/io/series_file.hpp"
#include "sim/io/text_file.hpp"
#include "sim/mesh/model.hpp"
#include "sim/mesh/read.hpp"
#include "sim/scene/limits.hpp"
#include "sim/units.hpp"

namespace spume::scene_file {
namespace {

template <class Read>
auto blaming(const Entry& entry, std::string_view file, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        entry.fail(file.empty() ? error.what() : fmt::format("{}: {}", file, error.what()));
    }
}

void check_times(const Entry& entry, const TimedColumn& table, const std::string& file,
                 std::optional<double> end) {
    const std::vector<double>& times = table.times;
    if (const auto before = std::ranges::adjacent_find(times, std::greater_equal()); before != times.end()) {
        entry.fail(
            fmt::format("{}:{}: the time {} s is out of order, since it follows {} s; sort the rows, and "
                        "keep one for each time",
                        file, table.lines.at(before - times.begin() + 1), before[1], *before));
    }
    if (times.size() < 2)
        entry.fail(fmt::format("{} is too short, with one row of numbers; give two at least", file));
    if (!end) return;
    if (times.front() > 0)
        entry.fail(
            fmt::format("{} begins at {} s, after the run does; add a row for time 0", file, times.front()));
    if (times.back() < *end * (1 - 1e-9)) {
        entry.fail(fmt::format(
            "{} is too short: it ends at {} s, and time.end is {} s; add rows, or end the run sooner", file,
            times.back(), *end));
    }
}

double longest_side(const Box& box) {
    return largest_of(box.max - box.min);
}

}  // namespace

InputFile Inputs::read(const Entry& name) const {
    const std::filesystem::path path = std::filesystem::absolute(folder_ / name.text());
    std::error_code reason;
    if (!std::filesystem::exists(std::filesystem::status(path, reason)))
        name.fail(fmt::format("cannot read {}: {}; give a path from the scene's folder", path.string(),
                              reason.message()));
    return {path.string(),
            std::make_shared<std::string>(blaming(name, "", [&] { return read_input(path); }))};
}

Mesh Inputs::mesh(const Entry& entry) {
    const Entry name = entry.at("file");
    Mesh mesh{.file = read(name)};
    const std::string& path = mesh.file.path;
    entry.read("scale", mesh.scale);
    if (const auto rotate = entry.find("rotate")) mesh.rotate = rotate->vector();
    if (const auto translate = entry.find("translate")) mesh.translate = translate->vector();
    if (const auto close_holes = entry.find("close_holes")) mesh.close_holes = close_holes->flag();

    const std::string suffix = std::filesystem::path(path).extension().string();
    triangles_ += mesh::count_triangles(*mesh.file.bytes, suffix);
    if (triangles_ > scene_limits::triangles) {
        name.fail(
            fmt::format("with {}, the meshes have {} triangles, and the limit is {}; export it more coarsely",
                        path, format_count(triangles_), format_count(scene_limits::triangles)));
    }
    Surface raw = blaming(name, path, [&] { return mesh::read_triangles(*mesh.file.bytes, suffix); });
    const Box drawn = bounds(raw.vertices);
    const double furthest = mesh.scale * largest_of(glm::max(-drawn.min, drawn.max));
    const double last_digit = furthest * std::numeric_limits<float>::epsilon();
    if (last_digit > 0.2 * scene_.spacing && furthest > 100 * mesh.scale * longest_side(drawn)) {
        name.fail(fmt::format(
            "{} lies {:g} m from its origin, where its coordinates are only good to {:.2g} m; export "
            "it near the origin, and place it with translate",
            path, furthest, last_digit));
    }

    const glm::dmat3 turn(glm::dquat(glm::radians(mesh.rotate)));
    for (Vec3& vertex : raw.vertices) vertex = turn * (mesh.scale * vertex);
    mesh.model = std::make_shared<MeshModel>(std::move(raw), mesh.close_holes);
    mesh.middle = mesh.translate + mesh.model->offset;
    if (mesh.model->area == 0)
        name.fail(fmt::format("{}: its triangles have no area; export the model again", path));
    if (mesh.model->has_opening)
        blaming(name, path, [&] { mesh::check_for_lost_faces(*mesh.file.bytes, suffix); });
    const Box placed = bounds(mesh, 3);
    if (largest_of(glm::max(-placed.min, placed.max)) > scene_limits::coordinate)
        name.fail(
            fmt::format("{} reaches past {:g} m; give a smaller scale", path, scene_limits::coordinate));
    return mesh;
}

Signal Inputs::signal(const Entry& entry, bool spans_run) const {
    if (entry.kind() != Node::Kind::map) return {.formula = entry.text()};
    const Entry name = entry.at("table");
    TimeTable table{.file = read(name), .column = entry.at("column").text()};
    entry.read("scale", table.scale);
    TimedColumn column = blaming(
        name, "", [&] { return read_timed_column(*table.file.bytes, table.file.path, table.column); });
    check_times(name, column, table.file.path, spans_run ? std::optional(scene_.time.end) : std::nullopt);
    if (column.foreign_unit && !entry.find("scale")) {
        name.fail(
            fmt::format("{}: the column's unit is '{}', and Spume takes SI units and degrees; give a scale, "
                        "such as 0.001 for mm or 57.29578 for radians",
                        table.file.path, *column.foreign_unit));
    }
    table.times = std::move(column.times);
    table.values = std::move(column.values);
    return {.table = std::make_shared<TimeTable>(std::move(table))};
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
