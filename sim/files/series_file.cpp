#include "sim/files/series_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "sim/core/message.hpp"
#include "sim/core/units.hpp"
#include "sim/files/time_base.hpp"
#include "sim/files/time_column.hpp"

namespace spume {
namespace {

using scene_file::excerpt;
using scene_file::refuse;

constexpr std::string_view fill_remedy = "--fill-holes bridges them with straight lines";

double rate_of(const std::vector<double>& times) {
    return static_cast<double>(times.size() - 1) / (times.back() - times.front());
}

bool is_usable(double rate) {
    return rate >= 1e-12 && rate <= 1e15;
}

void check_rate(double rate, std::string_view where) {
    if (!is_usable(rate))
        refuse(where, fmt::format("the rate is {:g} Hz, and must lie from 1e-12 to 1e15", rate));
}

double seconds_at(const Table& table, const TimeColumn& time, std::size_t row) {
    const double seconds = time.column->values[row] * time.unit;
    if (std::isfinite(seconds)) return seconds;
    refuse(table.place(row), fmt::format("the time, '{}', has no value here; fill it in, or remove the row",
                                         excerpt(time.column->name)));
}

struct SeriesReader {
    const Table& table;
    const SeriesRequest& request;
    std::vector<std::string>& notes;
    TableColumns columns;           // the real part, and any imaginary one
    std::vector<std::size_t> rows;  // that have values

    std::vector<double> pick(const std::vector<double>& column) const {
        std::vector<double> values(rows.size());
        std::ranges::transform(rows, values.begin(), [&](std::size_t row) { return column[row]; });
        return values;
    }

    void refuse_hole(std::size_t row, std::string_view cause) const {
        if (!request.fill_holes)
            refuse(table.place(row), fmt::format("the series has holes: {}; {}", cause, fill_remedy));
    }

    void find_rows() {
        for (std::size_t row = 0; row < table.rows(); ++row)
            if (std::isfinite(columns[0]->values[row]) && std::isfinite(columns.back()->values[row]))
                rows.push_back(row);
        const std::string name = excerpt(request.column);
        if (rows.size() < FramingRequest::shortest_window)
            refuse(table.file_name(),
                   fmt::format("the series '{}' has {} samples; a spectrum needs more", name, rows.size()));
        const std::size_t span = rows.back() - rows.front() + 1;
        if (span < table.rows())
            notes.push_back(format_count(table.rows() - span) +
                            " rows at the ends have no value, and are left out");
        const auto before = std::ranges::adjacent_find(rows, [](auto a, auto b) { return b > a + 1; });
        if (before == rows.end()) return;
        refuse_hole(*before + 1,
                    fmt::format("{} rows without a finite value of '{}', of which this is the first",
                                format_count(span - rows.size()), name));
    }

    // With no times to tell, a blank row may be a lost sample, unless all rows are spaced alike.
    std::vector<double> sample_numbers() const {
        std::size_t spacing = table.blank_rows_above(rows.back());
        for (std::size_t row = rows.front() + 1; row < rows.back(); ++row)
            spacing = std::min(spacing, table.blank_rows_above(row));
        std::vector<double> numbers(table.rows());
        std::iota(numbers.begin(), numbers.end(), 0.0);
        for (std::size_t row = rows.front() + 1; row <= rows.back(); ++row) {
            const std::size_t lost = (table.blank_rows_above(row) - spacing) / (spacing + 1);
            if (lost > 0)
                refuse_hole(
                    row,
                    "with --rate, the blank rows above count as lost samples; remove them if none was lost");
            numbers[row] = numbers[row - 1] + static_cast<double>(1 + lost);
        }
        return pick(numbers);
    }

    // The rate overrules the file's times, but they may still show that rows were lost.
    void note_leap_in(const Table::Column& time) {
        const std::vector<double> times = pick(time.values);
        const auto is_no_step = [](double before, double after) { return !(after > before); };
        if (std::ranges::adjacent_find(times, is_no_step) != times.end() || !is_usable(rate_of(times)))
            return;
        if (const TimeBase base = time_base_of(times); base.has_hole) {
            notes.push_back(
                fmt::format("{}: the series may have holes: '{}' leaps here, which --rate ignores",
                            table.place(rows[base.longest_step + 1]), excerpt(time.name)));
        }
    }

