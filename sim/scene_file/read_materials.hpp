#pragma once

#include "sim/scene/scene.hpp"
#include "sim/scene_file/entry.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume::scene_file {

struct RheologyKey {
    std::string_view name;
    double Rheology::* value;
    Range range;
    std::string_view uses;  // by each model in turn: r if required, o if optional, - if not at all
    std::string_view meaning;

    char use_by(RheologyModel model) const { return uses[static_cast<std::size_t>(model)]; }
};

inline constexpr std::array<RheologyKey, 9> rheology_keys{{
    {"yield_stress", &Rheology::yield_stress, {0, 1e9}, "-rr--", "In Pa."},
    {"consistency",
     &Rheology::consistency,
     {0, 1e12},
     "rrr--",
     "The viscosity, yield stress aside, at a shear rate of 1/s, in Pa sⁿ."},
    {"flow_index", &Rheology::flow_index, {0, 4, true}, "r-rr-", "Under 1, shear thins the fluid."},
    {"regularization",
     &Rheology::regularization,
     {0, 1e9, true},
     "-oo--",
     "In seconds. The larger, the less the fluid creeps under its yield stress."},
    {"min_shear_rate",
     &Rheology::min_shear_rate,
     {1e-9, 1e6},
     "o-o--",
     "The power law takes no lower rate, 1/s."},
    {"zero_shear_viscosity", &Rheology::zero_shear_viscosity, {0, 1e12, true}, "---rr", "In Pa s."},
    {"infinite_shear_viscosity", &Rheology::infinite_shear_viscosity, {0, 1e12}, "---oo", "In Pa s."},
    {"time_constant",
     &Rheology::time_constant,
     {0, 1e6},
     "---rr",
     "One over the shear rate at which thinning sets in, s."},
    {"exponent",
     &Rheology::exponent,
     {0.01, 4},
     "---or",
     "How sharply thinning sets in; for cross, also how steeply it goes on."},
}};

// Water comes first, declared or not.
std::vector<Material> read_materials(const Entry& root);

// The index of the `material` of a fluid or an inlet.
std::size_t read_material(const Entry& owner, const Scene& scene);

// The `temperature` of something that lies in these bounds.
std::optional<std::string> read_temperature(const Entry& owner, const Box& bounds);

}  // namespace spume::scene_file
