#include "sim/files/cells.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace spume {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string in_lower_case(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

bool consists_of(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

std::optional<double> number_in(std::string cell) {
    if (cell.starts_with("\u2212")) cell.replace(0, 3, "-");  // the typographic minus
    std::ranges::replace(cell, ',', '.');
    const char* const end = cell.data() + cell.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(cell.data() + (cell.starts_with('+') ? 1 : 0), end, value);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

bool is_numeric(const std::string& cell) {
    const std::size_t start = cell.starts_with('-') || cell.starts_with('+') ? 1 : 0;
    return number_in(cell) || (cell.find_first_of("0123456789") == start &&
                               consists_of(cell.substr(start), "0123456789.,' \u00A0\u202F\u2019"));
}

bool is_missing_value(const std::string& cell) {
    constexpr std::array words{"", "-", "--", "na", "n/a", "n.a.", "#n/a", "#nv", "null", "none", "<na>"};
    if (std::ranges::count(words, in_lower_case(cell)) > 0) return true;
    // A spreadsheet's #REF!, #DIV/0! and #NAME?, in any language, and its ### for a narrow column.
    const bool is_prose = cell.find_first_of(" abcdefghijklmnopqrstuvwxyz") != std::string::npos;
    return cell.starts_with('#') && !is_prose &&
           (cell.ends_with('!') || cell.ends_with('?') || (cell.size() > 2 && consists_of(cell, "#")));
}

bool is_word(const std::string& cell) {
    return std::isalpha(static_cast<unsigned char>(cell[0])) != 0 && !number_in(cell) &&
           !is_missing_value(cell);
}

bool is_date_or_clock_time(std::string_view cell) {
    const std::size_t mark = cell.find_first_not_of("0123456789");
    if (mark == 0 || mark > 4) return false;
    const bool is_dotted_date = cell[mark] == '.' && cell.find('.', mark + 1) <= mark + 3;
    return cell[mark] == '-' || cell[mark] == '/' || cell[mark] == ':' || is_dotted_date;
}

bool is_comment(const Cells& cells) {
    if (cells.empty() || !cells.front().starts_with('#')) return false;
    return (cells.size() == 1 && consists_of(cells.front(), "#")) || !is_missing_value(cells.front());
}

}  // namespace spume
