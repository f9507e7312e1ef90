#include "sim/scene_file/load.hpp"

#include <cerrno>
#include <fstream>

#include "sim/scene/survey.hpp"
#include "sim/scene_file/defaults.hpp"
#include "sim/scene_file/document.hpp"
#include "sim/scene_file/keys.hpp"
#include "sim/scene_file/sections.hpp"
#include "sim/scene_file/speeds.hpp"
#include "sim/scene_file/start.hpp"
#include "sim/scene_file/streams.hpp"

namespace spume {
namespace {

using namespace scene_file;

Node document_of(const std::string& text, const std::string& file_name,
                 const std::vector<std::string>& overrides) {
    Node document = parse_document(text, {file_name, false, ""});
    const Entry root(document);
    if (root.kind() == Node::Kind::empty) root.fail("the scene is empty; give spacing, time.end and fluids");
    if (root.kind() != Node::Kind::map) root.fail_expecting("a scene: lines such as 'spacing: 0.01'");
    for (const std::string& assignment : overrides) apply_override(document, assignment);
    return document;
}

// Before any outline is checked, since that takes the square of its length.
void check_vertex_count(const Entry& root) {
    std::size_t vertices = 0;
    const auto count = [&](const Entry& entry) {
        vertices += entry.children_of("polygon").size();
        if (vertices <= scene_limits::polygon_vertices) return;
        entry.at("polygon").fail(fmt::format("the polygons have too many vertices; keep to {} in all",
                                             scene_limits::polygon_vertices));
    };
    for (const std::string_view list : {"fluids", "solids"}) {
        for (const Entry& entry : root.children_of(list)) {
            count(entry);
            std::ranges::for_each(entry.children_of("without"), count);
        }
    }
}

// Collects the dotted keys that are left out, and whose defaults are derived.
void add_derived_keys(const std::optional<Entry>& entry, const Type& type, const std::string& path,
                      std::vector<std::string>& keys) {
    if (entry && type.kind == Kind::list) {
        for (std::size_t index = 0; const Entry& item : entry->children())
            add_derived_keys(item, type.items.front(), extend_path(path, std::to_string(index++)), keys);
    }
    for (const Key& key : type.keys) {
        const std::optional<Entry> given = entry ? entry->find(key.name) : std::nullopt;
        if (!given && key.absent.need == Need::derived) keys.push_back(extend_path(path, key.name));
        if (entry) add_derived_keys(given, key.type, extend_path(path, key.name), keys);
    }
}

// The checks and defaults that need the whole scene. Each relies on those before it.
void complete_scene(const Entry& root, Scene& scene) {
    fill_pools(scene);
    attach_openings(root, scene);
    check_materials_apply(root, scene);
    check_mesh_units(root, scene);
    survey_speeds(scene);
    complete_domain(root, scene);
    complete_links(root, scene);
    find_long_streams(scene);
    if (!root.has("solver", "sound_speed")) scene.solver.sound_speed = default_sound_speed(scene);
    for (std::size_t index = 0; const Entry& entry : root.children_of("links")) {
        Link& link = scene.links[index++];
        if (link.nodes() > 0 && !entry.has("line", "nodes")) link.line.nodes = default_nodes(link, scene);
    }
    if (!root.has("output", "probes_every")) scene.output.probes_every = default_probes_every(scene);
    if (!root.has("output", "frames_every")) scene.output.frames_every = default_frames_every(scene);
    if (!root.has("output", "fields")) scene.output.fields.fill(has_varying_viscosity(scene));
    for (std::size_t index = 0; const Entry& entry : root.children_of("spectra"))
        complete_spectrum(entry, scene.spectra[index++], scene);
}

}  // namespace

Scene parse_scene(const std::string& text, const std::string& file_name,
                  const std::vector<std::string>& overrides) {
    const Node document = document_of(text, file_name, overrides);
    const Entry root(document);
    Context context{blank_scene(validate(root)), std::filesystem::path(file_name).parent_path()};
    context.scene.name = std::filesystem::path(file_name).stem().string();
    check_vertex_count(root);
    const auto has_level = [](const Entry& outlet) { return outlet.find("level").has_value(); };
    if (root.children_of("fluids").empty() && root.children_of("inlets").empty() &&
        std::ranges::none_of(root.children_of("outlets"), has_level))
        root.at("fluids").fail("there is no fluid; add one with a shape, such as a box, or an inlet");
    const Type keys = scene_keys(context);
    read_value(root, keys);
    complete_scene(root, context.scene);
    add_derived_keys(root, keys, "", context.scene.derived);
    return std::move(context.scene);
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

Scene with_probes_of(const std::string& text, const std::filesystem::path& file, Scene scene) {
    const Node document = parse_document(text, {file.string(), false, ""});
    const Entry root(document);
    if (root.kind() != Node::Kind::map || root.children_of("probes").empty())
        root.fail("it has no probes; list them under `probes:`, as in a scene");
    validate_section(root.at("probes"), scene.dimensions);
    scene.probes.clear();
    scene.spectra.clear();
    Context context{std::move(scene), file.parent_path()};
    read_value(root.at("probes"), scene_keys(context).at("probes"));
    return std::move(context.scene);
}

ComputeSettings load_compute_settings(const std::filesystem::path& file,
                                      const std::vector<std::string>& overrides) {
    const Node document = document_of(read_scene_text(file), file.string(), overrides);
    const Entry root(document);
    Context context{blank_scene(validate(root))};
    if (const auto compute = root.find("compute")) read_value(*compute, scene_keys(context).at("compute"));
    return context.scene.compute;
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
