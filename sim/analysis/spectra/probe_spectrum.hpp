#pragma once

#include "sim/analysis/spectra/power.hpp"

namespace spume {

// Of a probe's columns, whose powers add up. They have two samples at least; a longer window is cut to fit.
PowerSpectrum probe_spectrum(Backend& backend, const std::vector<Series>& columns, FramingRequest request,
                             Frames frames);

}  // namespace spume
