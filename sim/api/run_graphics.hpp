#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "sim/analysis/spectra/power.hpp"
#include "sim/api/simulation.hpp"
#include "sim/io/summary.hpp"

namespace spume {

// Draws a run's pictures and report, which need the layers above this library. Each function returns its
// file's text, and without it that file is left out. An exception from one becomes a warning.
struct RunGraphics {
    std::function<std::string(const std::string& title, std::span<const EnergySpectrum>)> energy_svg;
    std::function<std::string(const std::string& title, const PowerSpectrum& mean,
                              const PowerSpectrum* spectrogram, double sample_interval)>
        power_svg;
    std::function<std::string(const std::filesystem::path& folder, Simulation&, const Summary&,
                              const std::vector<std::string>& warnings)>
        report_html;
};

}  // namespace spume
