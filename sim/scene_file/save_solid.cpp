#include "sim/scene_file/save_solid.hpp"

#include "sim/scene_file/keys.hpp"
#include "sim/scene_file/save_values.hpp"

namespace spume::scene_file {
namespace {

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

    std::string operator()(const Mesh& mesh) const {
        return fmt::format("mesh: {{file: {}, scale: {}, rotate: {}, translate: {}, close_holes: {}}}",
                           yaml_string(mesh.file.path), number(mesh.scale), point(mesh.rotate, 3),
                           point(mesh.translate, 3), mesh.close_holes);
    }
};

std::string waves_text(const Waves& waves, int dimensions) {
    std::string text =
        fmt::format("type: {}, height: {}, period: {}, depth: {}, direction: {}, ramp: {}, spectrum: {}",
                    paddle_names.at(static_cast<std::size_t>(waves.paddle)), number(waves.height),
                    number(waves.period), number(waves.depth), point(waves.direction, dimensions),
                    number(waves.ramp), wave_spectrum_names.at(static_cast<std::size_t>(waves.spectrum)));
    if (waves.spectrum != WaveSpectrum::regular)
        text += fmt::format(", gamma: {}, seed: {}", number(waves.gamma), waves.seed);
    if (waves.paddle == Paddle::flap) text += ", hinge: " + point(waves.hinge, dimensions);
    return text;
}

std::string motion_text(const Motion& motion, int dimensions) {
    if (motion.waves)
        return fmt::format("    motion:\n      waves: {{{}}}\n", waves_text(*motion.waves, dimensions));
    std::vector<std::string> translation(dimensions);
    for (int axis = 0; axis < dimensions; ++axis)
        translation[axis] = signal_text(motion.translation.at(axis));
    return fmt::format("    motion:\n      translation: {}\n      rotation: {{center: {}, {}degrees: {}}}\n",
                       bracketed(translation), point(motion.center, dimensions),
                       dimensions == 3 ? "axis: " + point(motion.axis, 3) + ", " : "",
                       signal_text(motion.degrees));
}

std::string floating_text(const Floating& floating, const Vec3& center, int dimensions) {
    const glm::dmat3& inertia = floating.inertia;
    std::vector<std::string> entries;
    for (const double entry :
         {inertia[0][0], inertia[1][1], inertia[2][2], inertia[0][1], inertia[0][2], inertia[1][2]})
        entries.push_back(number(entry));
    std::string text = "    floating:\n";
    const auto add = [&](std::string_view key, const std::string& value) {
        text += fmt::format("      {}: {}\n", key, value);
    };
    add(floating.density ? "density" : "mass", number(floating.density.value_or(floating.mass)));
    add("center_of_mass", point(center, dimensions));
    add("inertia", dimensions == 3 ? bracketed(entries) : entries[2]);
    add("velocity", point(floating.velocity, dimensions));
    add("angular_velocity",
        dimensions == 3 ? point(floating.angular_velocity, 3) : number(floating.angular_velocity.z));
    add("locked", chosen(floating.locked, freedom_names(dimensions)));
    add("friction", number(floating.friction));
    return text;
}

}  // namespace

std::string shape_text(const Shape& shape, int dimensions) {
    return std::visit(ShapeWriter{dimensions}, shape);
}

std::string solid_text(const Solid& solid, int dimensions) {
    std::string text = fmt::format("  - name: {}\n    {}\n    container: {}\n", yaml_string(solid.name),
                                   shape_text(solid.shape, dimensions), solid.container);
    if (solid.container && std::holds_alternative<Box>(solid.shape))
        text += fmt::format("    open: {}\n", chosen(solid.open, face_names));
    text += fmt::format("    wall: {}\n", wall_names.at(static_cast<std::size_t>(solid.wall)));
    if (solid.surface_velocity)
        text += fmt::format("    surface_velocity: {}\n", formulas(*solid.surface_velocity, dimensions));
    text += formula_line("temperature", solid.temperature);
    if (solid.motion) text += motion_text(*solid.motion, dimensions);
    if (solid.floating) text += floating_text(*solid.floating, solid.center, dimensions);
    return text;
}

}  // namespace spume::scene_file
