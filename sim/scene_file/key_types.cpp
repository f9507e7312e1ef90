#include "sim/scene_file/key_types.hpp"

#include <glm/geometric.hpp>

namespace spume::scene_file {

const Type& Type::at(std::string_view key) const {
    return keys.at(std::ranges::find(keys, key, &Key::name) - keys.begin()).type;
}

void read_value(const Entry& entry, const Type& type) {
    if (type.read) {
        type.read(entry);
    } else if (type.kind == Kind::tuple) {
        // A tuple of one needs no brackets.
        const std::vector<Entry> parts =
            entry.kind() == Node::Kind::list ? entry.children() : std::vector{entry};
        for (std::size_t index = 0; index < type.count; ++index) read_value(parts[index], type.items[index]);
    } else {
        for (const Key& key : type.keys) {
            if (const auto given = entry.find(key.name)) read_value(*given, key.type);
        }
    }
    if (type.complete) type.complete(entry);
}

Json write_value(const Type& type) {
    if (type.write) return type.write();
    Json value;
    for (const Type& item : type.items) value.push_back(write_value(item));
    for (const Key& key : type.keys) {
        Json part = key.type.applies ? write_value(key.type) : Json();
        if (!part.is_null()) value[std::string(key.name)] = std::move(part);
    }
    return value;
}

Type number(double& member, double min, double max) {
    return {.range = {min, max},
            .read = [&member](const Entry& entry) { member = entry.number(); },
            .write = [&member] { return Json(member); }};
}

Type positive(double& member, double max) {
    Type type = number(member, 0, max);
    type.range.excludes_min = true;
    return type;
}

Type coordinate(double& member) {
    return number(member, -scene_limits::coordinate, scene_limits::coordinate);
}

Type length(double& member) {
    return number(member, 1e-9, scene_limits::coordinate);
}

Type duration(double& member) {
    return number(member, 1e-12, 1e9);
}

Type flag(bool& member) {
    return {.kind = Kind::flag,
            .read = [&member](const Entry& entry) { member = entry.flag(); },
            .write = [&member] { return Json(member); }};
}

Type text(std::string& member, Kind kind) {
    return {.kind = kind,
            .read = [&member](const Entry& entry) { member = entry.text(); },
            .write = [&member] { return Json(member); }};
}

Type point(Vec3& member, int dimensions) {
    return tuple(member, dimensions, coordinate);
}

Type direction(Vec3& member, int dimensions, std::string_view problem) {
    return then(point(member, dimensions), [&member, problem](const Entry& entry) {
        if (glm::length(member) == 0) entry.fail_as_a_whole(problem);
    });
}

Type rising_pair(Interval& range) {
    Type type{.kind = Kind::list, .count = 2, .items = {{.range = {-1e30, 1e30}}}};
    type.read = [&](const Entry& entry) {
        const std::vector<Entry> ends = entry.children();
        if (ends.size() != 2 || ends[0].number() >= ends[1].number())
            entry.fail_as_a_whole("give two numbers, the lower first, as in [0, 2.5]");
        range = {ends[0].number(), ends[1].number()};
    };
    type.write = [&] { return Json{range.low, range.high}; };
    return type;
}

Type formulas(VectorFormula& member, int dimensions, Kind kind) {
    return then(tuple(member, dimensions, text, kind), [&member, dimensions](const Entry& /*entry*/) {
        if (dimensions == 2) member[2] = "0";
    });
}

Type choice_of(Names names, std::function<std::size_t()> picked, std::function<void(std::size_t)> pick) {
    Type type{.kind = Kind::choice, .choices = names};
    type.read = [names, pick = std::move(pick)](const Entry& entry) { pick(entry.choice(names)); };
    type.write = [names = std::move(names), picked = std::move(picked)] {
        const std::string_view name = names.at(picked());
        return name == "true" || name == "false" ? Json(name == "true") : Json(name);
    };
    return type;
}

Type subset_of(const Names& names, const std::function<bool&(int)>& flag_at) {
    Type item{.kind = Kind::choice, .choices = names};
    std::erase(item.choices, "");
    Type type{.kind = Kind::list, .count = item.choices.size(), .items = {item}};
    type.read = [=](const Entry& entry) {
        for (const Entry& name : entry.children()) flag_at(static_cast<int>(name.choice(names))) = true;
    };
    type.write = [=] {
        Json set = Json::array();
        for (int index = 0; index < std::ssize(names); ++index) {
            if (flag_at(index) && !names[index].empty()) set.push_back(names[index]);
        }
        return set;
    };
    return type;
}

Type section(Keys keys, Reader complete) {
    Type type{.kind = Kind::section, .complete = std::move(complete)};
    for (Key& key : keys)
        (key.type.refusal.empty() ? type.keys : type.refused_keys).push_back(std::move(key));
    return type;
}

Keys joined(Keys first, const Keys& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Type then(Type type, Reader complete) {
    type.complete = [first = std::move(type.complete), second = std::move(complete)](const Entry& entry) {
        if (first) first(entry);
        second(entry);
    };
    return type;
}

Type only_if(bool applies, Type type) {
    type.applies = applies;
    return type;
}

Type refused_if(bool is_refused, std::string_view reason, Type type) {
    if (is_refused) type.refusal = reason;
    return type;
}

}  // namespace spume::scene_file
