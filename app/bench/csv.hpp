#pragma once

#include "app/bench/results.hpp"

namespace spume::bench {

// A row for each result, with the fields of its JSON entry as columns.
std::string csv_report(const std::vector<Comparison>& comparisons);

}  // namespace spume::bench
