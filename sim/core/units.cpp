#include "sim/core/units.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace spume {

std::string format_bytes(double bytes) {
    constexpr std::array units{"B", "kB", "MB", "GB", "TB", "PB"};
    std::size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) bytes /= 1000;
    return fmt::format("{:.3g} {}", bytes, units.at(unit));
}

std::string format_duration(double seconds) {
    if (seconds < 59.5) return fmt::format("{:.{}f} s", seconds, seconds < 1 ? 2 : seconds < 10 ? 1 : 0);
    const double whole = std::round(seconds);
    if (whole < 3600)
        return fmt::format("{:.0f} min {:02.0f} s", std::floor(whole / 60), std::fmod(whole, 60));
    return fmt::format("{:.0f} h {:02.0f} min", std::floor(whole / 3600),
                       std::floor(std::fmod(whole, 3600) / 60));
}

std::string format_count(std::uint64_t count) {
    return fmt::format("{}", fmt::group_digits(count));
}

std::string format_point(const Vec3& point, int dimensions) {
    return dimensions == 2 ? fmt::format("({:.4f}, {:.4f})", point.x, point.y)
                           : fmt::format("({:.4f}, {:.4f}, {:.4f})", point.x, point.y, point.z);
}

}  // namespace spume
