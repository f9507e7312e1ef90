// Finds a table's column of time, and the units that headings name.
#pragma once

#include <optional>
#include <span>

#include "sim/io/table.hpp"

namespace spume {

struct TimeColumn {
    const Table::Column* column = nullptr;
    double unit = 1;                       // s
    const Table::Column* rival = nullptr;  // is named for time, unlike the one taken
};

// The word of a column's heading that names a unit of length or angle other than the metre and the degree.
std::optional<std::string> foreign_unit_of(const Table::Column& column);

// Such as "t", "Time (ms)" or "timestamp".
bool is_named_time(const Table::Column& column);

// The first column, unless that is an index. It is none of `series`. A refusal ends with `remedy`.
TimeColumn find_time_column(const Table& table, std::span<const std::vector<double>* const> series,
                            std::string_view remedy);

}  // namespace spume
