#include "sim/scene/save.hpp"

#include <fmt/format.h>

#include "sim/scene/document.hpp"
#include "sim/scene/keys.hpp"

namespace spume {
namespace {

using namespace scene_file;

// The shortest digits that read back exactly. YAML 1.1 readers take 1e-06 for text, but not 1.0e-06.
std::string number(double value) {
    std::string text = fmt::format("{}", value);
    const std::size_t exponent = text.find('e');
    if (exponent != std::string::npos && text.find('.') == std::string::npos) text.insert(exponent, ".0");
    return text;
}

std::string bracketed(const std::vector<std::string>& items) {
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string point(const Vec3& value, int dimensions) {
    std::vector<std::string> components(dimensions);
    for (int axis = 0; axis < dimensions; ++axis) components[axis] = number(value[axis]);
    return bracketed(components);
}

std::string corners(const Box& box, int dimensions) {
    return fmt::format("{{min: {}, max: {}}}", point(box.min, dimensions), point(box.max, dimensions));
}

struct ShapeWriter {
    int dimensions;

    std::string operator()(const Box& box) const { return "box: " + corners(box, dimensions); }

    std::string operator()(const Sphere& sphere) const {
        return fmt::format("sphere: {{center: {}, radius: {}}}", point(sphere.center, dimensions),
                           number(sphere.radius));
    }

    std::string operator()(const Cylinder& cylinder) const {
        return fmt::format("cylinder: {{start: {}, end: {}, radius: {}}}", point(cylinder.start, dimensions),
                           point(cylinder.end, dimensions), number(cylinder.radius));
    }

    std::string operator()(const Polygon& polygon) const {
        std::vector<std::string> vertices;
        vertices.reserve(polygon.vertices.size());
        for (const glm::dvec2& vertex : polygon.vertices) vertices.push_back(point(Vec3{vertex, 0}, 2));
        return "polygon: " + bracketed(vertices);
    }
};

std::string domain(const Scene& scene) {
    std::vector<std::string> axes;
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        if (scene.periodic[axis]) axes.emplace_back(axis_names.at(axis));
    }
    return fmt::format("{{min: {}, max: {}, periodic: {}}}", point(scene.domain.min, scene.dimensions),
                       point(scene.domain.max, scene.dimensions), bracketed(axes));
}

std::string settings(const Scene& scene) {
    const TimeSettings& time = scene.time;
    std::string text = "version: 1\n";
    text += fmt::format("dimensions: {}\n", scene.dimensions);
    text += fmt::format("spacing: {}\n", number(scene.spacing));
    text += fmt::format("gravity: {}\n", point(scene.gravity, scene.dimensions));
    text += fmt::format("time: {{end: {}, cfl: {}{}}}\n", number(time.end), number(time.cfl),
                        time.max_step ? ", max_step: " + number(*time.max_step) : "");
    text += fmt::format("compute: {{backend: {}, precision: {}, sparse_product: {}}}\n",
                        name_of(scene.compute.backend), name_of(scene.compute.precision),
                        product_names.at(static_cast<std::size_t>(scene.compute.sparse_product)));
    text += fmt::format("domain: {}\n", domain(scene));
    text += fmt::format("output: {{probes_every: {}, frames_every: {}}}\n", number(scene.output.probes_every),
                        number(scene.output.frames_every));
    text += fmt::format("\nsolver:\n  pressure: {}\n",
                        scheme_names.at(static_cast<std::size_t>(scene.solver.pressure)));
    text += fmt::format("  tolerance: {}\n", number(scene.solver.tolerance));
    text += fmt::format("  preconditioner: {}\n",
                        preconditioner_names.at(static_cast<std::size_t>(scene.solver.preconditioner)));
    text += fmt::format("  smoothing_ratio: {}\n", number(scene.solver.smoothing_ratio));
    text += fmt::format("  sound_speed: {}\n", number(scene.solver.sound_speed));
    text += fmt::format("  artificial_viscosity: {}\n", number(scene.solver.artificial_viscosity));
    text += fmt::format("  density_diffusion: {}\n", number(scene.solver.density_diffusion));
    text +=
        fmt::format("  shifting: {}\n", shifting_names.at(static_cast<std::size_t>(scene.solver.shifting)));
    return text;
}

std::string camera(const CameraSettings& camera, int dimensions) {
    std::string text;
    if (dimensions == 3) {
        text = fmt::format("azimuth: {}, elevation: {}, ", number(camera.azimuth), number(camera.elevation));
    }
    if (camera.target) text += fmt::format("target: {}, ", point(*camera.target, dimensions));
    if (camera.distance) text += fmt::format("distance: {}, ", number(*camera.distance));
    return fmt::format("{{{}field_of_view: {}}}", text, number(camera.field_of_view));
}

std::string view(const ViewSettings& view, int dimensions) {
    std::string text =
        fmt::format("\nview:\n  style: {}\n  color: {}\n", name_of(view.style), name_of(view.color));
    if (view.range)
        text += fmt::format("  range: [{}, {}]\n", number(view.range->low), number(view.range->high));
    if (view.clip) {
        text += fmt::format("  clip: {{point: {}, normal: {}}}\n", point(view.clip->point, dimensions),
                            point(view.clip->normal, dimensions));
    }
    return text + fmt::format("  camera: {}\n", camera(view.camera, dimensions));
}

std::string item(const Material& material, const Scene& /*scene*/) {
    return fmt::format("  {}: {{density: {}, kinematic_viscosity: {}}}\n", yaml_string(material.name),
                       number(material.density), number(material.kinematic_viscosity));
}

std::string item(const Fluid& fluid, const Scene& scene) {
    std::vector<std::string> velocity(scene.dimensions);
    for (int axis = 0; axis < scene.dimensions; ++axis) velocity[axis] = yaml_string(fluid.velocity.at(axis));
    return fmt::format("  - material: {}\n    {}\n    velocity: {}\n",
                       yaml_string(scene.materials[fluid.material].name),
                       std::visit(ShapeWriter{scene.dimensions}, fluid.shape), bracketed(velocity));
}

std::string item(const Solid& solid, const Scene& scene) {
    std::string text = fmt::format("  - name: {}\n    {}\n    container: {}\n", yaml_string(solid.name),
                                   std::visit(ShapeWriter{scene.dimensions}, solid.shape), solid.container);
    if (solid.container && std::holds_alternative<Box>(solid.shape)) {
        std::vector<std::string> open;
        for (std::size_t face = 0; face < face_names.size(); ++face) {
            if (solid.open.at(face)) open.emplace_back(face_names.at(face));
        }
        text += fmt::format("    open: {}\n", bracketed(open));
    }
    return text + fmt::format("    wall: {}\n", wall_names.at(static_cast<std::size_t>(solid.wall)));
}

std::string item(const Probe& probe, const Scene& scene) {
    const int components = scene.dimensions - (probe.kind == ProbeKind::height ? 1 : 0);
    return fmt::format("  - {{name: {}, {}: {}}}\n", yaml_string(probe.name),
                       probe_kind_names.at(static_cast<std::size_t>(probe.kind)),
                       point(probe.vector, components));
}

std::string item(const Spectrum& spectrum, const Scene& scene) {
    std::string text = fmt::format("  - name: {}\n", yaml_string(spectrum.name));
    if (spectrum.is_of_field()) {
        text += fmt::format("    field: velocity\n    grid: {}\n    every: {}\n    box: {}\n", spectrum.grid,
                            number(spectrum.every), corners(spectrum.box, scene.dimensions));
    } else {
        text += fmt::format("    probe: {}\n", yaml_string(spectrum.probe));
    }
    const auto& [window, hop, function] = spectrum.framing;
    if (window) text += fmt::format("    window: {}\n", *window);
    if (hop) text += fmt::format("    hop: {}\n", *hop);
    return text + fmt::format("    window_function: {}\n", name_of(function));
}

template <class Item>
std::string section(std::string_view key, const std::vector<Item>& items, const Scene& scene) {
    std::string text = fmt::format("\n{}:{}\n", key, items.empty() ? " []" : "");
    for (const Item& each : items) text += item(each, scene);
    return text;
}

}  // namespace

std::string scene_to_yaml(const Scene& scene) {
    return settings(scene) + section("materials", scene.materials, scene) +
           section("fluids", scene.fluids, scene) + section("solids", scene.solids, scene) +
           section("probes", scene.probes, scene) + section("spectra", scene.spectra, scene) +
           view(scene.view, scene.dimensions);
}

}  // namespace spume
