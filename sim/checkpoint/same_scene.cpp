#include "sim/checkpoint/same_scene.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "sim/error.hpp"
#include "sim/io/run_files.hpp"
#include "sim/scene/load.hpp"
#include "sim/scene/save.hpp"

namespace spume {

namespace {

// By dotted key.
using Settings = std::map<std::string, std::string>;

constexpr std::string_view content_mark = "a file with the checksum ";
constexpr std::array<std::string_view, 7> free_keys{
    "time.end",        "compute", "view", "output.checkpoint_every", "output.checkpoint_wall_seconds",
    "output.pictures", "version"};

bool is_free(const std::string& key) {
    return std::ranges::count(free_keys, key) > 0 ||
           (key.starts_with("probes.") && key.ends_with(".measured"));
}

bool is_derived(std::string_view key) {
    return key.starts_with("domain") || key.starts_with("output") || key.starts_with("spectra") ||
           key == "solver.sound_speed";
}

void flatten(const YAML::Node& node, const std::string& key, Settings& settings) {
    if (is_free(key)) return;
    const std::string prefix = key.empty() ? "" : key + '.';
    if (node.IsScalar()) settings[key] = node.Scalar();
    for (std::size_t index = 0; const auto& child : node) {
        if (node.IsMap())
            flatten(child.second, prefix + child.first.Scalar(), settings);
        else
            flatten(child, prefix + std::to_string(index++), settings);
    }
}

// Meshes and tables count by their content.
Settings fixed_settings(const Scene& scene) {
    const SceneWithInputs saved = with_inputs_beside(scene);
    Settings settings;
    flatten(YAML::Load(saved.yaml), "", settings);
    for (auto& [key, value] : settings) {
        const auto input = std::ranges::find(saved.inputs, value, &InputFile::path);
        if (input != saved.inputs.end())
            value = fmt::format("{}{:08x}", content_mark, checksum(*input->bytes));
    }
    return settings;
}

void check_unchanged(const Settings& before, const Settings& now, const std::filesystem::path& folder) {
    const auto value_in = [](const Settings& settings, const std::string& key) {
        return settings.contains(key) ? settings.at(key) : "nothing";
    };
    std::set<std::pair<bool, std::string>> changed;
    for (const Settings* settings : {&before, &now}) {
        for (const auto& [key, value] : *settings) {
            if (value_in(before, key) != value_in(now, key)) changed.emplace(is_derived(key), key);
        }
    }
    if (changed.empty()) return;
    // What follows from another change comes last.
    const std::string& key = changed.begin()->second;
    throw Error(
        ExitCode::bad_input,
        fmt::format("{} has changed from {} to {}, so the run in {} cannot go on; change it back, or start "
                    "afresh with --overwrite or another --out",
                    key, value_in(before, key), value_in(now, key), folder.string()));
}

}  // namespace

void save_scene(Scene scene, double first_end, Archive& archive) {
    // Their files may change, and the scene must still load.
    for (Probe& probe : scene.probes) probe.measured.reset();
    archive.put_text("scene", with_inputs_beside(scene).yaml);
    archive.put("first_end", first_end);
    for (const auto& [key, value] : fixed_settings(scene)) {
        if (value.starts_with(content_mark)) archive.put_text("input " + key, value);
    }
}

Scene scene_to_resume(const Scene& asked, const LoadWith& load, const Archive& archive,
                      const std::filesystem::path& folder) {
    // Read anew, a scene from an earlier version gains today's keys.
    const Scene stored = parse_scene(archive.text("scene"), (folder / run_files::scene).string());
    Settings before = fixed_settings(stored);
    for (auto& [key, value] : before) {
        if (archive.has("input " + key)) value = archive.text("input " + key);
    }
    const auto first_end = archive.get<double>("first_end");
    if (asked.time.end == first_end) {
        check_unchanged(before, fixed_settings(asked), folder);
        return asked;
    }
    check_unchanged(before, fixed_settings(load({fmt::format("time.end={}", first_end)})), folder);
    const YAML::Node resolved = YAML::Load(scene_to_yaml(stored));
    std::vector<std::string> kept{fmt::format("output.probes_every={}", stored.output.probes_every),
                                  fmt::format("output.frames_every={}", stored.output.frames_every)};
    for (const std::string section : {"domain", "solver", "spectra"})
        kept.push_back(section + '=' + YAML::Dump(resolved[section]));
    return load(kept);
}

}  // namespace spume
