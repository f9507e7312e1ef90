#include "sim/scene_file/entry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sim/scene_file/keys.hpp"

namespace spume::scene_file {
namespace {

std::string describe(const Node& node) {
    switch (node.kind) {
        case Node::Kind::scalar:
            return fmt::format("'{}'", excerpt(node.text));
        case Node::Kind::list:
            return fmt::format("a list of {}", node.children.size());
        case Node::Kind::map:
            return "a map";
        default:
            return "no value";
    }
}

const Node* first_set_by_option(const Node& node) {
    if (node.from_option) return &node;
    for (const Node& child : node.children) {
        if (const Node* found = first_set_by_option(child)) return found;
    }
    return nullptr;
}

// Always decimal, whatever the locale: yaml-cpp's conversions are neither.
std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

}  // namespace

void Entry::fail(std::string_view problem) const {
    refuse(where(), problem);
}

void Entry::fail_expecting(std::string_view expected) const {
    fail(fmt::format("found {}; give {}", describe(*node_), expected));
}

void Entry::fail_as_a_whole(std::string_view problem) const {
    const Node* culprit = first_set_by_option(*node_);
    refuse(locate((culprit ? culprit : node_)->place, path_), problem);
}

std::vector<Entry> Entry::children() const {
    std::vector<Entry> entries;
    entries.reserve(node_->children.size());
    for (const Node& child : node_->children) {
        entries.emplace_back(
            child,
            extend_path(path_, kind() == Node::Kind::map ? child.key : std::to_string(entries.size())));
    }
    return entries;
}

std::optional<Entry> Entry::find(std::string_view key) const {
    const auto found = std::ranges::find(node_->children, key, &Node::key);
    if (found == node_->children.end()) return std::nullopt;
    return Entry(*found, extend_path(path_, key));
}

Entry Entry::at(std::string_view key) const {
    if (auto found = find(key)) return *found;
    refuse(locate(node_->place, extend_path(path_, key)), "this key is required; add it");
}

bool Entry::has(std::string_view section, std::string_view key) const {
    const auto found = find(section);
    return found && found->find(key);
}

std::vector<Entry> Entry::children_of(std::string_view key) const {
    const auto found = find(key);
    return found ? found->children() : std::vector<Entry>{};
}

const std::string& Entry::text() const {
    if (kind() != Node::Kind::scalar) fail_expecting("text, in quotes if it could be read as something else");
    return node_->text;
}

double Entry::number() const {
    if (const auto value = parse_number(node_->text)) return *value;
    if (node_->text.find(',') != std::string::npos)
        fail_expecting("a number with a decimal point, not a comma");
    fail_expecting("a finite number such as 2, 0.25 or 1e-3, without a unit");
}

bool Entry::flag() const {
    if (std::ranges::count(true_words, node_->text) > 0) return true;
    if (std::ranges::count(false_words, node_->text) > 0) return false;
    fail_expecting("true or false");
}

std::size_t Entry::choice(std::span<const std::string_view> names) const {
    if (kind() != Node::Kind::scalar) fail_expecting(fmt::format("one of {}", fmt::join(names, ", ")));
    const auto found = std::ranges::find(names, text());
    if (found == names.end())
        fail(fmt::format("unknown value '{}'; {}", excerpt(text()), suggest(text(), names)));
    return static_cast<std::size_t>(found - names.begin());
}

}  // namespace spume::scene_file
