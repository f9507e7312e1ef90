#include "sim/scene_file/short_scene.hpp"

#include <sstream>

#include "sim/core/stopwatch.hpp"
#include "sim/scene_file/load.hpp"
#include "sim/scene_file/save.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume {
namespace {

using namespace scene_file;
namespace fs = std::filesystem;

Json json_of(const Node& node) {
    if (node.kind == Node::Kind::scalar) {
        const Json value = Json::parse(node.text, nullptr, false);
        // A name such as 1.50 must keep its digits.
        constexpr std::array names{"name", "column", "body",        "to",       "force", "max_pressure",
                                   "pose", "link",   "attached_to", "material", "probe"};
        const bool is_plain =
            (value.is_number() || value.is_boolean()) && std::ranges::count(names, node.key) == 0;
        return is_plain ? value : Json(node.text);
    }
    Json value = node.kind == Node::Kind::list ? Json::array() : Json::object();
    for (const Node& child : node.children) {
        if (child.kind == Node::Kind::empty && node.key != "materials") continue;
        node.kind == Node::Kind::list ? value.push_back(json_of(child))
                                      : void(value[child.key] = json_of(child));
    }
    return value;
}

void rebase_paths(Json& value, const fs::path& from, const fs::path& to) {
    if (!value.is_structured()) return;
    for (const auto& [key, part] : value.items()) {
        if ((key == "file" || key == "table") && part.is_string())
            part = fs::proximate(fs::absolute(from / part.get<std::string>()), fs::current_path() / to)
                       .generic_string();
        rebase_paths(part, from, to);
    }
}

Json without_defaults(const Json& value, const Json& defaults) {
    Json kept = Json::object();
    for (const auto& [key, part] : value.items()) {
        if (defaults.contains(key) && defaults[key] == part) continue;
        kept[key] = part.is_object() && defaults.contains(key) ? without_defaults(part, defaults[key]) : part;
    }
    return kept;
}

Json short_view(ViewSettings view, int dimensions) {
    ViewSettings defaults;
    if (view.solids != SolidColour::plain && dimensions == 3) defaults.style = Style::hidden;
    return without_defaults(write_value(view_keys(view, dimensions)),
                            write_value(view_keys(defaults, dimensions)));
}

// Drops each key that the scene would be the same without. Every trial reads its meshes anew, so it stops
// early where that is slow.
void prune(Json& document, const fs::path& file) {
    const auto loaded = [&] {
        try {
            return scene_to_json(parse_scene(yaml_of(document), file.string()));
        } catch (const Error&) {
            return Json();
        }
    };
    const Json whole = loaded();
    const Stopwatch stopwatch;
    const auto prune_at = [&](const Json::json_pointer& place, const auto& within) -> void {
        const Json parts = document[place];
        if (!parts.is_structured()) return;
        for (const auto& [key, part] : parts.items()) {
            if (stopwatch.seconds() > 3) return;
            if (parts.is_object()) {
                const Json before = document[place];
                document[place].erase(key);
                if (loaded() == whole) continue;
                document[place] = before;
            }
            within(place / key, within);
        }
    };
    prune_at(Json::json_pointer(), prune_at);
}

std::string opening_comment(const std::string& text) {
    std::istringstream lines(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text);
    std::string comment;
    for (std::string line; std::getline(lines, line) && line.starts_with('#');)
        comment += line.substr(0, line.find('\r')) + '\n';
    return comment;
}

}  // namespace

std::string short_scene(const Draft& draft, const Scene& scene, const fs::path& folder) {
    Node root = parse_document(draft.text, {draft.file.string(), false, ""});
    for (const std::string& change : draft.changes) apply_override(root, change);
    Json document = json_of(root);
    if (draft.has_every_default) {
        // It is that of the machine that made the run.
        document.erase("compute");
        prune(document, draft.file);
    }
    document["view"] = short_view(scene.view, scene.dimensions);
    for (const char* key : {"view", "probes", "solids"}) {
        if (document.contains(key) && document[key].empty()) document.erase(key);
    }
    rebase_paths(document, draft.file.parent_path(), folder);
    return opening_comment(draft.text) + yaml_of(document);
}

}  // namespace spume
