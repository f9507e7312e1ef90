#include "sim/files/table_layout.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

#include "sim/core/message.hpp"

namespace spume {
namespace {

constexpr std::size_t last_header_line = 10'000;

// Unlike a setting such as "Rate,250".
bool starts_as_data(const Cells& cells) {
    const auto first = std::ranges::find_if_not(cells, is_missing_value);
    return first != cells.end() &&
           (is_numeric(*first) || (is_date_or_clock_time(*first) && std::ranges::any_of(cells, is_numeric)));
}

// A row of numbers is one cell under the wrong separator.
bool is_unsplit_data(const Cells& cells) {
    if (cells.size() != 1) return false;
    std::string line = cells.front();
    std::ranges::replace_if(line, [](char letter) { return letter == ',' || letter == ';'; }, ' ');
    std::istringstream stream(line);
    const Cells parts{std::istream_iterator<std::string>(stream), {}};
    return parts.size() > 1 &&
           std::ranges::all_of(parts, [](auto& part) { return is_numeric(part) || is_missing_value(part); });
}

bool names_time(const Cells& cells) {
    return std::ranges::any_of(cells, [](auto& cell) { return in_lower_case(cell).starts_with("time"); });
}

// NumPy writes its header as a comment. Between spaces, "(s)" belongs to the name before it.
Cells names_in(Cells cells, char separator) {
    if (is_comment(cells)) {
        // Behind the #, libcsv takes quotation marks for a part of the name.
        std::erase(cells.front(), '"');
        cells.front() = std::string(trimmed(cells.front().substr(1)));
    }
    Cells names;
    for (std::string& cell : cells) {
        std::ranges::replace(cell, '\n', ' ');
        if (separator == ' ' && !names.empty() && cell.find_first_of("([") == 0) {
            names.back() += ' ' + cell;
        } else if (separator != ' ' || !cell.empty()) {
            names.push_back(cell);
        }
    }
    return names;
}

// If it is a better one than the last: a title or a setting may have the wanted name too.
bool take_as_header(TableLayout& layout, const CsvRecord& row, std::string_view wanted) {
    const Cells names = names_in(row.cells, layout.separator);
    if (names.empty() || names == layout.header || starts_as_data(names) || is_unsplit_data(names))
        return false;
    const bool is_named = std::ranges::any_of(names, [&](auto& cell) { return spells_name(cell, wanted); });
    const bool is_words = std::ranges::none_of(names, is_numeric);
    const bool is_plain = !is_comment(row.cells);
    const std::array rank{is_named, is_words, is_plain,
                          !is_plain && (names[0] == "t" || names_time({names[0]}))};
    const bool is_likelier =
        names.size() > layout.header.size() || (names_time(names) && !names_time(layout.header));
    if (is_named ? rank < layout.rank
                 : layout.has_data || !(rank > layout.rank || (is_words && is_plain && is_likelier)))
        return false;
    layout = {.separator = layout.separator, .header = names, .last_line = row.line, .rank = rank};
    return true;
}

void take_below_header(TableLayout& layout, const CsvRecord& row) {
    const Cells& cells = row.cells;
    const bool is_underline = std::ranges::all_of(cells, [](auto& cell) { return consists_of(cell, "-="); });
    if (layout.width == 0 && std::ranges::none_of(cells, is_numeric) && !is_date_or_clock_time(cells[0]) &&
        (is_underline || !std::ranges::all_of(cells, is_missing_value))) {
        if (!is_underline) layout.subheaders.push_back(row);
        layout.last_line = row.line;
    } else if (layout.width < 2) {
        layout.width = cells.size();
    }
    layout.has_data = layout.has_data || starts_as_data(cells);
}

// The right separator splits both the header and the numbers. Failing that, the table has a single column, or
// is refused by the layout that explains it best.
std::array<bool, 6> merit_of(const TableLayout& layout) {
    const std::size_t names = layout.header.size();
    const bool is_spaced = layout.separator == ' ';
    const bool is_named = layout.rank[0];
    const bool is_split = names > 1 && layout.width > 1;
    // A tab after a comma only pads it.
    const bool fits = names >= std::max<std::size_t>(layout.width, 1) && !layout.header[0].ends_with(',');
    return {is_named && is_split && (!is_spaced || names == layout.width),
            !is_named && is_split,
            is_named,
            fits,
            names > 1 && !is_spaced,
            names == 0 && layout.width > 1};
}

}  // namespace

bool spells_name(std::string_view cell, std::string_view name) {
    // An apostrophe keeps a spreadsheet from taking a name for a formula.
    return scene_file::equal_but_for_case(cell, name) || (cell.starts_with('\'') && cell.substr(1) == name);
}

TableLayout find_layout(std::string_view text, std::string_view wanted) {
    // The first of equals wins, since a comma may be a decimal mark, and a space may be part of a cell.
    std::array<TableLayout, 4> layouts{{{';'}, {'\t'}, {','}, {' '}}};
    for (TableLayout& layout : layouts) {
        for_each_record(text, layout.separator, [&](const CsvRecord& row) {
            const bool is_settled = layout.has_data && layout.rank[0];
            if (!row.cells.empty() && (is_settled || !take_as_header(layout, row, wanted)) &&
                !is_comment(row.cells))
                take_below_header(layout, row);
            return row.line < last_header_line && (!is_settled || layout.width < 2);
        });
    }
    return *std::ranges::max_element(layouts, {}, merit_of);
}

}  // namespace spume
