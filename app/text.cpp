#include "app/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/core/units.hpp"

namespace spume {

std::string figure(double value) {
    if (value <= 0) return "0";
    if (value >= 99.95) return format_count(std::llround(value));
    return fmt::format("{:.{}f}", value, 2 - static_cast<int>(std::floor(std::log10(value * 1.0005))));
}

std::string aligned(const std::vector<Cells>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    const auto columns_of = [&](const Cells& row) {
        return row.size() - (row.size() < widths.size() ? 1 : 0);
    };
    for (const Cells& row : rows) {
        for (std::size_t column = 0; column < columns_of(row); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    std::string text;
    for (const Cells& row : rows) {
        text += fmt::format("{:<{}}", row.front(), widths.front());
        for (std::size_t column = 1; column < row.size(); ++column) {
            text += fmt::format("  {:>{}}", row[column], column < columns_of(row) ? widths[column] : 0);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace spume
