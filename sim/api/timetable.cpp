#include "sim/api/timetable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "sim/files/archive.hpp"
#include "sim/schemes/step_limits.hpp"

namespace spume {

namespace {

// How far a frame may move to coincide with a sample. It is under half of either interval, so that a frame
// midway between two samples stays there and no two frames merge.
double frame_leeway(const Scene& scene) {
    double leeway = 0.75 * first_step_limit(scene).seconds;
    for (const double interval : {scene.output.probes_every, scene.output.frames_every}) {
        if (interval > 0) leeway = std::min(leeway, 0.45 * interval);
    }
    return leeway;
}

}  // namespace

// Rounded to 14 digits, so that 3 * 0.1 and 60 * 0.005 are the same time.
double Timetable::Periodic::time() const {
    if (interval == 0) return std::numeric_limits<double>::infinity();
    double time = static_cast<double>(count) * interval;
    const std::string text = fmt::format("{:.14g}", time);
    std::from_chars(text.data(), text.data() + text.size(), time);
    return time;
}

Timetable::Timetable(const Scene& scene)
    : end_(scene.time.end),
      frame_leeway_(frame_leeway(scene)),
      samples_{scene.output.probes_every},
      frames_{scene.output.frames_every} {
    for (const Spectrum& spectrum : scene.spectra) spectra_.push_back({spectrum.every});
}

void Timetable::save(Archive& archive) const {
    std::vector counts{samples_.count, frames_.count};
    for (const Periodic& output : spectra_) counts.push_back(output.count);
    archive.put_all("beats", counts);
}

void Timetable::restore(const Archive& archive, double time) {
    const auto counts = archive.all<std::uint64_t>("beats", 2 + spectra_.size());
    samples_.count = counts[0];
    frames_.count = counts[1];
    for (std::size_t index = 2; Periodic & output : spectra_) output.count = counts[index++];
    ended_ = time >= end_;
}

void Timetable::run_on() {
    end_ = std::numeric_limits<double>::max();
    ended_ = false;
}

std::optional<Stop> Timetable::next() {
    if (ended_) return std::nullopt;
    const double fixed = std::min(samples_.time(), end_);
    double now = frames_.time() < fixed - frame_leeway_ ? frames_.time() : fixed;
    // A stop at the start costs no step.
    if (std::ranges::any_of(spectra_, [](const Periodic& output) { return output.time() == 0; })) now = 0;
    const auto has_come = [&](double time) { return time <= now * (1 + 1e-12); };
    ended_ = has_come(end_);

    const bool is_frame_near = has_come(frames_.time() - frame_leeway_) && frames_.time() < end_;
    Stop stop{.time = ended_ ? end_ : now,
              .sample = has_come(samples_.time()),
              .frame = is_frame_near || (ended_ && frames_.interval > 0)};
    samples_.count += stop.sample ? 1 : 0;
    frames_.count += stop.frame && has_come(frames_.time() - frame_leeway_) ? 1 : 0;
    for (std::size_t index = 0; index < spectra_.size(); ++index) {
        Periodic& output = spectra_[index];
        if (has_come(output.time()) || (ended_ && output.interval > 0)) stop.spectra.push_back(index);
        while (has_come(output.time())) ++output.count;
    }
    return stop;
}

}  // namespace spume
