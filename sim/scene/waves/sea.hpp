// Waves as a sum of sines.
#pragma once

#include "sim/scene/waves/linear.hpp"

namespace spume {

// Its elevation is amplitude × cos(phase_at).
struct WaveComponent {
    double angular_frequency = 0;
    double phase = 0;
    double amplitude = 0;  // m
    double wavenumber = 0;
    double transfer = 0;  // see Flume

    double phase_at(double distance, double time) const {
        return angular_frequency * time + phase - wavenumber * distance;
    }
};

// The spectrum's shape, at a multiple of its peak's frequency (Hasselmann et al. 1973).
double jonswap(double ratio, double gamma);

// Of regular, irregular or focused waves, by rising frequency.
std::vector<WaveComponent> components_of(const Waves& waves, const Flume& flume);

}  // namespace spume
