// How a paddle must move to make waves, by linear theory (Biésel and Suquet 1951).
#pragma once

#include "sim/scene/solid.hpp"

namespace spume {

// The root k of omega² = g k tanh(k depth), in rad/m.
double wavenumber(double angular_frequency, double depth, double gravity);

class WaveMaker {
  public:
    struct Component {
        double angular_frequency = 0;
        double phase = 0;
        double wave_amplitude = 0;    // m
        double stroke_amplitude = 0;  // m, at the still water's level
    };

    WaveMaker(const Waves& waves, double gravity);

    const std::vector<Component>& components() const { return components_; }
    // How far the paddle has advanced at the still water's level.
    double stroke_at(double time) const;

  private:
    double ramp_;
    std::vector<Component> components_;
};

}  // namespace spume
