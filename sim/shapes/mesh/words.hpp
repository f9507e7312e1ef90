// The words and numbers of the text formats.
#pragma once

#include <algorithm>
#include <charconv>

#include "sim/core/message.hpp"
#include "sim/shapes/mesh/damage.hpp"

namespace spume::mesh {

// Takes a word off the text; at its end, an empty one. A backslash continues a line of an OBJ file.
inline std::string_view take_word(std::string_view& text) {
    const auto is_gap = [](unsigned char letter) { return letter <= ' ' || letter == '\\'; };
    const auto* start = std::ranges::find_if_not(text, is_gap);
    text = {std::find_if(start, text.end(), is_gap), text.end()};
    return {start, text.begin()};
}

// `word` is a view of `file`, which tells its line.
[[noreturn]] inline void refuse_word(std::string_view file, std::string_view word, const char* expected) {
    const auto line = 1 + std::count(file.begin(), word.begin(), file.find('\n') < file.size() ? '\n' : '\r');
    if (word.empty()) refuse_damaged(fmt::format("line {} lacks {}", line, expected));
    refuse_damaged(
        fmt::format("line {} has '{}' in the place of {}", line, scene_file::excerpt(word), expected));
}

// With a decimal point or comma. A number such as 4.710001e+06, with a float's digits, raises
// `largest_float`.
inline double coordinate_in(std::string_view file, std::string_view word, double& largest_float) {
    std::string plain(word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0));
    if (plain.ends_with(',')) plain.pop_back();
    std::ranges::replace(plain, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    if (error != std::errc() || *end != '\0') refuse_word(file, word, "a number");
    if (std::min(plain.find('e'), plain.find('E')) <= (value < 0 ? 9U : 8U))
        largest_float = std::max(largest_float, std::abs(value));
    return value;
}

}  // namespace spume::mesh
