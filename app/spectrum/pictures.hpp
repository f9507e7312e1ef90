// Spectra as SVG.
#pragma once

#include <filesystem>
#include <span>

#include "sim/analysis/spectra/energy_spectrum.hpp"
#include "sim/analysis/spectra/power.hpp"

namespace spume::spectrum {

// The mean power, and under it the spectrogram, if there is one. `interval` is that of the samples.
std::string power_picture(const std::string& title, const PowerSpectrum& mean,
                          const PowerSpectrum* spectrogram, double interval);

// Whether the file begins as power_picture() writes it. One that an editor has saved does not.
bool is_power_picture(const std::filesystem::path& file);

// One or a few, in the order of time.
std::string energy_picture(const std::string& title, std::span<const EnergySpectrum> spectra);

// "7 frames of 256 samples, ..."
std::string describe(const PowerSpectrum& spectrum);

}  // namespace spume::spectrum
