#include "sim/scene_file/load.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>

#include "sim/core/error.hpp"
#include "sim/core/limits.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene_file/defaults.hpp"
#include "sim/scene_file/keys.hpp"
#include "sim/scene_file/overrides.hpp"
#include "sim/scene_file/read_contents.hpp"
#include "sim/scene_file/read_domain.hpp"
#include "sim/scene_file/read_spectra.hpp"
#include "sim/scene_file/read_view.hpp"
#include "sim/scene_file/validate.hpp"

namespace spume {
namespace {

using namespace scene_file;

constexpr double earth_gravity = 9.81;  // m/s2

void read_settings(const Entry& root, Scene& scene) {
    scene.spacing = root.at("spacing").number();
    scene.gravity[scene.up_axis()] = -earth_gravity;
    if (const auto gravity = root.find("gravity")) scene.gravity = gravity->vector();

    const Entry time = root.at("time");
    time.read("end", scene.time.end);
    time.read("cfl", scene.time.cfl);
    if (const auto max_step = time.find("max_step")) scene.time.max_step = max_step->number();

    if (const auto compute = root.find("compute")) {
        compute->read("backend", scene.compute.backend, backend_names);
        compute->read("precision", scene.compute.precision, precision_names);
        compute->read("sparse_product", scene.compute.sparse_product, product_names);
    }
    if (const auto solver = root.find("solver")) {
        solver->read("pressure", scene.solver.pressure, scheme_names);
        solver->read("tolerance", scene.solver.tolerance);
        solver->read("preconditioner", scene.solver.preconditioner, preconditioner_names);
        solver->read("smoothing_ratio", scene.solver.smoothing_ratio);
        solver->read("sound_speed", scene.solver.sound_speed);
        solver->read("artificial_viscosity", scene.solver.artificial_viscosity);
        solver->read("density_diffusion", scene.solver.density_diffusion);
        solver->read("shifting", scene.solver.shifting, shifting_names);
        solver->read("viscosity", scene.solver.viscosity, viscous_scheme_names);
        solver->read("smagorinsky", scene.solver.smagorinsky);
    }
}

std::optional<double> read_interval(const Entry& root, std::string_view key, double end, double most,
                                    std::string_view things) {
    const auto output = root.find("output");
    const auto entry = output ? output->find(key) : std::nullopt;
    if (!entry) return std::nullopt;
    const double interval = entry->number();
    if (interval > 0 && interval < end / most) {
        entry->fail(
            fmt::format("gives {:.3g} {} in {:g} s, and the limit is {:.0f}; give at least {}, or 0 for none",
                        end / interval, things, end, most, end / most));
    }
    return interval;
}

Node document_of(const std::string& text, const std::string& file_name,
                 const std::vector<std::string>& overrides) {
    Node document = parse_document(text, {file_name, false, ""});
    const Entry root(document);
    if (root.kind() == Node::Kind::empty) root.fail("the scene is empty; give spacing, time.end and fluids");
    if (root.kind() != Node::Kind::map) root.fail_expecting("a scene: lines such as 'spacing: 0.01'");
    for (const std::string& assignment : overrides) apply_override(document, assignment);
    return document;
}

void read_output(const Entry& root, Scene& scene) {
    const double end = scene.time.end;
    scene.output.probes_every = read_interval(root, "probes_every", end, scene_limits::probe_rows, "rows")
                                    .value_or(default_probes_every(scene));
    scene.output.frames_every = read_interval(root, "frames_every", end, scene_limits::frames, "frames")
                                    .value_or(default_frames_every(scene));
    const auto output = root.find("output");
    if (output) {
        output->read("checkpoint_every", scene.output.checkpoint_every);
        output->read("checkpoint_wall_seconds", scene.output.checkpoint_wall_seconds);
        if (const auto pictures = output->find("pictures"))
            scene.output.pictures = static_cast<int>(pictures->number());
    }
    if (const auto fields = output ? output->find("fields") : std::nullopt) {
        for (const Entry& field : fields->children())
            scene.output.fields.at(field.choice(frame_field_names)) = true;
    } else {
        scene.output.fields.fill(has_varying_viscosity(scene));
    }
}

// Each is a path to a map, where * is any item of a list, and the keys in it whose defaults are derived.
std::vector<std::string> derived_keys(const Entry& root) {
    const std::vector<std::pair<Names, Names>> places{
        {{"domain"}, {"min", "max"}},
        {{"solver"}, {"sound_speed"}},
        {{"output"}, {"probes_every", "frames_every"}},
        {{"spectra", "*"}, {"box", "grid", "every"}},
        {{"absorbers", "*"}, {"strength"}},
        {{"solids", "*", "floating"}, {"center_of_mass", "inertia"}},
        {{"solids", "*", "motion"}, {"rotation"}},
        {{"solids", "*", "motion", "rotation"}, {"center"}},
        {{"solids", "*", "motion", "waves"}, {"hinge"}}};
    std::vector<std::string> derived;
    const auto collect = [&](const std::optional<Entry>& entry, const std::string& path,
                             std::span<const std::string_view> steps, const Names& keys,
                             const auto& within) -> void {
        if (steps.empty()) {
            for (const std::string_view key : keys) {
                if (!entry || !entry->find(key)) derived.push_back(extend_path(path, key));
            }
        } else if (entry && steps.front() == "*") {
            for (std::size_t index = 0; const Entry& item : entry->children())
                within(item, extend_path(path, std::to_string(index++)), steps.subspan(1), keys, within);
        } else if (entry) {
            within(entry->find(steps.front()), extend_path(path, steps.front()), steps.subspan(1), keys,
                   within);
        }
    };
    for (const auto& [steps, keys] : places) collect(root, "", steps, keys, collect);
    return derived;
}

}  // namespace

Scene parse_scene(const std::string& text, const std::string& file_name,
                  const std::vector<std::string>& overrides) {
    const Node document = document_of(text, file_name, overrides);
    const Entry root(document);
    Scene scene;
    scene.name = std::filesystem::path(file_name).stem().string();
    scene.dimensions = validate(root);
    read_settings(root, scene);
    read_contents(root, std::filesystem::path(file_name).parent_path(), scene);
    read_domain(root, scene);
    if (scene.solver.sound_speed == 0) scene.solver.sound_speed = default_sound_speed(scene);
    read_output(root, scene);
    read_spectra(root, scene);
    if (const auto view = root.find("view")) scene.view = read_view(*view);
    scene.derived = derived_keys(root);
    return scene;
}

std::string read_scene_text(const std::filesystem::path& file) {
    // One byte past the limit shows that a file is too large, without reading it all.
    std::string text(scene_limits::file_bytes + 1, '\0');
    std::ifstream stream(file, std::ios::binary);
    stream.read(text.data(), static_cast<std::streamsize>(text.size()));
    if (!stream.is_open() || stream.bad()) {
        const std::string cause = std::generic_category().message(errno);
        refuse(file.string(), fmt::format("cannot read the scene: {}; give the path of a YAML file, or a "
                                          "name that `spume scenes` lists",
                                          cause));
    }
    text.resize(static_cast<std::size_t>(stream.gcount()));
    return text;
}

ComputeSettings load_compute_settings(const std::filesystem::path& file,
                                      const std::vector<std::string>& overrides) {
    const Node document = document_of(read_scene_text(file), file.string(), overrides);
    Scene scene;
    scene.dimensions = validate(Entry(document));
    read_settings(Entry(document), scene);
    return scene.compute;
}

std::vector<std::filesystem::path> files_named_by(const std::filesystem::path& file,
                                                  const std::vector<std::string>& overrides) {
    std::vector<std::filesystem::path> files;
    const auto collect = [&](const Node& node, const auto& within) -> void {
        if (node.key == "file" || node.key == "table") files.push_back(file.parent_path() / node.text);
        for (const Node& child : node.children) within(child, within);
    };
    try {
        collect(document_of(read_scene_text(file), file.string(), overrides), collect);
    } catch (const Error&) {
        return {};
    }
    return files;
}

std::vector<std::string> keys_set_by(const std::filesystem::path& file,
                                     const std::vector<std::string>& overrides) {
    std::vector<std::string> keys(overrides.size());
    try {
        Node document = document_of(read_scene_text(file), file.string(), {});
        for (std::size_t index = 0; index < keys.size(); ++index)
            keys[index] = apply_override(document, overrides[index]);
    } catch (const Error&) {
        return {};
    }
    return keys;
}

Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
    return parse_scene(read_scene_text(file), file.string(), overrides);
}

}  // namespace spume
