// Finds the separator and the header of a table, among titles, settings and comments.
#pragma once

#include <array>

#include "sim/files/records.hpp"

namespace spume {

struct TableLayout {
    char separator = ',';
    Cells header;                       // empty if there is none
    std::vector<CsvRecord> subheaders;  // rows of words below it, such as units
    std::size_t last_line = 0;          // of these; the numbers follow
    std::size_t width = 0;              // of the first row of numbers, or the first that the separator splits
    bool has_data = false;              // a row below the header starts with a number
    // The header has the wanted name; has no numbers; is no comment; is a comment that starts with the time.
    std::array<bool, 4> rank{false, true, false, false};
};

// `wanted` is the name of a column.
TableLayout find_layout(std::string_view text, std::string_view wanted);

// Whether a cell of a header is that name, in any letter case.
bool spells_name(std::string_view cell, std::string_view name);

}  // namespace spume
