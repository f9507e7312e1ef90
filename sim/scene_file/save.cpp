#include "sim/scene_file/save.hpp"

#include <fmt/format.h>

#include "sim/files/owned_files.hpp"
#include "sim/files/run_files.hpp"
#include "sim/scene_file/document.hpp"
#include "sim/scene_file/keys.hpp"
#include "sim/scene_file/read_materials.hpp"
#include "sim/scene_file/save_solid.hpp"
#include "sim/scene_file/save_values.hpp"

namespace spume {
namespace {

using namespace scene_file;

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
    const OutputSettings& output = scene.output;
    text += fmt::format(
        "\noutput:\n  probes_every: {}\n  frames_every: {}\n  checkpoint_every: {}\n"
        "  checkpoint_wall_seconds: {}\n  fields: {}\n  pictures: {}\n",
        number(output.probes_every), number(output.frames_every), number(output.checkpoint_every),
        number(output.checkpoint_wall_seconds), chosen(output.fields, frame_field_names), output.pictures);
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
    text += fmt::format("  viscosity: {}\n",
                        viscous_scheme_names.at(static_cast<std::size_t>(scene.solver.viscosity)));
    text += fmt::format("  smagorinsky: {}\n", number(scene.solver.smagorinsky));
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

std::string rheology_text(const Rheology& law) {
    std::string text =
        fmt::format("rheology: {{model: {}", rheology_names.at(static_cast<std::size_t>(law.model)));
    for (const RheologyKey& key : rheology_keys) {
        if (key.use_by(law.model) != '-') text += fmt::format(", {}: {}", key.name, number(law.*key.value));
    }
    return text + '}';
}

std::string item(const Material& material, const Scene& /*scene*/) {
    std::string text = fmt::format(
        "  {}:\n    density: {}\n    {}\n    surface_tension: {}\n    conductivity: {}\n    specific_heat: "
        "{}\n",
        yaml_string(material.name), number(material.density),
        material.rheology ? rheology_text(*material.rheology)
                          : "kinematic_viscosity: " + number(material.kinematic_viscosity),
        number(material.surface_tension), number(material.conductivity), number(material.specific_heat));
    if (const std::optional<Arrhenius>& law = material.arrhenius) {
        text += fmt::format("    arrhenius: {{activation_energy: {}, reference_temperature: {}}}\n",
                            number(law->activation_energy), number(law->reference_temperature));
    }
    return text;
}

std::string item(const Fluid& fluid, const Scene& scene) {
    return fmt::format("  - material: {}\n    {}\n    velocity: {}\n{}",
                       yaml_string(scene.materials[fluid.material].name),
                       shape_text(fluid.shape, scene.dimensions), formulas(fluid.velocity, scene.dimensions),
                       formula_line("temperature", fluid.temperature));
}

std::string gate_text(const Gate& gate, int dimensions, std::string_view separator) {
    return fmt::format("center: {1}{0}direction: {2}{0}{3}", separator, point(gate.center, dimensions),
                       point(gate.direction, dimensions),
                       gate.is_round ? "radius: " + number(gate.size.x / 2)
                                     : "size: " + point(Vec3(gate.size, 0), dimensions - 1));
}

std::string item(const Inlet& inlet, const Scene& scene) {
    std::string text =
        fmt::format("  - material: {}\n    {}\n", yaml_string(scene.materials[inlet.material].name),
                    gate_text(inlet.gate, scene.dimensions, "\n    "));
    if (inlet.velocity)
        text += fmt::format("    velocity: {}\n", formulas(*inlet.velocity, scene.dimensions));
    if (inlet.discharge) text += fmt::format("    discharge: {}\n", signal_text(*inlet.discharge));
    return text + formula_line("speed", inlet.speed) + formula_line("temperature", inlet.temperature);
}

std::string item(const Outlet& outlet, const Scene& scene) {
    return fmt::format("  - {{{}, pressure: {}{}}}\n", gate_text(outlet.gate, scene.dimensions, ", "),
                       number(outlet.pressure), outlet.level ? ", level: " + number(*outlet.level) : "");
}

std::string item(const Solid& solid, const Scene& scene) {
    return solid_text(solid, scene.dimensions);
}

std::string item(const Absorber& absorber, const Scene& scene) {
    return fmt::format("  - {{box: {}, direction: {}, strength: {}}}\n",
                       corners(absorber.box, scene.dimensions), point(absorber.direction, scene.dimensions),
                       number(absorber.strength));
}

std::string item(const Probe& probe, const Scene& scene) {
    const int components = scene.dimensions - (probe.kind == ProbeKind::height ? 1 : 0);
    const std::string solid = probe.solid ? yaml_string(scene.solids[*probe.solid].name) : "";
    std::string text = probe.reads_fluid() ? point(probe.vector, components) : solid;
    if (probe.kind == ProbeKind::discharge) text = '{' + gate_text(probe.gate, scene.dimensions, ", ") + '}';
    if (probe.reads_fluid() && probe.solid) text += ", attached_to: " + solid;
    if (probe.measured)
        text += ", measured: {against: " + yaml_string(probe.measured_column) + ", " +
                signal_text(*probe.measured).substr(1);
    return fmt::format("  - {{name: {}, {}: {}}}\n", yaml_string(probe.name),
                       probe_kind_names.at(static_cast<std::size_t>(probe.kind)), text);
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
    const auto if_any = [&](std::string_view key, const auto& items) {
        return items.empty() ? "" : section(key, items, scene);
    };
    return settings(scene) + section("materials", scene.materials, scene) +
           section("fluids", scene.fluids, scene) + if_any("inlets", scene.inlets) +
           if_any("outlets", scene.outlets) + section("solids", scene.solids, scene) +
           if_any("absorbers", scene.absorbers) + section("probes", scene.probes, scene) +
           section("spectra", scene.spectra, scene) + view(scene.view, scene.dimensions);
}

SceneWithInputs with_inputs_beside(Scene scene) {
    std::vector<std::string> originals;
    SceneWithInputs saved;
    const auto adopt = [&](InputFile& file) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(originals, file.path) - originals.begin());
        if (index == originals.size()) {
            originals.push_back(file.path);
            std::string name = std::filesystem::path(file.path).filename().string();
            if (is_input_name(name)) name.erase(0, name.find('_') + 1);
            saved.inputs.push_back(
                {fmt::format("{}/{}", run_files::inputs, numbered("", index, "_" + name)), file.bytes});
        }
        file = saved.inputs[index];
    };
    const auto adopt_mesh = [&](Shape& shape) {
        if (auto* mesh = std::get_if<Mesh>(&shape)) adopt(mesh->file);
    };
    const auto adopt_table = [&](Signal& signal) {
        if (!signal.table) return;
        const auto copy = std::make_shared<TimeTable>(*signal.table);
        adopt(copy->file);
        signal.table = copy;
    };
    for (Fluid& fluid : scene.fluids) adopt_mesh(fluid.shape);
    for (Solid& solid : scene.solids) {
        adopt_mesh(solid.shape);
        if (!solid.motion) continue;
        std::ranges::for_each(solid.motion->translation, adopt_table);
        adopt_table(solid.motion->degrees);
    }
    for (Inlet& inlet : scene.inlets) {
        if (inlet.discharge) adopt_table(*inlet.discharge);
    }
    for (Probe& probe : scene.probes) {
        if (probe.measured) adopt_table(*probe.measured);
    }
    saved.yaml = scene_to_yaml(scene);
    return saved;
}

}  // namespace spume
