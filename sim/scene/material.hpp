#pragma once

#include <optional>
#include <string>

namespace spume {

enum class RheologyModel { power_law, bingham, herschel_bulkley, carreau_yasuda, cross };

// SI units. A model leaves what it has no use for at its default. rheology.h has the laws.
struct Rheology {
    RheologyModel model = RheologyModel::herschel_bulkley;
    double yield_stress = 0;
    double consistency = 0;
    double flow_index = 1;
    double regularization = 100;
    double min_shear_rate = 1e-3;
    double zero_shear_viscosity = 0;
    double infinite_shear_viscosity = 0;
    double time_constant = 0;
    double exponent = 2;
};

struct Arrhenius {
    double activation_energy = 0;      // J/mol
    double reference_temperature = 0;  // K, at which the viscosity is as given
};

struct Material {
    std::string name = "water";
    double density = 1000;                // kg/m3
    double kinematic_viscosity = 1.0e-6;  // m2/s, unless there is a rheology
    std::optional<Rheology> rheology{};
    std::optional<Arrhenius> arrhenius{};
    double surface_tension = 0;                     // N/m
    double conductivity = 0.6;                      // W/(m K)
    double specific_heat = 4182;                    // J/(kg K)
    std::optional<double> thermal_expansion{};      // 1/K
    std::optional<double> reference_temperature{};  // K, at which it has its density
    std::optional<double> sound_speed{};            // m/s
};

}  // namespace spume
