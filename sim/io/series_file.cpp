#include "sim/io/series_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "sim/error.hpp"
#include "sim/scene/message.hpp"
#include "sim/spectra/time_base.hpp"
#include "sim/units.hpp"

namespace spume {

namespace {

using scene_file::excerpt;
using scene_file::refuse;

constexpr std::string_view fill_remedy = "--fill-holes bridges them with straight lines";

// From a name such as "time (ms)", "t [µs]" or "t_min".
double seconds_in_unit(std::string_view name) {
    name = name.substr(0, name.find_last_not_of(")] ") + 1);
    const std::string_view unit = name.substr(name.find_last_of("([_/ ") + 1);
    constexpr std::array<std::pair<std::string_view, double>, 8> units{{{"ns", 1e-9},
                                                                        {"us", 1e-6},
                                                                        {"µs", 1e-6},
                                                                        {"μs", 1e-6},
                                                                        {"ms", 1e-3},
                                                                        {"msec", 1e-3},
                                                                        {"min", 60},
                                                                        {"h", 3600}}};
    const auto known = std::ranges::find_if(
        units, [&](const auto& each) { return scene_file::equal_but_for_case(each.first, unit); });
    return known == units.end() ? 1 : known->second;
}

class Reader {
  public:
    Reader(const Table& table, const SeriesRequest& request, std::vector<std::string>& notes)
        : table_(table), request_(request), notes_(notes), columns_{&table.column(request.column)} {
        if (!request.imaginary_column.empty()) columns_.push_back(&table.column(request.imaginary_column));
    }

    Series read() {
        find_rows();
        const std::vector<double> times = request_.rate ? pick(row_times(*request_.rate)) : read_times();
        const TimeBase base = time_base_of(times);
        if (!base.is_even) note_resampling(times, base);
        const auto part = [&](const std::vector<double>& column) {
            return base.is_even ? pick(column) : resample(times, pick(column), base);
        };
        const double unit = request_.rate ? 1 : seconds_in_unit(table_.first_name());
        if (unit != 1)
            notes_.push_back(fmt::format("by its name, '{}' counts units of {:g} s", time_name(), unit));
        return {unit * times.front(), unit * base.interval, part(*columns_.front()),
                columns_.size() > 1 ? part(*columns_.back()) : std::vector<double>()};
    }

  private:
    std::string time_name() const { return excerpt(table_.first_name()); }

    void find_rows() {
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            if (std::ranges::all_of(columns_,
                                    [&](const auto* column) { return std::isfinite((*column)[row]); }))
                rows_.push_back(row);
        }
        if (rows_.size() < FramingRequest::shortest_window) {
            refuse(table_.file_name(), fmt::format("the series '{}' has {} samples; a spectrum needs more",
                                                   excerpt(request_.column), rows_.size()));
        }
        const std::size_t span = rows_.back() - rows_.front() + 1;
        if (span < table_.rows())
            notes_.push_back(fmt::format("{} rows at the ends have no value, and are left out",
                                         format_count(table_.rows() - span)));
        if (span == rows_.size() || request_.fill_holes) return;
        const std::size_t hole =
            *std::ranges::adjacent_find(rows_, [](auto a, auto b) { return b > a + 1; }) + 1;
        refuse(
            table_.place(hole),
            fmt::format(
                "the series '{}' has holes: {} rows without a finite value, of which this is the first; {}",
                excerpt(request_.column), format_count(span - rows_.size()), fill_remedy));
    }

    std::vector<double> pick(const std::vector<double>& column) const {
        std::vector<double> values(rows_.size());
        std::ranges::transform(rows_, values.begin(), [&](std::size_t row) { return column[row]; });
        return values;
    }

    std::vector<double> row_times(double rate) const {
        std::vector<double> times(table_.rows());
        std::iota(times.begin(), times.end(), 0.0);
        for (double& time : times) time /= rate;
        return times;
    }

    std::vector<double> read_times() const {
        constexpr std::string_view remedy = "put the time in seconds into the first column, or give --rate";
        const std::vector<double>* column = nullptr;
        try {
            column = &table_.column(table_.first_name());
        } catch (const Error& error) {
            throw Error(ExitCode::bad_input, fmt::format("{}; {}", error.what(), remedy));
        }
        if (std::ranges::count(columns_, column) > 0)
            refuse(table_.file_name(),
                   fmt::format("'{}' is the first column, which is taken for time; {}", time_name(), remedy));
        std::vector<double> times = pick(*column);
        for (std::size_t index = 0; index < times.size(); ++index) {
            const std::string_view fault = !std::isfinite(times[index])                    ? "has no value"
                                           : index > 0 && times[index] <= times[index - 1] ? "does not rise"
                                                                                           : "";
            if (fault.empty()) continue;
            refuse(
                table_.place(rows_[index]),
                fmt::format("the time, '{}', {} here; sort the rows and write enough digits, or give --rate",
                            time_name(), fault));
        }
        return times;
    }

    void note_resampling(const std::vector<double>& times, const TimeBase& base) {
        const double longest = times[base.longest_step + 1] - times[base.longest_step];
        const std::string place = table_.place(rows_[base.longest_step + 1]);
        if (base.has_hole && !request_.fill_holes) {
            refuse(place,
                   fmt::format(
                       "the series has holes: the time leaps by {:g} here, where its usual step is {:g}; {}",
                       longest, base.usual_step, fill_remedy));
        }
        notes_.push_back(
            fmt::format("the sampling is uneven, with steps of up to {:g} ({}); it is resampled along "
                        "straight lines to {} samples "
                        "{:g} apart, which damps the highest frequencies",
                        longest, place, format_count(base.samples), base.interval));
    }

    const Table& table_;
    const SeriesRequest& request_;
    std::vector<std::string>& notes_;
    std::vector<const std::vector<double>*> columns_;
    std::vector<std::size_t> rows_;  // that have values
};

}  // namespace

Series read_series(const Table& table, const SeriesRequest& request, std::vector<std::string>& notes) {
    return Reader(table, request, notes).read();
}

}  // namespace spume
