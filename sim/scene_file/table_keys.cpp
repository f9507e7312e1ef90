// Values that follow time: formulas, and columns of CSV files.
#include <cmath>

#include "sim/files/series_file.hpp"
#include "sim/files/text_file.hpp"
#include "sim/scene_file/sections.hpp"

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

void load_table(const Entry& entry, TimeTable& table, std::optional<double> end) {
    const Entry name = entry.at("table");
    TimedColumn column = blaming(
        name, "", [&] { return read_timed_column(*table.file.bytes, table.file.path, table.column); });
    if (!end) separate_repeated_times(column.times);
    check_times(name, column, table.file.path, end);
    if (column.foreign_unit && !entry.find("scale")) {
        name.fail(
            fmt::format("{}: the column's unit is '{}', and Spume takes SI units and degrees; give a scale, "
                        "such as 0.001 for mm, 9.81 for g or 57.29578 for radians",
                        table.file.path, *column.foreign_unit));
    }
    table.times = std::move(column.times);
    table.values = std::move(column.values);
}

}  // namespace

Type input_file(InputFile& file, const Context& context) {
    return then(text(file.path, Kind::text), [&](const Entry& name) {
        const std::filesystem::path path = std::filesystem::absolute(context.folder / name.text());
        std::error_code reason;
        if (!std::filesystem::exists(std::filesystem::status(path, reason)))
            name.fail(fmt::format("cannot read {}: {}; give a path from the scene's folder", path.string(),
                                  reason.message()));
        file = {path.string(),
                std::make_shared<std::string>(blaming(name, "", [&] { return read_input(path); }))};
    });
}

Type table_keys(Signal& signal, const Context& context, bool spans_run, const Keys& more) {
    // A signal's table is shared and constant, so the rows are bound to a copy.
    const auto table = std::make_shared<TimeTable>(signal.table ? *signal.table : TimeTable{});
    const Keys keys{
        {"table", input_file(table->file, context), "",
         "A CSV file whose first column is the time, in seconds.", required},
        {"column", text(table->column, Kind::text), "", "The heading of the values.", required},
        {"scale", number(table->scale, -1e9, 1e9), "", "Turns the values into SI units, or degrees."},
    };
    Type type{.kind = Kind::section, .keys = joined(keys, more), .storage = table};
    type.complete = [&signal, &context, table, spans_run](const Entry& entry) {
        load_table(entry, *table, spans_run ? std::optional(context.scene.time.end) : std::nullopt);
        signal.table = table;
    };
    return type;
}

Type signal_keys(Signal& signal, const Context& context) {
    const Type table = table_keys(signal, context, true);
    const Type formula = text(signal.formula, Kind::formula);
    Type type{.kind = Kind::signal, .keys = table.keys};
    type.read = [=](const Entry& entry) {
        read_value(entry, entry.kind() == Node::Kind::map ? table : formula);
    };
    type.write = [=, &signal] { return write_value(signal.table ? table : formula); };
    return type;
}

}  // namespace spume::scene_file
