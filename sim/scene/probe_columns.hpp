#pragma once

#include <string>
#include <vector>

#include "sim/scene/scene.hpp"

namespace spume {

// Each point of a line as a probe of its own, named NAME_0 and onward. Any other stays as it is.
std::vector<Probe> single_probes(const Probe& probe);
std::vector<Probe> single_probes(const Scene& scene);

// NAME for a scalar; NAME_x, NAME_y and, in 3D, NAME_z for a vector. Torques and angles follow.
std::vector<std::string> probe_columns(const Probe& probe, int dimensions);

// Whether that column is the mean since the row before, and not the value at an instant.
bool is_mean(const Probe& probe, std::size_t column);

// A place or a temperature has none: its zero might be anywhere.
bool has_true_zero(const Probe& probe);

// What one of its columns holds, with the unit.
std::string quantity_of(const Probe& probe, std::size_t column, const Scene& scene);

// The columns of probes.csv after `time`.
std::vector<std::string> probe_columns(const Scene& scene);

// Which of those a spectrum of a probe is of: one, or all components of a vector.
std::vector<std::size_t> columns_of(const Spectrum& spectrum, const Scene& scene);

}  // namespace spume
