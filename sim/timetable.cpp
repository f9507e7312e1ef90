#include "sim/timetable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace spume {

// As it would be typed: 3 * 0.1 is 0.3, and so meets 60 * 0.005.
double Timetable::Beat::time() const {
    if (interval == 0) return std::numeric_limits<double>::infinity();
    double time = static_cast<double>(count) * interval;
    const std::string text = fmt::format("{:.14g}", time);
    std::from_chars(text.data(), text.data() + text.size(), time);
    return time;
}

Timetable::Timetable(const Scene& scene)
    : end_(scene.time.end), samples_{scene.output.probes_every}, frames_{scene.output.frames_every} {
    for (const Spectrum& spectrum : scene.spectra) spectra_.push_back({spectrum.every});
}

std::optional<Stop> Timetable::next() {
    if (ended_) return std::nullopt;
    double first = std::min({samples_.time(), frames_.time(), end_});
    for (const Beat& beat : spectra_) first = std::min(first, beat.time());
    const auto is_now = [&](double time) { return time <= first * (1 + 1e-12); };
    const auto falls_due = [&](Beat& beat, bool regardless) {
        const bool is_due = is_now(beat.time()) || (regardless && beat.interval > 0);
        beat.count += is_due ? 1 : 0;
        return is_due;
    };

    ended_ = is_now(end_);
    Stop stop{.time = ended_ ? end_ : first,
              .sample = falls_due(samples_, false),
              .frame = falls_due(frames_, ended_)};
    for (std::size_t index = 0; index < spectra_.size(); ++index) {
        if (falls_due(spectra_[index], ended_)) stop.spectra.push_back(index);
    }
    return stop;
}

}  // namespace spume
