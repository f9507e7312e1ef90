#include "sim/timetable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace spume {

namespace {

// As it would be typed: 3 * 0.1 is 0.3, and so meets 60 * 0.005.
double multiple(std::uint64_t count, double interval) {
    if (interval == 0) return std::numeric_limits<double>::infinity();
    double time = static_cast<double>(count) * interval;
    const std::string text = fmt::format("{:.14g}", time);
    std::from_chars(text.data(), text.data() + text.size(), time);
    return time;
}

}  // namespace

std::optional<Stop> Timetable::next() {
    if (ended_) return std::nullopt;
    const double sample_time = multiple(samples_, output_.probes_every);
    const double frame_time = multiple(frames_, output_.frames_every);
    const double first = std::min({sample_time, frame_time, end_});
    const auto is_now = [&](double time) { return time <= first * (1 + 1e-12); };

    ended_ = is_now(end_);
    const Stop stop{.time = ended_ ? end_ : first,
                    .sample = is_now(sample_time),
                    .frame = is_now(frame_time) || (ended_ && output_.frames_every > 0)};
    samples_ += stop.sample ? 1 : 0;
    frames_ += stop.frame ? 1 : 0;
    return stop;
}

}  // namespace spume
