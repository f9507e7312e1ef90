#pragma once

#include <vector>

namespace spume {

// Energies are in m³/s². Their sum times the shells' width is the fluid's mean of u² / 2.
struct Shell {
    double wavenumber = 0;  // rad/m
    double solenoidal = 0;
    double compressive = 0;
    double kernel_gain = 1;  // the share of a wave's energy that interpolation keeps
    bool is_resolved = true;

    double energy() const { return solenoidal + compressive; }
};

struct EnergySpectrum {
    double time = 0;
    std::vector<Shell> shells;

    double resolved_wavenumber() const {
        double last = 0;
        for (const Shell& shell : shells) last = shell.is_resolved ? shell.wavenumber : last;
        return last;
    }
};

}  // namespace spume
