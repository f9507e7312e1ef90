#include "sim/scene_file/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "sim/core/limits.hpp"
#include "sim/core/message.hpp"
#include "sim/scene/solid.hpp"

namespace spume::scene_file {
namespace {

Names split_path(std::string_view path) {
    Names steps;
    for (std::size_t start = 0; start <= path.size();) {
        const std::size_t dot = std::min(path.find('.', start), path.size());
        steps.push_back(path.substr(start, dot - start));
        start = dot + 1;
    }
    return steps;
}

std::optional<std::size_t> as_index(std::string_view step) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
    if (error != std::errc{} || end != step.data() + step.size()) return std::nullopt;
    return index;
}

Node& add_child(Node& parent, std::string_view key, const std::string& option) {
    Node& child = parent.children.emplace_back();
    child.key = key;
    child.place = option;
    child.from_option = true;
    return child;
}

// Of each item; empty where it has none.
std::vector<std::string> names_in(const Node& list) {
    std::vector<std::string> names;
    for (const Node& item : list.children) {
        const auto name = std::ranges::find(item.children, "name", &Node::key);
        const std::string unnamed = list.key == "solids" ? default_solid_name(names.size()) : "";
        names.push_back(name != item.children.end() ? name->text : unnamed);
    }
    return names;
}

// None if the list's items have no names.
std::optional<std::size_t> index_of_name(const Node& list, std::string_view name, const std::string& where) {
    const std::vector<std::string> names = names_in(list);
    if (const auto found = std::ranges::find(names, name); found != names.end()) return found - names.begin();
    Names given(names.begin(), names.end());
    std::erase(given, "");
    if (given.empty()) return std::nullopt;
    refuse(where, fmt::format("no item is named '{}'; {}", excerpt(name), suggest(name, given)));
}

// The child that `step` names, added if the scene lacks it. `path` is the parent's.
Node& descend(Node& parent, std::string_view step, const std::string& path, const std::string& option) {
    std::optional<std::size_t> index = as_index(step);
    if (parent.kind == Node::Kind::empty) parent.kind = index ? Node::Kind::list : Node::Kind::map;
    if (parent.kind == Node::Kind::scalar) {
        refuse(locate(option, path),
               fmt::format("a single value has no part '{}'; set it whole", excerpt(step)));
    }
    if (parent.kind == Node::Kind::map) {
        const auto found = std::ranges::find(parent.children, step, &Node::key);
        return found != parent.children.end() ? *found : add_child(parent, step, option);
    }
    if (!index) index = index_of_name(parent, step, locate(option, path));
    const std::size_t size = parent.children.size();
    if (!index || *index > size) {
        refuse(locate(option, path),
               fmt::format("no item '{}' in a list of {}; give an index from 0, or set the whole list",
                           excerpt(step), size));
    }
    return *index < size ? parent.children[*index] : add_child(parent, "", option);
}

}  // namespace

std::string apply_override(Node& root, const std::string& assignment) {
    const std::string option = "--set " + excerpt(assignment);
    const std::size_t equals = assignment.find('=');
    const std::string_view key = std::string_view(assignment).substr(0, equals);
    const Names steps = split_path(key);
    if (equals == std::string::npos || steps.size() > scene_limits::nesting ||
        std::ranges::any_of(steps, &std::string_view::empty)) {
        refuse(option, "expected KEY=VALUE with a dotted key; write, for example, --set time.end=1");
    }

    Node* target = &root;
    Node* holder = nullptr;
    std::string path;
    std::string indexed;
    for (const std::string_view step : steps) {
        Node& parent = *target;
        holder = target;
        target = &descend(parent, step, path, option);
        indexed = extend_path(indexed, parent.kind == Node::Kind::list
                                           ? std::to_string(target - parent.children.data())
                                           : target->key);
        path = extend_path(path, step);
    }
    if (assignment.substr(equals + 1) == "null") {
        if (target->kind == Node::Kind::empty && target->from_option)
            refuse(locate(option, path),
                   "the scene does not have it, so it cannot be removed; check its name");
        holder->children.erase(holder->children.begin() + (target - holder->children.data()));
        return indexed;
    }
    Node value = parse_document(assignment.substr(equals + 1), {option, true, path});
    if (value.kind == Node::Kind::empty) refuse(locate(option, path), "has no value; give one after the =");
    value.key = target->key;
    *target = std::move(value);
    return indexed;
}

}  // namespace spume::scene_file
