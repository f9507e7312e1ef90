#pragma once

#include <string>
#include <vector>

namespace spume::scene_file {

// A YAML value, with aliases and merge keys resolved and no key repeated.
struct Node {
    enum class Kind { empty, scalar, list, map };

    Kind kind = Kind::empty;
    std::string place;  // "file:line", or the option that set it
    bool from_option = false;
    std::string key;   // in the map that holds it
    std::string text;  // of a scalar
    std::vector<Node> children;
};

// Where some YAML comes from: a file, or a command-line option that sets the value at `path`.
struct Origin {
    std::string name;
    bool is_option = false;
    std::string path;
};

Node parse_document(const std::string& text, const Origin& origin);

bool is_utf8(const std::string& text);

// Applies the KEY=VALUE of one --set option: a dotted path and a YAML value, or `null` to remove it.
// Gives that path, with indices in the place of items' names.
std::string apply_override(Node& root, const std::string& assignment);

}  // namespace spume::scene_file
