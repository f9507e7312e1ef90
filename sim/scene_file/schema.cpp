#include "sim/scene_file/schema.hpp"

#include <nlohmann/json.hpp>
#include <span>

#include "sim/core/limits.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume {

namespace {

using namespace scene_file;

Json schema_of(const Type& type);

Json any_of(const Json& first, const Json& second) {
    return {{"anyOf", Json::array({first, second})}};
}

template <class Number>
Json number_schema(const char* kind, const Range& range) {
    return {{"type", kind},
            {range.excludes_min ? "exclusiveMinimum" : "minimum", static_cast<Number>(range.min)},
            {"maximum", static_cast<Number>(range.max)}};
}

// To an editor, what looks like a number is one, though Spume takes it as text.
Json text_schema(std::size_t longest) {
    return {{"type", Json::array({"string", "number"})}, {"maxLength", longest}};
}

Json choice_schema(std::span<const std::string_view> names) {
    Json values = Json::array();
    for (const std::string_view name : names)
        values.push_back(name == "true" || name == "false" ? Json(name == "true") : Json(name));
    return {{"enum", values}};
}

Json tuple_schema(const Type& type) {
    const Json item = schema_of(type.items.front());
    const Json tuple{{"type", "array"}, {"items", item}, {"minItems", type.count}, {"maxItems", type.count}};
    return type.count == 1 ? any_of(tuple, item) : tuple;
}

// The x- keywords are for the manual's tables; editors ignore them.
Json key_schema(const Key& key) {
    Json schema = schema_of(key.type);
    std::string description(key.meaning);
    if (!key.unit.empty()) {
        // At the end of the first sentence.
        description.insert(std::min(description.find(". "), description.size() - 1),
                           ", " + std::string(key.unit));
        schema["x-unit"] = key.unit;
    }
    schema["description"] = description;
    if (!key.absent.text.empty()) {
        schema["x-default"] = key.absent.text;
    } else if (key.absent.need == Need::optional) {
        if (const Json value = write_value(key.type); !value.is_null() && !value.is_object())
            schema["default"] = value;
    }
    return schema;
}

Json section_schema(const Type& type) {
    Json section{{"type", "object"}, {"properties", Json::object()}, {"additionalProperties", false}};
    for (const Key& key : type.keys) {
        const std::string name(key.name);
        section["properties"][name] = key_schema(key);
        if (key.absent.need == Need::required) section["required"].push_back(name);
        if (key.absent.need == Need::one_of) section["oneOf"].push_back({{"required", Json::array({name})}});
    }
    if (!section.contains("required") && !section.contains("oneOf"))
        section["type"] = Json::array({"object", "null"});
    return section;
}

Json schema_of(const Type& type) {
    switch (type.kind) {
        case Type::Kind::number:
            return number_schema<double>("number", type.range);
        case Type::Kind::integer:
            return number_schema<std::int64_t>("integer", type.range);
        case Type::Kind::flag:
            return any_of(choice_schema(true_words), choice_schema(false_words));
        case Type::Kind::name:
            return text_schema(scene_limits::name_bytes);
        case Type::Kind::choice:
            return choice_schema(type.choices);
        case Type::Kind::formula:
        case Type::Kind::flow:
            return text_schema(scene_limits::formula_bytes);
        case Type::Kind::signal:
            return any_of(text_schema(scene_limits::formula_bytes), section_schema(type));
        case Type::Kind::text:
            return text_schema(scene_limits::text_bytes);
        case Type::Kind::tuple:
            return tuple_schema(type);
        case Type::Kind::list:
            return {{"type", Json::array({"array", type.takes_lone_item ? "number" : "null"})},
                    {"items", schema_of(type.items.front())},
                    {"maxItems", type.count}};
        case Type::Kind::named:
            return {{"type", Json::array({"object", "null"})},
                    {"additionalProperties", schema_of(type.items.front())},
                    {"maxProperties", type.count}};
        case Type::Kind::section:
            break;
    }
    return section_schema(type);
}

}  // namespace

std::string scene_schema() {
    const Json is_flat =
        Json::parse(R"({"properties": {"dimensions": {"const": 2}}, "required": ["dimensions"]})");
    return Json{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "A scene of Spume"},
                {"if", is_flat},
                {"then", schema_of(scene_type(2))},
                {"else", schema_of(scene_type(3))}}
        .dump(1);
}

}  // namespace spume
