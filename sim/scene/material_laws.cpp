#include "sim/scene/material_laws.hpp"

#include <limits>

#include "sim/scene/equation_of_state.hpp"
#include "sim/scene/survey.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume {
namespace {

constexpr double gas_constant = 8.314462618;  // J/(mol K)
// Cold fluid is as good as solid by then, and the solve stays within reach of fp32.
constexpr double most_thickening = 1e6;
constexpr double heaviest_gas = 50;  // kg/m³; no liquid is this light

// A light fluid that leaves room for a free surface stands for a liquid, in a scene without units.
bool is_full_of_gas(const Scene& scene) {
    const Box fluid = geometry::grown(fluid_bounds(scene), scene.spacing);
    return scene.densest().density <= heaviest_gas && std::ranges::any_of(scene.solids, &Solid::container) &&
           std::ranges::all_of(scene.solids, [&](const Solid& solid) {
               return !solid.container || contains(fluid, bounds(solid.shape, scene.dimensions));
           });
}

MaterialLaw material_law_of(const Material& material, double densest, double stiffness) {
    const Rheology law =
        material.rheology.value_or(Rheology{.consistency = material.density * material.kinematic_viscosity});
    const bool has_plateaus = law.model >= RheologyModel::carreau_yasuda;
    const Arrhenius heat = material.arrhenius.value_or(Arrhenius{0, room_temperature});
    return {.density = material.density / densest,
            .tension = material.surface_tension / stiffness,
            .conductivity = material.conductivity / densest,
            .heat_capacity = material.specific_heat * material.density / densest,
            .consistency = (has_plateaus ? law.zero_shear_viscosity : law.consistency) / densest,
            .flow_index = law.model == RheologyModel::cross ? 1 - law.exponent : law.flow_index,
            .yield_stress = law.yield_stress / densest,
            .regularization = law.regularization,
            .least_rate = law.min_shear_rate,
            .time_constant = law.time_constant,
            .transition = has_plateaus ? law.exponent : 0,
            .last_viscosity = law.infinite_shear_viscosity / densest,
            .activation = heat.activation_energy / gas_constant,
            .inverse_reference = 1 / heat.reference_temperature,
            .most_exponent = std::log(most_thickening),
            .softness = 1,
            .expansion = material.thermal_expansion.value_or(0),
            .neutral_temperature = material.reference_temperature.value_or(room_temperature)};
}

}  // namespace

double modulus_of_gas(const Material& material, const Scene& scene) {
    // That of air at one atmosphere, with no time to lose its heat.
    constexpr double gas_modulus = 1.4 * 101325;
    if (material.density >= scene.densest().density ||
        (!material.sound_speed && material.density > heaviest_gas))
        return 0;
    return material.sound_speed ? material.density * std::pow(*material.sound_speed, 2) : gas_modulus;
}

double density_of_air(const Scene& scene) {
    double least = 0;
    for (const std::size_t used : scene.used_materials()) {
        const Material& material = scene.materials[used];
        if (modulus_of_gas(material, scene) > 0 && (least == 0 || material.density < least))
            least = material.density;
    }
    return least == 0 && !scene.outlets.empty() && is_full_of_gas(scene) ? scene.densest().density : least;
}

bool lets_fluid_in(const Outlet& outlet, const Scene& scene) {
    return outlet.level || density_of_air(scene) > 0;
}

double cushion_speed(const Scene& scene) {
    double modulus = 0;
    for (const std::size_t used : scene.used_materials())
        modulus = std::max(modulus, modulus_of_gas(scene.materials[used], scene));
    return std::sqrt(modulus / scene.densest().density);
}

double softness_of(const Material& material, const Scene& scene) {
    const double modulus = modulus_of_gas(material, scene);
    return modulus > 0 ? std::max(pressure_at(1, scene) / modulus, 1.0) : 1;
}

std::vector<MaterialLaw> material_laws_of(const Scene& scene) {
    const double densest = scene.densest().density;
    const double stiffness = pressure_at(1, scene);
    std::vector<MaterialLaw> material_laws;
    material_laws.reserve(scene.materials.size());
    for (const Material& material : scene.materials)
        material_laws.emplace_back(material_law_of(material, densest, stiffness)).softness =
            softness_of(material, scene);
    return material_laws;
}

double viscosity_at(const Material& material, double rate) {
    const MaterialLaw law = material_law_of(material, 1, 1);
    return viscosity_of(law, rate, 1 / law.inverse_reference, 0);
}

Interval viscosity_range(const Scene& scene) {
    const std::vector<MaterialLaw> laws = material_laws_of(scene);
    const Interval temperatures = temperature_range(scene);
    Interval range{std::numeric_limits<double>::infinity(), 0};
    for (const std::size_t used : scene.used_materials()) {
        for (const double rate : {0.0, likely_shear_rate(scene)}) {
            for (const double temperature : {temperatures.low, temperatures.high}) {
                const double viscosity =
                    viscosity_of(laws[used], rate, temperature, scene.solver.smagorinsky * scene.spacing) /
                    laws[used].density;
                range = {std::min(range.low, viscosity), std::max(range.high, viscosity)};
            }
        }
    }
    return range;
}

}  // namespace spume
