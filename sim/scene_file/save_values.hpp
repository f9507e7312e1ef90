// Values as a saved scene spells them.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/scene/solid.hpp"
#include "sim/scene_file/document.hpp"

namespace spume::scene_file {

// The shortest digits that read back exactly. YAML 1.1 readers take 1e-06 for text, but not 1.0e-06.
inline std::string number(double value) {
    std::string text = fmt::format("{}", value);
    const std::size_t exponent = text.find('e');
    if (exponent != std::string::npos && text.find('.') == std::string::npos) text.insert(exponent, ".0");
    return text;
}

inline std::string bracketed(const std::vector<std::string>& items) {
    return fmt::format("[{}]", fmt::join(items, ", "));
}

inline std::string point(const Vec3& value, int dimensions) {
    std::vector<std::string> components(dimensions);
    for (int axis = 0; axis < dimensions; ++axis) components[axis] = number(value[axis]);
    return bracketed(components);
}

inline std::string corners(const Box& box, int dimensions) {
    return fmt::format("{{min: {}, max: {}}}", point(box.min, dimensions), point(box.max, dimensions));
}

inline std::string formulas(const VectorFormula& formula, int dimensions) {
    std::vector<std::string> components(dimensions);
    for (int axis = 0; axis < dimensions; ++axis) components[axis] = yaml_string(formula.at(axis));
    return bracketed(components);
}

inline std::string signal_text(const Signal& signal) {
    if (!signal.table) return yaml_string(signal.formula);
    return fmt::format("{{table: {}, column: {}, scale: {}}}", yaml_string(signal.table->file.path),
                       yaml_string(signal.table->column), number(signal.table->scale));
}

// Of an item in a list; empty if there is no formula.
inline std::string formula_line(std::string_view key, const std::optional<std::string>& formula) {
    return formula ? fmt::format("    {}: {}\n", key, yaml_string(*formula)) : "";
}

// The names of the flags that are set.
inline std::string chosen(std::span<const bool> flags, std::span<const std::string_view> names) {
    std::vector<std::string> set;
    for (std::size_t index = 0; index < flags.size(); ++index) {
        if (flags[index] && !names[index].empty()) set.emplace_back(names[index]);
    }
    return bracketed(set);
}

}  // namespace spume::scene_file
