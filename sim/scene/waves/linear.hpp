// The waves that a paddle makes, by linear theory (Biésel and Suquet 1951; Hughes 1993).
#pragma once

#include "sim/scene/solid.hpp"

namespace spume {

// The root k of omega² = g k tanh(k depth), in rad/m.
double wavenumber(double angular_frequency, double depth, double gravity);

// A paddle in still water. Its stroke is how far it has advanced at the water's level.
struct Flume {
    Flume(const Waves& waves, double g);

    double wavenumber(double angular_frequency) const {
        return spume::wavenumber(angular_frequency, depth, gravity);
    }
    double long_wave_speed() const { return std::sqrt(gravity * depth); }
    // The share of the stroke that the paddle has at this height over the still level.
    double stroke_share(double height) const { return std::max(1 + lean * height, 0.0); }
    // A wave's amplitude over the stroke's.
    double transfer(double angular_frequency) const;
    // The elevation over the stroke, of the waves that stand before the paddle and do not travel.
    double evanescent(double angular_frequency, double distance) const;

    double depth;
    double gravity;
    double lean;  // 1 over the depth of a flap's hinge, which may lie below the floor; 0 for a piston
};

}  // namespace spume
