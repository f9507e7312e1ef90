#include "sim/io/cells.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace spume {

namespace {

constexpr std::string_view digits = "0123456789";

bool consists_of(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

std::string_view without_sign(std::string_view number) {
    return number.substr(number.starts_with('-') || number.starts_with('+') ? 1 : 0);
}

// #REF!, #DIV/0! and #NAME?, in any language.
bool is_spreadsheet_error(std::string_view cell) {
    const auto is_prose = [](unsigned char letter) { return letter == ' ' || std::islower(letter) != 0; };
    return cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?')) &&
           std::ranges::none_of(cell, is_prose);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::string in_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

Cells split_into_cells(std::string_view line, char separator) {
    Cells cells(1);
    bool quoted = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] == separator && !quoted) {
            cells.emplace_back();
        } else if (line[at] != '"') {
            cells.back() += line[at];
        } else if (quoted && line.substr(at + 1).starts_with('"')) {
            cells.back() += line[at++];
        } else {
            quoted = !quoted;
        }
    }
    for (std::string& cell : cells) cell = std::string(trimmed(cell));
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

std::optional<double> number_in(std::string cell) {
    std::ranges::replace(cell, ',', '.');
    const char* const end = cell.data() + cell.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(cell.data() + (cell.starts_with('+') ? 1 : 0), end, value);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

bool is_missing_value(std::string_view cell) {
    constexpr std::array<std::string_view, 11> words{"",     "-",   "--",   "na",   "n/a", "n.a.",
                                                     "#n/a", "#nv", "null", "none", "<na>"};
    return std::ranges::count(words, in_lower_case(cell)) > 0 || is_spreadsheet_error(cell) ||
           (cell.size() > 2 && consists_of(cell, "#"));
}

bool is_grouped_digits(std::string_view cell) {
    cell = without_sign(cell);
    return cell.find_first_of(digits) == 0 && consists_of(cell, "0123456789.,' \u00A0\u202F\u2019");
}

bool is_date_or_clock_time(std::string_view cell) {
    const std::size_t mark = cell.find_first_not_of(digits);
    if (mark == 0 || mark > 4) return false;
    const bool is_dotted_date = cell[mark] == '.' && cell.find('.', mark + 1) <= mark + 3;
    return cell[mark] == '-' || cell[mark] == '/' || cell[mark] == ':' || is_dotted_date;
}

bool may_mark_thousands(std::string_view number) {
    number = without_sign(number);
    const std::size_t mark = number.find_first_of(".,");
    return mark >= 1 && mark <= 3 && number.size() == mark + 4 && !number.starts_with('0') &&
           consists_of(number.substr(mark + 1), digits);
}

bool is_comment(const Cells& cells) {
    if (cells.empty() || !cells.front().starts_with('#')) return false;
    const bool is_rule = cells.size() == 1 && consists_of(cells.front(), "#");
    return is_rule || !is_missing_value(cells.front());
}

}  // namespace spume
