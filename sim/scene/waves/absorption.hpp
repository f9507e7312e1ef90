// Active absorption. What a gauge before the paddle reads beyond the paddle's own waves is on its way back,
// and the paddle yields to it (Schäffer and Klopman 2000).
#pragma once

#include <complex>
#include <glm/vec4.hpp>

#include "sim/scene/waves/linear.hpp"

namespace spume {

// Turns that excess of level into a correction of the stroke.
class AbsorptionFilter {
  public:
    // The excess smoothed once, and twice; its slow mean; and the correction.
    using State = glm::dvec4;

    // It is fitted to reflect least around the period of the waves.
    AbsorptionFilter(const Waves& waves, const Flume& flume, double spacing);

    // The level must be read this often, in seconds.
    double interval() const { return interval_; }
    // After at most that long.
    State advanced(const State& state, double excess, double seconds) const;
    // By linear theory: a returning wave's amplitude after the paddle, over that before.
    double reflection(double angular_frequency) const {
        return std::abs(reflection(response(angular_frequency)));
    }

  private:
    // Of the flume, at one frequency.
    struct Response {
        double frequency;
        double transfer;
        double of_returning;             // the gauge's reading, for each metre of a wave
        std::complex<double> of_stroke;  // and of the stroke
    };

    Response response(double frequency) const;
    std::complex<double> reflection(const Response& flume) const;
    void fit(const Waves& waves);

    Flume flume_;
    double gap_;
    double interval_;
    double smoothing_;  // s
    double gain_ = 0;   // the paddle's speed for each metre of excess
    double lead_ = 0;   // its stroke, likewise
    double leak_ = 0;   // 1/s, at which it goes back to its place
};

}  // namespace spume
