#pragma once

#include "sim/scene/scene.hpp"
#include "sim/scene_file/entry.hpp"

namespace spume::scene_file {

// Once the probes, the domain and the output are read.
void read_spectra(const Entry& root, Scene& scene);

}  // namespace spume::scene_file