    FileSeries read_at(double rate) {
        std::vector<double> times = sample_numbers();
        const auto samples = static_cast<std::size_t>(times.back() - times.front()) + 1;
        for (double& time : times) time /= rate;
        if (samples > times.size()) {
            notes.push_back(fmt::format("the series has holes: {} samples are filled in along straight lines",
                                        format_count(samples - times.size())));
        } else if (const Table::Column* const time = column_named_time(table, columns)) {
            note_leap_in(*time);
        }
        return {series_on({1 / rate, samples, samples == times.size()}, times), "--rate"};
    }

    FileSeries read_by(const TimeColumn& time) {
        const std::string name = excerpt(time.column->name);
        const std::string rival = time.rival != nullptr ? excerpt(time.rival->name) : "";
        if (time.unit != 1) notes.push_back(fmt::format("'{}' counts units of {:g} s", name, time.unit));
        if (!rival.empty())
            notes.push_back(
                fmt::format("the time is taken from the first column, '{}', and not from '{}'", name, rival));
        std::vector<double> times;
        for (const std::size_t row : rows) {
            times.push_back(seconds_at(table, time, row));
            if (times.size() == 1 || times.back() > times.end()[-2]) continue;
            refuse(table.place(row),
                   fmt::format("the time, '{}', does not rise here; {}, or give --rate", name,
                               rival.empty() ? "sort the rows and write enough digits"
                                             : "move '" + rival + "' into the first column"));
        }
        check_rate(rate_of(times), table.file_name());
        const TimeBase base = time_base_of(times);
        if (!base.is_even) {
            const double leap = times[base.longest_step + 1] - times[base.longest_step];
            const std::size_t row = rows[base.longest_step + 1];
            if (base.has_hole)
                refuse_hole(row, fmt::format("the time leaps by {:g} s here, where its usual step is {:g} s",
                                             leap, base.usual_step));
            notes.push_back(
                fmt::format("the sampling is uneven, with steps of up to {:g} s ({}); it is resampled along "
                            "straight lines to {} samples {:g} s apart, which damps the highest frequencies",
                            leap, table.place(row), format_count(base.samples), base.interval));
        }
        return {series_on(base, times), "the column '" + name + "'"};
    }

    Series series_on(const TimeBase& base, const std::vector<double>& times) const {
        const auto part = [&](const Table::Column* column) {
            return base.is_even ? pick(column->values) : resample(times, pick(column->values), base);
        };
        return {times[0], base.interval, part(columns[0]),
                columns.size() > 1 ? part(columns[1]) : std::vector<double>()};
    }
};

}  // namespace

FileSeries read_series(std::string_view text, const std::string& file_name, const SeriesRequest& request,
                       std::vector<std::string>& notes) {
    if (request.rate) check_rate(*request.rate, "--rate");
    const Table table(text, file_name, request.column);
    SeriesReader reader{table, request, notes, {&table.named(request.column)}};
    if (!request.imaginary_column.empty()) reader.columns.push_back(&table.named(request.imaginary_column));
    reader.find_rows();
    if (request.rate) return reader.read_at(*request.rate);
    return reader.read_by(find_time_column(table, reader.columns,
                                           "put the time in seconds into the first column, or give --rate"));
}

TimedColumn read_timed_column(std::string_view text, const std::string& file_name,
                              const std::string& column) {
    const Table table(text, file_name, column);
    const Table::Column& values = table.named(column);
    if (table.rows() == 0) refuse(file_name, "there are no rows of numbers below the header");
    const TimeColumn time =
        find_time_column(table, {&values}, "put the time in seconds into the first column");
    // No note could tell which of the two was taken.
    if (time.rival != nullptr && scene_file::equal_but_for_case(time.rival->name, "time"))
        refuse(file_name, "the time must be the first column; move it there");
    TimedColumn result{.values = values.values, .foreign_unit = foreign_unit_of(values)};
    for (std::size_t row = 0; row < table.rows(); ++row) {
        result.times.push_back(seconds_at(table, time, row));
        result.lines.push_back(table.line(row));
        if (std::isfinite(values.values[row])) continue;
        refuse(table.place(row), fmt::format("the column '{}' has a hole here; fill it in, or remove the row",
                                             excerpt(column)));
    }
    return result;
}

}  // namespace spume
