#include "sim/api/same_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "sim/api/checkpoint/blocks.hpp"
#include "sim/core/error.hpp"
#include "sim/files/run_files.hpp"
#include "sim/geometry/joined_spaces.hpp"
#include "sim/scene/equation_of_state.hpp"
#include "sim/scene_file/load.hpp"
#include "sim/scene_file/save.hpp"

namespace spume {

namespace {

// By dotted key.
using Settings = std::map<std::string, std::string>;

constexpr std::string_view content_mark = "a file with the checksum ";
constexpr std::array<std::string_view, 8> free_keys{
    "time.end",        "compute",       "view",   "output.checkpoint_every", "output.checkpoint_wall_seconds",
    "output.pictures", "output.window", "version"};

bool is_free(const std::string& key) {
    return std::ranges::count(free_keys, key) > 0 ||
           (key.starts_with("probes.") && key.ends_with(".measured"));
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
    std::set<std::string> changed;
    for (const Settings* settings : {&before, &now}) {
        for (const auto& [key, value] : *settings) {
            if (value_in(before, key) != value_in(now, key)) changed.insert(key);
        }
    }
    if (changed.empty()) return;
    const std::string& key = *changed.begin();
    throw Error(
        ExitCode::bad_input,
        fmt::format("{} has changed from {} to {}, so the run in {} cannot go on; change it back, or start "
                    "afresh with --overwrite or another --out",
                    key, value_in(before, key), value_in(now, key), folder.string()));
}

// The keys that the first run derived. An old checkpoint has no such list, so take those left out now.
std::vector<std::string> derived_at_first(const Scene& asked, const Archive& archive) {
    if (!archive.has("derived")) return asked.derived;
    std::istringstream lines(archive.text("derived"));
    return {std::istream_iterator<std::string>(lines), {}};
}

// A key that both runs leave out keeps its stored value. Updates `now`, and returns the same as assignments.
std::vector<std::string> keep_first_defaults(const Scene& asked, const Settings& stored,
                                             const std::vector<std::string>& derived, Settings& now) {
    std::vector<std::string> assignments;
    for (const std::string& key : asked.derived) {
        if (std::ranges::count(derived, key) == 0) continue;
        for (auto part = stored.lower_bound(key); part != stored.end() && part->first.starts_with(key);
             ++part) {
            // A rotation's centre may be derived, but a change of its angle is the user's.
            if (!now.contains(part->first) ||
                (part->first.ends_with(".degrees") && part->second != now[part->first]))
                continue;
            now[part->first] = part->second;
            assignments.push_back(part->first + '=' + part->second);
        }
    }
    return assignments;
}

// The sound speed and the domain grow if a longer run needs it. The margins ignore differences that come only
// from sampling the motions at other times.
std::vector<std::string> grown_defaults(const Scene& asked, const Scene& stored, const LoadWith& load) {
    const auto is_left_out = [&](const char* key) { return std::ranges::count(asked.derived, key) > 0; };
    std::vector<std::string> assignments;
    if (is_left_out("solver.sound_speed") && asked.solver.sound_speed > 1.05 * stored.solver.sound_speed &&
        asked.solver.sound_speed >
            1.01 * load({fmt::format("time.end={}", stored.time.end)}).solver.sound_speed)
        assignments.push_back(fmt::format("solver.sound_speed={}", asked.solver.sound_speed));
    for (int axis = 0; axis < asked.dimensions && is_left_out("domain.min"); ++axis) {
        if (asked.periodic[axis]) continue;
        if (asked.domain.min[axis] < stored.domain.min[axis] - asked.spacing)
            assignments.push_back(fmt::format("domain.min.{}={}", axis, asked.domain.min[axis]));
        if (asked.domain.max[axis] > stored.domain.max[axis] + asked.spacing)
            assignments.push_back(fmt::format("domain.max.{}={}", axis, asked.domain.max[axis]));
    }
    return assignments;
}

}  // namespace

void save_scene(Scene scene, Archive& archive) {
    // Their files may change, and the scene must still load.
    for (Probe& probe : scene.probes) probe.measured.reset();
    archive.put_text("scene", with_inputs_beside(scene).yaml);
    archive.put_text("derived", fmt::format("{}", fmt::join(scene.derived, "\n")));
    for (const auto& [key, value] : fixed_settings(scene)) {
        if (value.starts_with(content_mark)) archive.put_text("input " + key, value);
    }
}

ResumedScene scene_to_resume(const Scene& asked, const LoadWith& load, const Archive& archive,
                             const std::filesystem::path& folder) {
    // Read anew, a scene from an earlier version gains today's keys.
    const Scene stored = parse_scene(archive.text("scene"), (folder / run_files::scene).string());
    Settings before = fixed_settings(stored);
    for (auto& [key, value] : before) {
        if (archive.has("input " + key)) value = archive.text("input " + key);
    }
    Settings now = fixed_settings(asked);
    const bool is_same = now == before;
    const std::vector<std::string> derived = derived_at_first(asked, archive);
    std::vector<std::string> kept = keep_first_defaults(asked, before, derived, now);
    check_unchanged(before, now, folder);
    if (asked.time.end > stored.time.end)
        std::ranges::copy(grown_defaults(asked, stored, load), std::back_inserter(kept));
    Scene scene = is_same ? asked : load(kept);
    scene.derived = derived;
    scene.solved_viscosity = solved_viscosity(archive);
    const Rebasing rebasing{stored.origin() - scene.origin(), pressure_at(1, stored) / pressure_at(1, scene)};
    return {std::move(scene), rebasing};
}

std::vector<std::string> warnings_of_migration(const Archive& archive, const Simulation& simulation) {
    // Containers have joined for as long as checkpoints have listed their derived keys.
    if (archive.has("derived")) return {};
    std::vector<std::string> warnings = geometry::names_of_joined(simulation.layout());
    for (std::string& names : warnings) {
        names = fmt::format(
            "{}: these containers had walls between them up to t = {:.6g} s, and make one space from "
            "there on; for a run that is of one kind throughout, start afresh with --overwrite",
            names, simulation.time());
    }
    return warnings;
}

}  // namespace spume
