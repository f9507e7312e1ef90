#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace spume {

enum class BackendKind { automatic, cuda, vulkan, cpu };
enum class Precision { fp32, fp64 };

// As users spell them, in the order of the enumerations.
inline constexpr std::array<std::string_view, 4> backend_names{"auto", "cuda", "vulkan", "cpu"};
inline constexpr std::array<std::string_view, 2> precision_names{"fp32", "fp64"};

constexpr std::string_view name_of(BackendKind kind) {
    return backend_names.at(static_cast<std::size_t>(kind));
}

constexpr std::string_view name_of(Precision precision) {
    return precision_names.at(static_cast<std::size_t>(precision));
}

// For any enumeration with such a list, which must hold the name.
template <class Enumeration, std::size_t Count>
constexpr Enumeration value_named(std::string_view name, const std::array<std::string_view, Count>& names) {
    return static_cast<Enumeration>(std::ranges::find(names, name) - names.begin());
}

constexpr std::size_t real_bytes(Precision precision) {
    return precision == Precision::fp32 ? sizeof(float) : sizeof(double);
}

}  // namespace spume
