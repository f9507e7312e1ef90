
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "sim/core/limits.hpp"
#include "sim/scene/formula.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume::scene_file {
namespace {

void check(const Entry& entry, const Type& type, int dimensions);

void check_number(const Entry& entry, const Range& range) {
    const double value = entry.number();
    if (value < range.min || value > range.max || (range.excludes_min && value == range.min)) {
        entry.fail(fmt::format("{} is out of range; give a number {} {:g} and at most {:g}", value,
                               range.excludes_min ? "above" : "of at least", range.min, range.max));
    }
}

void check_integer(const Entry& entry, const Range& range) {
    const double value = entry.number();
    if (value == std::clamp(std::round(value), range.min, range.max)) return;
    if (range.max - range.min > 1)
        entry.fail(fmt::format("{} will not do; give a whole number from {:.0f} to {:.0f}", value, range.min,
                               range.max));
    entry.fail(fmt::format("{} is not supported by this version of Spume; give {}{}", value, range.min,
                           range.max > range.min ? fmt::format(" or {}", range.max) : ""));
}

void check_name(const Entry& entry, const std::string& name) {
    // yaml-cpp lets an open quote run to the end of the file, whose last line break then reads as a space.
    if (name.starts_with(' ') || name.ends_with(' ')) {
        entry.fail("the name starts or ends with a space; remove it, or close the quote");
    }
    if (name.empty() || name.size() > scene_limits::name_bytes) {
        entry.fail(fmt::format("the name has {} bytes; give 1 to {}", name.size(), scene_limits::name_bytes));
    }
    if (std::ranges::any_of(name, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; })) {
        entry.fail("the name holds a line break or another control character; remove it");
    }
    if (!is_utf8(name)) entry.fail("the name is not UTF-8 text; save the file as UTF-8");
}

void check_formula(const Entry& entry, std::string_view variables) {
    if (entry.kind() != Node::Kind::scalar) entry.fail_expecting("a number, or a formula in quotes");
    if (entry.text().size() > scene_limits::formula_bytes) {
        entry.fail(
            fmt::format("the formula is too long; keep to {} characters", scene_limits::formula_bytes));
    }
    if (variables == "t" && entry.text().ends_with(".csv"))
        entry.fail(
            fmt::format("a file is no formula; write {{table: {}, column: NAME}}", excerpt(entry.text())));
    if (const auto problem = formula_problem(entry.text(), variables)) {
        entry.fail(fmt::format("bad formula '{}': {}", excerpt(entry.text()), *problem));
    }
}

void check_tuple(const Entry& entry, const Type& type, int dimensions) {
    const Type& item = type.items.front();
    if (type.count == 1 && entry.kind() == Node::Kind::scalar) return check(entry, item, dimensions);

    const std::vector<Entry> components = entry.children();
    if (entry.kind() != Node::Kind::list || components.size() != type.count) {
        const std::string_view comma_advice =
            item.kind != Type::Kind::number ? ", with decimal points, and quotes round each formula"
                                            : ", with decimal points, since a comma starts another entry";
        entry.fail_expecting(fmt::format("[{}] in a scene of {} dimensions{}",
                                         fmt::join(std::span(axis_names).first(type.count), ", "), dimensions,
                                         components.size() > type.count ? comma_advice : ""));
    }
    for (const Entry& component : components) check(component, item, dimensions);
}

// A key with nothing after it, as when every item is commented out, has no items.
void check_items(const Entry& entry, const Type& type, int dimensions) {
    const bool named = type.kind == Type::Kind::named;
    if (type.takes_lone_item && entry.kind() == Node::Kind::scalar)
        return check(entry, type.items.front(), dimensions);
    if (entry.kind() != Node::Kind::empty && entry.kind() != (named ? Node::Kind::map : Node::Kind::list)) {
        entry.fail_expecting(named ? "a map of name: settings"
                                   : "a list, in [ ] or with '- ' before each item");
    }
    const std::vector<Entry> items = entry.children();
    if (items.size() > type.count) {
        entry.fail(fmt::format("{} items are too many; keep to {}", items.size(), type.count));
    }
    for (const Entry& item : items) {
        if (named) check_name(item, item.key());
        check(item, type.items.front(), dimensions);
    }
}

