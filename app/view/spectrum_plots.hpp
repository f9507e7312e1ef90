// Each of the two says whether it was clicked.
#pragma once

#include <glm/vec2.hpp>

#include "app/view/plot.hpp"
#include "sim/analysis/spectra/energy_spectrum.hpp"
#include "sim/analysis/spectra/power_map.hpp"

namespace spume::view {

bool draw_energy_spectrum(const std::string& title, const EnergySpectrum* spectrum, glm::vec2 size);

bool draw_spectrogram(const std::string& title, const PowerMap* map, const TimeAxis& time, glm::vec2 size);

}  // namespace spume::view
