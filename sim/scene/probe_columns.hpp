#pragma once

#include <string>
#include <vector>

#include "sim/scene/scene.hpp"

namespace spume {

// NAME for a scalar; NAME_x, NAME_y and, in 3D, NAME_z for a vector. Torques and angles follow.
std::vector<std::string> probe_columns(const Probe& probe, int dimensions);

// What one of its columns holds, with the unit.
std::string quantity_of(const Probe& probe, std::size_t column, const Scene& scene);

// The columns of probes.csv after `time`.
std::vector<std::string> probe_columns(const Scene& scene);

// Which of those a spectrum of a probe is of: one, or all components of a vector.
std::vector<std::size_t> columns_of(const Spectrum& spectrum, const Scene& scene);

}  // namespace spume
