#include "sim/analysis/spectra/short_time.hpp"

#include <fmt/format.h>

#include <numeric>

#include "sim/analysis/passes.hpp"
#include "sim/core/error.hpp"
#include "sim/core/units.hpp"
#include "sim/linalg/fft/workflow.hpp"
#include "sim/particles/device_state.hpp"

namespace spume {

namespace {

constexpr std::size_t points_in_batch = std::size_t{1} << 22;
constexpr double most_points = 4e9;

std::size_t checked_frames(const Series& series, const Framing& framing) {
    const std::size_t frames = framing.frames_in(series.values.size());
    const double points = static_cast<double>(frames) * static_cast<double>(framing.window);
    if (points <= most_points) return frames;
    throw Error(ExitCode::bad_input,
                fmt::format("{} frames of {} samples are {:.3g} points to transform, and the limit is {:g}; "
                            "give a longer hop",
                            format_count(frames), format_count(framing.window), points, most_points));
}

double middle_of(const std::vector<double>& values) {
    const auto [low, high] = std::ranges::minmax(values);
    return std::midpoint(low, high);
}

// From running sums, since frames may overlap in all but one sample.
void set_means(const std::vector<double>& values, const Framing& framing, int part,
               std::vector<real2>& means) {
    long double sum = 0;
    for (std::size_t begin = 0, end = 0, first = 0; real2 & mean : means) {
        for (; end < first + framing.window; ++end) sum += values[end];
        for (; begin < first; ++begin) sum -= values[begin];
        mean[part] = static_cast<double>(sum / framing.window);
        first += framing.hop;
    }
}

}  // namespace

ShortTimeTransform::ShortTimeTransform(Backend& backend, const Series& series, const Framing& framing,
                                       std::vector<std::string>& warnings)
    : workflow_(backend),
      means_(checked_frames(series, framing), real2(0)),
      batch_frames_(std::clamp<std::size_t>(points_in_batch / framing.window, 1, frames())) {
    // Centred and scaled, a ripple on a large level keeps its digits in fp32, and no size overflows.
    std::vector<std::vector<double>> parts{series.values};
    if (series.is_complex()) parts.push_back(series.imaginary);
    for (std::vector<double>& part : parts) {
        const double middle = middle_of(part);
        for (double& value : part) unit_ = std::max(unit_, std::abs(value -= middle));
    }
    const Precision precision = backend.info().precision;
    for (int index = 0; std::vector<double> & part : parts) {
        for (double& value : part) value = unit_ > 0 ? value / unit_ : 0;
        set_means(part, framing, index++, means_);
        parts_.emplace_back(workflow_.allocate<real>(part.size()), to_device_bytes(part, precision));
    }
    for (std::size_t point = 0; point < framing.window; ++point) {
        weights_.push_back(window_weight(framing.function,
                                         static_cast<double>(point) / static_cast<double>(framing.window)));
    }

    const TransformShape shape{{framing.window, 1, 1}, batch_frames_};
    job_ = {.samples = parts_.front().first,
            .imaginary_samples = parts_.back().first,
            .weights = workflow_.table(weights_),
            .means = workflow_.allocate<real2>(batch_frames_),
            .frames = workflow_.allocate<real2>(shape.size()),
            .window = static_cast<uint>(framing.window),
            .hop = static_cast<uint>(framing.hop),
            .is_complex = series.is_complex() ? 1U : 0U};
    bind_arguments(backend, {});
    job_place_ = workflow_.add(pass::cut_frames, shape.size(), job_);
    result_ = add_transform(workflow_, job_.frames, shape, warnings);
}

void ShortTimeTransform::upload() {
    for (const auto& [array, bytes] : parts_) workflow_.backend().upload(array.at.first, bytes);
}

std::vector<std::complex<double>> ShortTimeTransform::transform(std::size_t batch) {
    choose(batch);
    workflow_.run();
    std::vector<std::complex<double>> modes;
    modes.reserve(std::size_t{job_.frame_count} * job_.window);
    for (const real2& mode :
         workflow_.memory().download(result_, std::size_t{job_.frame_count} * job_.window))
        modes.emplace_back(unit_ * mode.x, unit_ * mode.y);
    return modes;
}

double ShortTimeTransform::time_transform() {
    double seconds = 0;
    for (std::size_t batch = 0; batch < batches(); ++batch) {
        choose(batch);
        seconds += workflow_.run_timed();
    }
    return seconds;
}

void ShortTimeTransform::choose(std::size_t batch) {
    const std::size_t first = batch * batch_frames_;
    job_.first_sample = static_cast<uint>(first * job_.hop);
    job_.frame_count = static_cast<uint>(std::min(batch_frames_, frames() - first));
    workflow_.memory().upload(job_place_, {job_});
    workflow_.memory().upload(job_.means, std::vector(&means_[first], &means_[first] + job_.frame_count));
}

}  // namespace spume
