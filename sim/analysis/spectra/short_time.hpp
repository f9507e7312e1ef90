#pragma once

#include <complex>
#include <string>

#include "sim/analysis/spectra/jobs.h"
#include "sim/core/series.hpp"
#include "sim/linalg/fft/workflow.hpp"

namespace spume {

// The Fourier transform of each frame of a series, less its mean and times the window, a batch of frames at a
// time. The backend must serve nothing else meanwhile.
class ShortTimeTransform {
  public:
    // The series has a window's samples at least. Throws Error(ExitCode::bad_input) if the frames are too
    // many.
    ShortTimeTransform(Backend& backend, const Series& series, const Framing& framing,
                       std::vector<std::string>& warnings);

    std::size_t frames() const { return means_.size(); }
    std::size_t batches() const { return (frames() - 1) / batch_frames_ + 1; }
    const std::vector<double>& weights() const { return weights_; }

    void upload();
    // Gives the batch's frames end to end.
    std::vector<std::complex<double>> transform(std::size_t batch);
    // Of all batches, by the device's timer.
    double time_transform();

  private:
    void choose(std::size_t batch);

    Workflow workflow_;
    double unit_ = 0;  // of the samples on the device
    std::vector<std::pair<RealArray, std::vector<std::byte>>> parts_;
    std::vector<real2> means_;
    std::vector<double> weights_;
    std::size_t batch_frames_;
    FramesJob job_{};
    Array<FramesJob> job_place_{};
    Real2Array result_{};
};

}  // namespace spume
