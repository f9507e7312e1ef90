#include "sim/files/time_column.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/core/error.hpp"
#include "sim/core/message.hpp"
#include "sim/files/cells.hpp"

namespace spume {
namespace {

using scene_file::excerpt;
using scene_file::refuse;
using Words = std::vector<std::string>;

// `list` has a space before and after each word.
bool is_among(std::string_view list, const std::string& word) {
    return list.find(" " + word + " ") != std::string_view::npos;
}

std::optional<double> seconds_in(const std::string& unit) {
    // The micro sign, the Greek letter, and the micro sign of Windows-1252.
    constexpr std::array<std::pair<std::string_view, double>, 7> units{
        {{" ns nsec nsecs nanos nanosecond nanoseconds ", 1e-9},
         {" us usec usecs micros microsecond microseconds µs µsec μs μsec \xB5s \xB5sec ", 1e-6},
         {" ms msec msecs millis millisec millisecond milliseconds ", 1e-3},
         {" s sec secs second seconds ", 1},
         {" min mins minute minutes ", 60},
         {" h hr hrs hour hours ", 3600},
         {" d day days ", 86400}}};
    for (const auto& [spellings, seconds] : units)
        if (is_among(spellings, unit)) return seconds;
    return std::nullopt;
}

// In lower case. "timeMs" gives "time" and "ms".
Words words_of(std::string_view text) {
    Words words;
    while (!text.empty()) {
        std::string word = in_lower_case(std::string(text.substr(0, text.find_first_of(" \n_-/.,:()[]{}"))));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        for (const std::string_view stem : {"timestamp", "time", "elapsed"}) {
            if (words.empty() && word.starts_with(stem) && seconds_in(word.substr(stem.size())))
                word.erase(0, words.emplace_back(stem).size());
        }
        if (!word.empty()) words.push_back(word);
    }
    return words;
}

bool is_named_time(const Words& name) {
    return !name.empty() && is_among(" time t timestamp ", name.front());
}

bool is_index(const Table::Column& column, bool is_time_elsewhere) {
    const Words words = words_of(column.name);
    if (!words.empty() && words[0] != "unnamed")
        return words.size() == 1 && is_among(" # index idx i n no nr id row sample step frame ", words[0]);
    const auto is_no_count = [](double before, double value) { return value != before + 1; };
    return is_time_elsewhere || std::ranges::adjacent_find(column.values, is_no_count) == column.values.end();
}

// Text that is meant as a unit of time. A known one has its seconds.
struct TimeUnit {
    std::string text;
    std::optional<double> seconds;
};

// Such as "[ms]" or "days since 1970".
TimeUnit bare_unit(const std::string& text) {
    Words words = words_of(text);
    words.erase(std::ranges::find(words, "since"), words.end());
    std::erase(words, "in");
    return {text, words.size() == 1 ? seconds_in(words[0]) : std::nullopt};
}

std::optional<TimeUnit> unit_in_name(const std::string& name) {
    if (const std::size_t bracket = name.find_last_of("([{"); bracket != std::string::npos)
        return bare_unit(name.substr(bracket + 1, name.find_first_of(")]}", bracket) - bracket - 1));
    const Words words = words_of(name);
    for (std::size_t index = 0; index < words.size(); ++index) {
        // Neither "time of day" nor "time_10_ms" counts in the unit that it names.
        if (index > 0 && (words[index - 1] == "of" || number_in(words[index - 1]))) continue;
        if (seconds_in(words[index])) return bare_unit(words[index]);
    }
    constexpr std::string_view no_units = " stamp elapsed rel relative abs absolute sim ";
    if (is_named_time(words) && words.size() > 1 && !is_among(no_units, words.back()))
        return TimeUnit{words.back()};
    return std::nullopt;
}

double unit_of(const Table& table, const Table::Column& time, std::string_view remedy) {
    const auto fail = [&](std::string_view what, std::string_view unit) {
        refuse(table.file_name(),
               fmt::format("the time, '{}', has {} '{}'; the units are ns, us, ms, s, min, h and d, as in "
                           "'time (ms)'; {}",
                           excerpt(time.name), what, excerpt(unit), remedy));
    };
    const std::optional<TimeUnit> named = unit_in_name(time.name);
    if (named && !named->seconds) fail("the unknown unit", named->text);
    for (const std::string& subtitle : time.subtitles) {
        const std::optional<double> below = bare_unit(subtitle).seconds;
        if (below && named && below != named->seconds) fail("a second unit", subtitle);
        if (below) return *below;
    }
    if (!named && !time.subtitles.empty()) fail("the unknown unit", time.subtitles.front());
    return named.value_or(TimeUnit{}).seconds.value_or(1);
}

}  // namespace

std::optional<std::string> foreign_unit_of(const Table::Column& column) {
    Words headings = column.subtitles;
    headings.push_back(column.name);
    for (const std::string& heading : headings) {
        const Words words = words_of(heading);
        if (!words.empty() && is_among(" mm cm in inch inches ft rad radian radians ", words.back()))
            return words.back();
        // A bare g is more often a name.
        if (heading.ends_with("(g)") || heading.ends_with("[g]")) return "g";
    }
    return std::nullopt;
}

const Table::Column* column_named_time(const Table& table, const TableColumns& series) {
    for (const Table::Column& column : table.columns())
        if (is_named_time(words_of(column.name)) && std::ranges::count(series, &column) == 0) return &column;
    return nullptr;
}

TimeColumn find_time_column(const Table& table, const TableColumns& series, std::string_view remedy) {
    const Table::Column* const named = column_named_time(table, series);
    const Table::Column* time = &table.columns().at(0);
    const bool is_series = std::ranges::count(series, time) > 0;
    if (is_series || time->has_labels || is_index(*time, named != nullptr)) {
        if (named == nullptr && !time->has_labels) {
            refuse(table.file_name(),
                   fmt::format("the first column, '{}', is {}, and no other is named time; {}",
                               excerpt(time->name),
                               is_series ? "taken for time and for the values" : "an index", remedy));
        }
        if (named != nullptr) time = named;
    }
    if (!time->problem.empty())
        throw Error(ExitCode::bad_input, fmt::format("{}:{}; {}", table.file_name(), time->problem, remedy));
    return {time, unit_of(table, *time, remedy), named == time ? nullptr : named};
}

}  // namespace spume
