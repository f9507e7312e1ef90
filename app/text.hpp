// Numbers and tables as people read them.
#pragma once

#include <string>
#include <vector>

#include "sim/files/cells.hpp"

namespace spume {

// Three significant digits or more, with no exponent: 0.0123, 4.50, 12,345.
std::string figure(double value);

// The first column is set to the left, and the others to the right. In a row that is shorter than the first,
// the last cell is a remark that runs on.
std::string aligned(const std::vector<Cells>& rows);

}  // namespace spume
