#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spume::scene_file {

using Names = std::vector<std::string_view>;

// Throws Error(bad_input) with "where: problem".
[[noreturn]] void refuse(std::string_view where, std::string_view problem);

// "place: dotted.path", or the place alone for the whole scene.
std::string locate(std::string_view place, std::string_view path);

std::string extend_path(std::string_view path, std::string_view step);

// The user's text, short and on one line, to be shown in a message.
std::string excerpt(std::string_view text);

bool equal_but_for_case(std::string_view a, std::string_view b);

// Lists the valid names, after "did you mean 'nearest'?" if one is close.
std::string suggest(std::string_view misspelt, std::span<const std::string_view> valid);

}  // namespace spume::scene_file
