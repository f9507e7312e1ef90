// The parts that the keys' types are made of.
#pragma once

#include <span>

#include "sim/core/limits.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume::scene_file::key_types {

using Kind = Type::Kind;
using enum Need;

inline Type number(double min, double max) {
    return {.kind = Kind::number, .range = {min, max}};
}

inline Type positive(double max) {
    return {.kind = Kind::number, .range = {0, max, true}};
}

inline Type integer(double min, double max) {
    return {.kind = Kind::integer, .range = {min, max}};
}

inline Type choice(std::span<const std::string_view> names) {
    return {.kind = Kind::choice, .choices = {names.begin(), names.end()}};
}

inline Type tuple(int count, Type item) {
    return {.kind = Kind::tuple, .count = static_cast<std::size_t>(count), .item = {std::move(item)}};
}

inline Type list(std::size_t most, Type item) {
    return {.kind = Kind::list, .count = most, .item = {std::move(item)}};
}

inline Type named(std::size_t most, Type item) {
    return {.kind = Kind::named, .count = most, .item = {std::move(item)}};
}

inline Type section(std::vector<Key> keys) {
    return {.kind = Kind::section, .keys = std::move(keys)};
}

inline Type point(int dimensions) {
    return tuple(dimensions, number(-scene_limits::coordinate, scene_limits::coordinate));
}

inline Type length() {
    return number(1e-9, scene_limits::coordinate);
}

inline Type duration() {
    return number(1e-12, 1e9);
}

inline Type box(int dimensions) {
    return section({{"min", point(dimensions), "The lowest corner, m.", required},
                    {"max", point(dimensions), "The highest corner, m.", required}});
}

}  // namespace spume::scene_file::key_types
