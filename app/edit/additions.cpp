#include "app/edit/additions.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/core/error.hpp"
#include "sim/core/limits.hpp"
#include "sim/core/message.hpp"
#include "sim/core/round_numbers.hpp"
#include "sim/files/text_file.hpp"
#include "sim/shapes/boxes.hpp"
#include "sim/shapes/mesh/read.hpp"

namespace spume::edit {
namespace {

std::string quoted_text(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// With `always_numbers`, the first is STEM_1.
template <class Named>
std::string free_name(const std::string& stem, const std::vector<Named>& taken, bool always_numbers = true) {
    for (int number = 1;; ++number) {
        const std::string name = number == 1 && !always_numbers ? stem : fmt::format("{}_{}", stem, number);
        if (std::ranges::count(taken, name, &Named::name) == 0) return quoted_text(name);
    }
}

Assignments new_solid(const std::string& name, const std::string& shape, const Scene& scene) {
    return {fmt::format("solids.{}={{name: {}, {}}}", scene.solids.size(), name, shape)};
}

Assignments new_probe(const std::string& stem, const std::string& keys, const Scene& scene) {
    return {
        fmt::format("probes.{}={{name: {}, {}}}", scene.probes.size(), free_name(stem, scene.probes), keys)};
}

Vec3 rounded(const Vec3& point, double about) {
    return glm::round(point / round_number_near(about)) * round_number_near(about);
}

Vec3 middle_of_floor(const Box& stage, const Scene& scene) {
    return glm::mix(rounded(geometry::centre_of(stage), scene.spacing / 2), stage.min, scene.up());
}

}  // namespace

std::string new_scene(int dimensions) {
    const auto corner = [&](double length, double height) {
        return text_of({length, dimensions == 3 ? 0.48 : height, height}, dimensions);
    };
    const std::string origin = text_of(Vec3(0), dimensions);
    return fmt::format(
        "{0}spacing: {1}\ntime: {{end: 1}}\n"
        "fluids:\n  - box: {{min: {2}, max: {3}}}\n"
        "solids:\n  - {{name: tank, box: {{min: {2}, max: {4}}}, container: true}}\n",
        dimensions == 2 ? "dimensions: 2\n" : "", dimensions == 2 ? 0.01 : 0.02, origin, corner(0.4, 0.32),
        corner(1.6, 0.8));
}

Assignments new_primitive(Primitive primitive, const Box& stage, const Scene& scene) {
    const Vec3 room = geometry::size_of(stage);
    const double side =
        round_number_near(std::max(std::min({room.x, room.y, room[scene.up_axis()]}) / 4, 4 * scene.spacing));
    const auto text = [&](const Vec3& point) { return text_of(point, scene.dimensions); };
    const Vec3 foot = middle_of_floor(stage, scene);
    const Vec3 centre = foot + (primitive == Primitive::water ? 2.5 : 0.5) * side * scene.up();
    const std::string box =
        fmt::format("box: {{min: {}, max: {}}}", text(centre - side / 2), text(centre + side / 2));
    if (primitive == Primitive::water) return {fmt::format("fluids.{}={{{}}}", scene.fluids.size(), box)};
    if (primitive == Primitive::box) return new_solid(free_name("box", scene.solids), box, scene);
    if (primitive == Primitive::sphere)
        return new_solid(free_name("sphere", scene.solids),
                         fmt::format("sphere: {{center: {}, radius: {}}}", text(centre), tidy(side / 2)),
                         scene);
    return new_solid(free_name("cylinder", scene.solids),
                     fmt::format("cylinder: {{start: {}, end: {}, radius: {}}}", text(foot),
                                 text(foot + 3 * side * scene.up()), tidy(side / 2)),
                     scene);
}

bool is_mesh_file(const std::filesystem::path& file) {
    return std::ranges::any_of(std::array{".stl", ".obj", ".ply", ".3mf", ".gltf", ".glb"},
                               [&](const char* suffix) {
                                   return scene_file::equal_but_for_case(file.extension().string(), suffix);
                               });
}

Assignments new_mesh(const std::filesystem::path& file, const Box& stage, const Scene& scene) {
    if (scene.dimensions == 2)
        scene_file::refuse(file.string(), "a mesh needs a 3D scene; open one, or start one with N");
    Box box;
    try {
        box = bounds(mesh::read_drawing(read_input(file), file.extension().string(), scene_limits::triangles)
                         .surface.vertices);
    } catch (const Error& error) {
        scene_file::refuse(file.string(), error.what());
    }
    const double size = largest_of(geometry::size_of(box));
    const double room = largest_of(geometry::size_of(stage));
    constexpr std::array units{1.0, 0.001, 0.01, 0.0254};
    const auto* unit = std::ranges::find_if(
        units, [&](double each) { return each * size <= room && each * size >= 3 * scene.spacing; });
    const double scale = unit != units.end() ? *unit : round_number_near(room / 4 / std::max(size, 1e-30));
    box = {scale * box.min, scale * box.max};
    std::string shape = fmt::format("mesh: {{file: {}, scale: {}",
                                    quoted_text(std::filesystem::absolute(file).string()), scale);
    // A part is often drawn from the origin, which is also a tank's corner.
    if (!contains(geometry::grown(stage, 1e-3 * scene.spacing), box) ||
        glm::length(glm::dvec2(box.min - stage.min)) < scene.spacing) {
        const Vec3 foot =
            glm::mix(rounded(geometry::centre_of(box), scene.spacing / 10), box.min, scene.up());
        shape += ", translate: " + text_of(middle_of_floor(stage, scene) - foot, 3);
    }
    return new_solid(free_name(file.stem().string().substr(0, 60), scene.solids, false), shape + '}', scene);
}

Assignments new_gauge(const Vec3& point, const Scene& scene) {
    return new_probe("gauge",
                     "elevation: " + text_of(rounded(point, scene.spacing / 4), scene.dimensions - 1), scene);
}

Assignments new_sensor(const Vec3& point, std::optional<std::size_t> solid, const Scene& scene) {
    const std::string carrier = solid && scene.solids[*solid].moves()
                                    ? ", attached_to: " + quoted_text(scene.solids[*solid].name)
                                    : "";
    return new_probe("sensor",
                     "pressure: " + text_of(rounded(point, scene.spacing / 20), scene.dimensions) + carrier,
                     scene);
}

Assignments new_section(const Vec3& point, int axis, const Box& stage, const Scene& scene) {
    Gate gate{.center = geometry::centre_of(stage)};
    gate.center[axis] = rounded(point, scene.spacing / 4)[axis];
    gate.direction[axis] = 1;
    const Vec3 size = glm::abs(geometry::size_of(stage) * gate.axes());
    return new_probe(
        "section",
        fmt::format("discharge: {{center: {}, direction: {}, size: {}}}",
                    text_of(gate.center, scene.dimensions), text_of(gate.direction, scene.dimensions),
                    text_of(size, scene.dimensions - 1)),
        scene);
}

Assignments new_load_probes(std::size_t solid, const Scene& scene) {
    const std::string& name = scene.solids[solid].name;
    Assignments assignments;
    for (const auto& [kind, key] :
         {std::pair(ProbeKind::force, "force"), {ProbeKind::max_pressure, "max_pressure"}}) {
        const auto is_there = [&, wanted = kind](const Probe& probe) {
            return probe.kind == wanted && probe.solid == solid;
        };
        if (std::ranges::any_of(scene.probes, is_there)) continue;
        assignments.push_back(fmt::format(
            "probes.{}={{name: {}, {}: {}}}", scene.probes.size() + assignments.size(),
            free_name(name + (kind == ProbeKind::force ? "_force" : "_pressure"), scene.probes, false), key,
            quoted_text(name)));
    }
    return assignments;
}

}  // namespace spume::edit
