#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/bench/results.hpp"

namespace spume::bench {

using Json = nlohmann::ordered_json;

// One entry of `results`.
Json result_json(const Result& result, const Comparison& comparison);

std::string json_report(const std::vector<Comparison>& comparisons);

}  // namespace spume::bench