void check_needs(const Entry& entry, const Type& type) {
    Names alternatives;
    Names given;
    for (const Key& key : type.keys) {
        if (key.absent.need == Need::required) entry.at(key.name);
        if (key.absent.need != Need::one_of) continue;
        alternatives.push_back(key.name);
        if (entry.find(key.name)) given.push_back(key.name);
    }
    if (given.size() > 1) entry.fail_as_a_whole(fmt::format("has {}; keep one", fmt::join(given, " and ")));
    if (given.empty() && !alternatives.empty()) {
        entry.fail(fmt::format("a key is missing; add one of {}", fmt::join(alternatives, ", ")));
    }
}

std::string remedy_for_key(const std::string& key, const Names& valid) {
    if (key.find("\xC2\xA0") != std::string::npos) return "replace the no-break spaces with ordinary ones";
    if (key.find(':') != std::string::npos) return "put a space after the colon";
    if ((key == "viscosity" || key == "dynamic_viscosity") &&
        std::ranges::count(valid, "kinematic_viscosity") > 0)
        return "give kinematic_viscosity, in m2/s: that in Pa s over the density";
    if (key == "contact_angle") return "it belongs to a solid; move it there";
    if (key == "surface_tension" || key == "thermal_expansion")
        return "it belongs to one of `materials`; move it there";
    return suggest(key, valid);
}

void check_section(const Entry& entry, const Type& type, int dimensions) {
    Names names;
    for (const Key& key : type.keys) names.push_back(key.name);
    if (entry.kind() != Node::Kind::empty && entry.kind() != Node::Kind::map) {
        entry.fail_expecting(fmt::format("'key: value' pairs with the keys {}", fmt::join(names, ", ")));
    }
    for (const Entry& child : entry.children()) {
        const auto refused = std::ranges::find(type.refused_keys, child.key(), &Key::name);
        if (refused != type.refused_keys.end()) child.fail(refused->type.refusal);
        const auto key = std::ranges::find(type.keys, child.key(), &Key::name);
        if (key == type.keys.end()) child.fail("unknown key; " + remedy_for_key(child.key(), names));
        check(child, key->type, dimensions);
    }
    check_needs(entry, type);
}

void check(const Entry& entry, const Type& type, int dimensions) {
    switch (type.kind) {
        case Type::Kind::number:
            return check_number(entry, type.range);
        case Type::Kind::integer:
            return check_integer(entry, type.range);
        case Type::Kind::flag:
            entry.flag();
            return;
        case Type::Kind::name:
            return check_name(entry, entry.text());
        case Type::Kind::choice:
            entry.choice(type.choices);
            return;
        case Type::Kind::formula:
            return check_formula(entry, dimensions == 2 ? "xy" : "xyz");
        case Type::Kind::flow:
            return check_formula(entry, dimensions == 2 ? "xyt" : "xyzt");
        case Type::Kind::signal:
            return entry.kind() == Node::Kind::map ? check_section(entry, type, dimensions)
                                                   : check_formula(entry, "t");
        case Type::Kind::text:
            entry.text();
            return;
        case Type::Kind::tuple:
            return check_tuple(entry, type, dimensions);
        case Type::Kind::list:
        case Type::Kind::named:
            return check_items(entry, type, dimensions);
        case Type::Kind::section:
            return check_section(entry, type, dimensions);
    }
}

}  // namespace

void validate_section(const Entry& entry, int dimensions) {
    check(entry, scene_type(dimensions).at(entry.key()), dimensions);
}

int validate(const Entry& root) {
    int dimensions = 3;
    // These two decide how the others are read.
    for (const std::string_view key : {"version", "dimensions"}) {
        if (const auto entry = root.find(key)) check(*entry, scene_type(dimensions).at(key), dimensions);
    }
    if (const auto entry = root.find("dimensions")) dimensions = static_cast<int>(entry->number());
    check(root, scene_type(dimensions), dimensions);
    return dimensions;
}

}  // namespace spume::scene_file
