// Spectra as SVG.
#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "app/plot/plot.hpp"
#include "sim/analysis/spectra/energy_spectrum.hpp"
#include "sim/analysis/spectra/power.hpp"

namespace spume::report {

// The mean power, and under it the spectrogram, if there is one. `interval` is that of the samples.
std::string power_picture(const std::string& title, const PowerSpectrum& mean,
                          const PowerSpectrum* spectrogram, double interval);

// Whether the file begins as power_picture() writes it. One that an editor has saved does not.
bool is_power_picture(const std::filesystem::path& file);

// One part of the energy over the wavenumber, without the shell at k = 0.
plot::Line energy_line(std::string name, const EnergySpectrum& spectrum,
                       const std::function<double(const Shell&)>& part, plot::Colour colour);

// `spectra` has one or a few, in the order of time.
std::string energy_picture(const std::string& title, std::span<const EnergySpectrum> spectra);

// "7 frames of 256 samples, ..."
std::string describe(const PowerSpectrum& spectrum);

}  // namespace spume::report
