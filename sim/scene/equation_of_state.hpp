// A scene's fluid in SI units, from the compression that the device stores.
#pragma once

#include "sim/scene/equation_of_state.h"
#include "sim/scene/scene.hpp"

namespace spume {

inline double pressure_at(double compression, const Scene& scene) {
    return scene.densest().density * kinematic_pressure(compression, scene.solver.sound_speed);
}

inline double density_at(double compression, const Material& material) {
    return compressed_density(compression, material.density);
}

}  // namespace spume
