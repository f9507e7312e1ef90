#pragma once

#include "sim/scene/scene.hpp"

// The defaults that depend on the rest of the scene. Each may rely on those declared before it.
namespace spume {

Box default_domain(const Scene& scene);
double default_sound_speed(const Scene& scene);
double default_probes_every(const Scene& scene);
double default_frames_every(const Scene& scene);
int default_spectrum_grid(const Scene& scene, const Box& box);

}  // namespace spume
