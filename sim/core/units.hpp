// Quantities as people read them.
#pragma once

#include <cstdint>
#include <string>

#include "sim/core/vectors.hpp"

namespace spume {

std::string format_bytes(double bytes);                       // 1.25 GB
std::string format_duration(double seconds);                  // 42 s, 3 min 05 s, 2 h 10 min
std::string format_count(std::uint64_t count);                // 676,500
std::string format_point(const Vec3& point, int dimensions);  // (0.5, 1.25)

}  // namespace spume
