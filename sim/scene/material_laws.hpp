// A scene's materials as the passes find them on a device.
#pragma once

#include "sim/scene/rheology.h"
#include "sim/scene/scene.hpp"

namespace spume {

// In the order of Scene::materials.
std::vector<MaterialLaw> material_laws_of(const Scene& scene);

// In Pa; 0 for a liquid, or the densest fluid.
double modulus_of_gas(const Material& material, const Scene& scene);
// The density of the lightest gas, which also lies behind the outlets; 0 with no gas.
double density_of_air(const Scene& scene);
bool lets_fluid_in(const Outlet& outlet, const Scene& scene);
// The speed of sound with the gas's modulus and the liquid's density, which sets how fast one bounces on the
// other; 0 with no gas.
double cushion_speed(const Scene& scene);

// How many times more a pressure compresses it than the densest fluid.
double softness_of(const Material& material, const Scene& scene);

// The kinematic viscosities that the fluids are likely to have, in m2/s.
Interval viscosity_range(const Scene& scene);

// In Pa s, at its reference temperature.
double viscosity_at(const Material& material, double rate);

}  // namespace spume
