// What the rows of the table are made of. Each function takes the member that holds the value, and gives a
// type that reads into it and writes from it. The member must outlive the type.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "sim/core/limits.hpp"
#include "sim/scene/formula.hpp"
#include "sim/scene_file/entry.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume::scene_file {

using Kind = Type::Kind;

inline constexpr Default required{Need::required};
inline constexpr Default one_of{Need::one_of};

constexpr Default by_default(std::string_view text) {
    return {Need::optional, text};
}

constexpr Default derived(std::string_view text = "derived") {
    return {Need::derived, text};
}

Type number(double& member, double min, double max);
Type positive(double& member, double max);
Type coordinate(double& member);
Type length(double& member);
Type duration(double& member);
Type flag(bool& member);
// Of the kind text, name, formula or flow.
Type text(std::string& member, Kind kind);
Type point(Vec3& member, int dimensions);
// A vector that is not zero.
Type direction(Vec3& member, int dimensions, std::string_view problem = "it has no length; give a direction");
Type rising_pair(Interval& range);
Type formulas(VectorFormula& member, int dimensions, Kind kind);

// Reads the rows in their order, and then calls `complete`.
Type section(Keys keys, Reader complete = {});
Keys joined(Keys first, const Keys& second);

Type then(Type type, Reader complete);
Type only_if(bool applies, Type type);
Type refused_if(bool is_refused, std::string_view reason, Type type);

template <class Integer>
Type integer(Integer& member, double min, double max) {
    return {.kind = Kind::integer,
            .range = {min, max},
            .read = [&member](const Entry& entry) { member = static_cast<Integer>(entry.number()); },
            .write = [&member] { return Json(member); }};
}

// One of these names. The two functions get and set its index.
Type choice_of(Names names, std::function<std::size_t()> picked, std::function<void(std::size_t)> pick);

// The names are in the order of the enumeration.
template <class Enum, class List = Names>
Type choice(Enum& member, const List& names) {
    return choice_of(
        {names.begin(), names.end()}, [&member] { return static_cast<std::size_t>(member); },
        [&member](std::size_t index) { member = static_cast<Enum>(index); });
}

// A list of the names of the flags that are set. A flag whose name is empty has no use in this scene.
Type subset_of(const Names& names, const std::function<bool&(int)>& flag_at);

template <class Flags>
Type subset(Flags& member, const Names& names) {
    return subset_of(names, [&member](int index) -> bool& { return member[index]; });
}

// In the functions below, `describe(value, arguments...)` gives the type of a value that the member holds.
// The arguments are copied, so pass a reference with std::ref.

template <class Vector, class Describe, class... Arguments>
Type tuple(Vector& member, int count, Describe describe, Arguments... arguments) {
    Type type{.kind = Kind::tuple, .count = static_cast<std::size_t>(count)};
    for (int index = 0; index < count; ++index) type.items.push_back(describe(member[index], arguments...));
    return type;
}

// Stands in for a value that may not exist, to tell its type and defaults. It is never changed.
template <class Value>
Value& prototype() {
    static Value value{};
    return value;
}

template <class Value, class Describe, class... Arguments>
Type maybe(std::optional<Value>& member, Describe describe, Arguments... arguments) {
    Type type = describe(prototype<Value>(), arguments...);
    type.read = [=, &member](const Entry& entry) {
        read_value(entry, describe(member.emplace(), arguments...));
    };
    type.write = [=, &member] { return member ? write_value(describe(*member, arguments...)) : Json(); };
    type.complete = nullptr;
    return type;
}

// An item joins the list once it is complete, so its checks see only the earlier ones.
template <class Item, class Describe, class... Arguments>
Type list(std::vector<Item>& member, std::size_t most, Describe describe, Arguments... arguments) {
    Type type{.kind = Kind::list, .count = most, .items = {describe(prototype<Item>(), arguments...)}};
    type.read = [=, &member](const Entry& entry) {
        for (const Entry& child : entry.children()) {
            Item item{};
            if constexpr (requires { item.where; }) item.where = child.where();
            read_value(child, describe(item, arguments...));
            member.push_back(std::move(item));
        }
    };
    type.write = [=, &member] {
        Json items = Json::array();
        for (Item& item : member) items.push_back(write_value(describe(item, arguments...)));
        return items;
    };
    return type;
}

}  // namespace spume::scene_file
