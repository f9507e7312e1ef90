#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/bench/formats.hpp"
#include "sim/files/csv.hpp"

namespace spume::bench {

namespace {

using Json = nlohmann::ordered_json;

// `wall_seconds: {min: 1}` becomes `wall_seconds_min`, and each pass's time a column of its own.
Json flattened(const Json& result) {
    Json row;
    for (const auto& [key, value] : result.items()) {
        if (key == "passes") {
            for (const Json& pass : value) {
                row[pass["name"].get<std::string>() + "_microseconds_per_step"] =
                    pass["microseconds_per_step"];
            }
        } else if (key == "sparse_products") {
            for (const Json& product : value)
                row[product["name"].get<std::string>() + "_product_microseconds"] = product["microseconds"];
        } else if (value.is_object()) {
            for (const auto& part : value.items()) row[key + '_' + part.key()] = part.value();
        } else {
            row[key] = value;
        }
    }
    return row;
}

std::string cell_of(const Json& value) {
    if (value.is_null()) return "";
    return value.is_string() ? csv_text(value.get<std::string>()) : value.dump();
}

}  // namespace

std::string csv_report(const std::vector<Comparison>& comparisons) {
    std::vector<Json> rows;
    // Rows may differ in their passes: a short span has no rebuild.
    Json every_column = Json::object();
    const Json report = Json::parse(json_report(comparisons));
    for (const Json& result : report["results"]) every_column.update(rows.emplace_back(flattened(result)));

    const auto line = [&](auto cell_in) {
        std::vector<std::string> cells;
        for (const auto& column : every_column.items()) cells.push_back(cell_in(column.key()));
        return fmt::format("{}\n", fmt::join(cells, ","));
    };
    std::string text = line(csv_text);
    for (const Json& row : rows)
        text += line([&](const std::string& column) { return cell_of(row.value(column, Json())); });
    return text;
}

}  // namespace spume::bench
