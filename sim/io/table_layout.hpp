// Finds the table among the lines of a CSV file.
#pragma once

#include <span>

#include "sim/io/cells.hpp"

namespace spume {

struct TableLayout {
    char separator = ',';
    Cells header;                   // empty if there is none
    std::vector<Cells> subheaders;  // rows of words below it, such as units
    std::size_t first_row = 0;      // an index into the lines
};

// The header is the row above the numbers that has `wanted`; failing that, one that names a time, or the
// widest.
TableLayout find_layout(std::span<const std::string_view> lines, std::string_view wanted);

// Whether a cell of a header is that name, in any letter case.
bool spells_name(std::string_view cell, std::string_view name);

}  // namespace spume
