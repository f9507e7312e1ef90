// Each two waves bind a third to them, at the sum or the difference of their frequencies. A paddle that does
// not move with it also sends out a free wave of that frequency, which spoils their shape along the flume.
#pragma once

#include <complex>

#include "sim/scene/waves/sea.hpp"

namespace spume {

class SecondOrder {
  public:
    // Components above twice the peak's frequency hold little, and are left out.
    SecondOrder(std::vector<WaveComponent> components, double peak_frequency, const Flume& flume);

    // What the paddle must add to its stroke.
    double stroke_at(double time) const { return sum(strokes_, 0, time).imag() - offset_; }
    // Of the bound waves.
    double elevation_at(double distance, double time) const {
        return sum(elevations_, distance, time).real();
    }

  private:
    std::complex<double> sum(const std::vector<double>& factors, double distance, double time) const;

    std::vector<WaveComponent> components_;
    // For each component, with each in turn and then with its conjugate.
    std::vector<double> strokes_;
    std::vector<double> elevations_;
    double offset_ = 0;  // of the slow part of the stroke, at the start
};

}  // namespace spume
