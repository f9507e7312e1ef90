#pragma once

#include <nlohmann/json_fwd.hpp>

#include "app/bench/results.hpp"

namespace spume::bench {

using Json = nlohmann::ordered_json;

// One entry of `results`.
Json result_json(const Result& result, const Comparison& comparison);

std::string json_report(const std::vector<Comparison>& comparisons);

// With a replacement character for each byte that is not UTF-8, as a file's name may have.
std::string valid_utf8(const std::string& text);

}  // namespace spume::bench
