#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/message.hpp"
#include "sim/scene_file/document.hpp"

namespace spume::scene_file {

// A value of the document with its dotted path. Reading it as what it is not throws, naming its place.
class Entry {
  public:
    explicit Entry(const Node& node, std::string path = "") : node_(&node), path_(std::move(path)) {}

    Node::Kind kind() const { return node_->kind; }
    bool is_from_option() const { return node_->from_option; }
    const std::string& key() const { return node_->key; }
    std::string where() const { return locate(node_->place, path_); }

    [[noreturn]] void fail(std::string_view problem) const;
    [[noreturn]] void fail_expecting(std::string_view expected) const;
    // For parts that do not fit together: blames the option that set one of them, if any did.
    [[noreturn]] void fail_as_a_whole(std::string_view problem) const;

    std::vector<Entry> children() const;
    std::optional<Entry> find(std::string_view key) const;
    Entry at(std::string_view key) const;
    bool has(std::string_view section, std::string_view key) const;
    // The children of that key's value; none if the key is absent.
    std::vector<Entry> children_of(std::string_view key) const;

    const std::string& text() const;
    double number() const;
    bool flag() const;
    // The index of the text among `names`.
    std::size_t choice(std::span<const std::string_view> names) const;

  private:
    const Node* node_;
    std::string path_;
};

}  // namespace spume::scene_file
