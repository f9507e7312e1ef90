#include "sim/scene_file/save.hpp"

#include <yaml-cpp/yaml.h>

#include "sim/files/owned_files.hpp"
#include "sim/files/run_files.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume {
namespace {

using namespace scene_file;

// The shortest digits that read back exactly. YAML 1.1 readers take 1e-06 for text, but not 1.0e-06.
std::string digits_of(double value) {
    std::string text = fmt::format("{}", value);
    const std::size_t exponent = text.find('e');
    if (exponent != std::string::npos && text.find('.') == std::string::npos) text.insert(exponent, ".0");
    return text;
}

// Only a word that no reader takes for a number or a flag goes without quotes.
void emit_text(YAML::Emitter& out, const std::string& text) {
    const bool is_word =
        text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") == std::string::npos &&
        text.find_first_of("_0123456789") != 0;
    if (!is_word || std::ranges::count(true_words, text) + std::ranges::count(false_words, text) > 0)
        out << YAML::DoubleQuoted;
    out << text;
}

bool holds_a_map(const Json& value) {
    return value.is_object() || (value.is_array() && std::ranges::any_of(value, holds_a_map));
}

// Vectors stand on one line, and so do innermost maps that are small or lie inside a list's item.
void emit(YAML::Emitter& out, const Json& value, int depth) {
    if (value.is_object()) {
        const bool is_short =
            depth > 0 && (depth > 2 || value.size() <= 3) && std::ranges::none_of(value, holds_a_map);
        out << (is_short ? YAML::Flow : YAML::Block) << YAML::BeginMap;
        for (const auto& [key, part] : value.items()) {
            emit_text(out, key);
            emit(out, part, depth + 1);
        }
        out << YAML::EndMap;
    } else if (value.is_array()) {
        out << (holds_a_map(value) ? YAML::Block : YAML::Flow) << YAML::BeginSeq;
        for (const Json& item : value) emit(out, item, depth + 1);
        out << YAML::EndSeq;
    } else if (value.is_string()) {
        emit_text(out, value.get<std::string>());
    } else {
        out << (value.is_number_float() ? digits_of(value.get<double>()) : value.dump());
    }
}

void for_each_signal(Scene& scene, const std::function<void(Signal&)>& visit) {
    const auto if_given = [&](std::optional<Signal>& signal) {
        if (signal) visit(*signal);
    };
    for (Solid& solid : scene.solids) {
        if (solid.floating && solid.floating->force) std::ranges::for_each(*solid.floating->force, visit);
        if (solid.floating && solid.floating->torque) std::ranges::for_each(*solid.floating->torque, visit);
        if (!solid.motion) continue;
        std::ranges::for_each(solid.motion->translation, visit);
        visit(solid.motion->degrees);
        if (solid.motion->waves) if_given(solid.motion->waves->elevation);
    }
    if (scene.varying_gravity) std::ranges::for_each(scene.varying_gravity->signals, visit);
    for (Inlet& inlet : scene.inlets) if_given(inlet.discharge);
    for (Outlet& outlet : scene.outlets) {
        visit(outlet.pressure);
        if_given(outlet.level);
    }
    for (Probe& probe : scene.probes) if_given(probe.measured);
}

}  // namespace

Json scene_to_json(const Scene& scene) {
    Context context{scene};
    return write_value(scene_keys(context));
}

std::string yaml_of(const Json& document) {
    YAML::Emitter out;
    emit(out, document, 0);
    return std::string(out.c_str()) + '\n';
}

std::string scene_to_yaml(const Scene& scene) {
    return yaml_of(scene_to_json(scene));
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
    const auto adopt_meshes = [&](Sketch& sketch) {
        if (auto* mesh = std::get_if<Mesh>(&sketch.shape)) adopt(mesh->file);
        for (Sketch& cutter : sketch.without) {
            if (auto* mesh = std::get_if<Mesh>(&cutter.shape)) adopt(mesh->file);
        }
    };
    for (Fluid& fluid : scene.fluids) adopt_meshes(fluid.sketch);
    for (Probe& probe : scene.probes) adopt_meshes(probe.sketch);
    for (Solid& solid : scene.solids) {
        adopt_meshes(solid.sketch);
        if (solid.terrain) adopt(solid.terrain->file);
    }
    for_each_signal(scene, [&](Signal& signal) {
        if (!signal.table) return;
        const auto copy = std::make_shared<TimeTable>(*signal.table);
        adopt(copy->file);
        signal.table = copy;
    });
    saved.yaml = scene_to_yaml(scene);
    return saved;
}

}  // namespace spume
