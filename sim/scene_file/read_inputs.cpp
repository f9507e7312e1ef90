#include "sim/scene_file/read_inputs.hpp"

#include <fmt/format.h>

#include <cmath>

#include "sim/files/series_file.hpp"
#include "sim/files/text_file.hpp"

namespace spume::scene_file {
namespace {

// A record may repeat a time, where it jumps or its digits are few. Interpolation needs rising times, so each
// repeat moves on by the least step that a double can make.
void separate_repeated_times(std::vector<double>& times) {
    for (std::size_t first = 0, row = 1; row < times.size(); ++row) {
        if (times[row] == times[first]) {
            times[row] = std::nextafter(times[row - 1], HUGE_VAL);
        } else {
            first = row;
        }
    }
}

void check_times(const Entry& entry, const TimedColumn& table, const std::string& file,
                 std::optional<double> end) {
    const std::vector<double>& times = table.times;
    if (const auto before = std::ranges::adjacent_find(times, std::greater_equal()); before != times.end()) {
        entry.fail(fmt::format(
            "{}:{}: the time {:.15g} s is out of order, since it follows {:.15g} s; sort the rows{}", file,
            table.lines.at(before - times.begin() + 1), before[1], *before,
            end ? ", and keep one for each time" : ""));
    }
    if (times.size() < 2)
        entry.fail(fmt::format("{} is too short, with one row of numbers; give two at least", file));
    if (!end) return;
    if (times.front() > 0)
        entry.fail(
            fmt::format("{} begins at {} s, after the run does; add a row for time 0", file, times.front()));
    if (times.back() < *end * (1 - 1e-9)) {
        entry.fail(fmt::format(
            "{} is too short: it ends at {} s, and time.end is {} s; add rows, or end the run sooner", file,
            times.back(), *end));
    }
}

}  // namespace

InputFile Inputs::read(const Entry& name) const {
    const std::filesystem::path path = std::filesystem::absolute(folder_ / name.text());
    std::error_code reason;
    if (!std::filesystem::exists(std::filesystem::status(path, reason)))
        name.fail(fmt::format("cannot read {}: {}; give a path from the scene's folder", path.string(),
                              reason.message()));
    return {path.string(),
            std::make_shared<std::string>(blaming(name, "", [&] { return read_input(path); }))};
}

Signal Inputs::signal(const Entry& entry, bool spans_run) const {
    if (entry.kind() != Node::Kind::map) return {.formula = entry.text()};
    const Entry name = entry.at("table");
    TimeTable table{.file = read(name), .column = entry.at("column").text()};
    entry.read("scale", table.scale);
    TimedColumn column = blaming(
        name, "", [&] { return read_timed_column(*table.file.bytes, table.file.path, table.column); });
    if (!spans_run) separate_repeated_times(column.times);
    check_times(name, column, table.file.path, spans_run ? std::optional(scene_.time.end) : std::nullopt);
    if (column.foreign_unit && !entry.find("scale")) {
        name.fail(
            fmt::format("{}: the column's unit is '{}', and Spume takes SI units and degrees; give a scale, "
                        "such as 0.001 for mm or 57.29578 for radians",
                        table.file.path, *column.foreign_unit));
    }
    table.times = std::move(column.times);
    table.values = std::move(column.values);
    return {.table = std::make_shared<TimeTable>(std::move(table))};
}

}  // namespace spume::scene_file
