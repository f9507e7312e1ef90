#include "sim/core/message.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "sim/core/error.hpp"

namespace spume::scene_file {
namespace {

constexpr std::size_t longest_excerpt = 100;
constexpr std::size_t most_names_listed = 30;

bool same_letter(unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
}

// The insertions, deletions, substitutions and swaps of two neighbours that turn one into the other
// (Damerau).
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector table(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
    std::iota(table[0].begin(), table[0].end(), std::size_t{0});
    for (std::size_t i = 1; i <= from.size(); ++i) {
        table[i][0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            table[i][j] = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                                    table[i - 1][j - 1] + (same_letter(from[i - 1], to[j - 1]) ? 0 : 1)});
            if (i > 1 && j > 1 && same_letter(from[i - 1], to[j - 2]) && same_letter(from[i - 2], to[j - 1]))
                table[i][j] = std::min(table[i][j], table[i - 2][j - 2] + 1);
        }
    }
    return table.back().back();
}

// A slip in one letter of four, or the start or the end of the name, as "viscosity" is of its full form.
bool is_close(std::string_view typed, std::string_view name) {
    const std::size_t shorter = std::min(typed.size(), name.size());
    if (shorter < 3) return equal_but_for_case(typed, name);
    const std::size_t stem = shorter > 7 ? shorter - 1 : shorter;  // as of "translate" and "translation"
    const bool is_part = equal_but_for_case(typed.substr(0, stem), name.substr(0, stem)) ||
                         (shorter > 3 && equal_but_for_case(typed.substr(typed.size() - shorter),
                                                            name.substr(name.size() - shorter)));
    return is_part || edit_distance(typed, name) <= std::max<std::size_t>(typed.size() / 4, 1);
}

bool continues_a_character(unsigned char byte) {
    return (byte & 0xC0U) == 0x80U;
}

}  // namespace

void refuse(std::string_view where, std::string_view problem) {
    throw Error(ExitCode::bad_input, fmt::format("{}: {}", where, problem));
}

std::string locate(std::string_view place, std::string_view path) {
    return path.empty() ? std::string(place) : fmt::format("{}: {}", place, path);
}

std::string extend_path(std::string_view path, std::string_view step) {
    return path.empty() ? excerpt(step) : fmt::format("{}.{}", path, excerpt(step));
}

std::string excerpt(std::string_view text) {
    std::size_t length = std::min(text.size(), longest_excerpt);
    while (length > 0 && length < text.size() && continues_a_character(text[length])) --length;

    // The debug format spells out what cannot be seen, such as a no-break space, between quotation marks.
    const std::string escaped = fmt::format("{:?}", text.substr(0, length));
    return escaped.substr(1, escaped.size() - 2) + (length < text.size() ? "..." : "");
}

bool equal_but_for_case(std::string_view a, std::string_view b) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::string suggest(std::string_view misspelt, std::span<const std::string_view> valid) {
    misspelt = misspelt.substr(0, longest_excerpt);
    const std::string listed =
        fmt::format("(valid: {}{})", fmt::join(valid.first(std::min(valid.size(), most_names_listed)), ", "),
                    valid.size() > most_names_listed ? ", ..." : "");
    Names close;
    std::ranges::copy_if(valid, std::back_inserter(close),
                         [&](std::string_view name) { return is_close(misspelt, name); });
    if (close.empty()) return "choose another " + listed;
    const std::string_view nearest =
        std::ranges::min(close, {}, [&](std::string_view name) { return edit_distance(misspelt, name); });
    return fmt::format("did you mean '{}'? {}", nearest, listed);
}

}  // namespace spume::scene_file
