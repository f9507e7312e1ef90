// Finds a table's column of time, and the units that headings name.
#pragma once

#include <optional>

#include "sim/files/table.hpp"

namespace spume {

using TableColumns = std::vector<const Table::Column*>;

struct TimeColumn {
    const Table::Column* column = nullptr;
    double unit = 1;                       // s
    const Table::Column* rival = nullptr;  // is named for time, unlike the one taken
};

// The word of a column's heading that names a unit of length or angle other than the metre and the degree.
std::optional<std::string> foreign_unit_of(const Table::Column& column);

// The first that is named like "t", "Time (ms)" or "timestamp" and is none of `series`, or null.
const Table::Column* column_named_time(const Table& table, const TableColumns& series);

// The first column, unless that is an index, labels or one of `series`. A refusal ends with `remedy`.
TimeColumn find_time_column(const Table& table, const TableColumns& series, std::string_view remedy);

}  // namespace spume
