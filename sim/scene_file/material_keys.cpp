#include <fmt/ranges.h>

#include "sim/scene/survey.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

Keys rheology_rows(Rheology& law) {
    using enum RheologyModel;
    const bool has_yield = law.model == bingham || law.model == herschel_bulkley;
    const bool has_power = law.model == power_law || law.model == herschel_bulkley;
    const bool has_plateaus = law.model == carreau_yasuda || law.model == cross;
    constexpr Default needed{Need::required_if_applies, "required"};
    return {
        {"model", choice(law.model, {"power_law", "bingham", "herschel_bulkley", "carreau_yasuda", "cross"}),
         "", "The law.", required},
        {"yield_stress", only_if(has_yield, number(law.yield_stress, 0, 1e9)), "Pa",
         "The stress `τ` at which it begins to flow.", needed},
        {"consistency", only_if(!has_plateaus, number(law.consistency, 0, 1e12)), "Pa sⁿ",
         "`K`: the viscosity at a shear rate of 1/s, yield stress aside.", needed},
        {"flow_index", only_if(has_power || law.model == carreau_yasuda, positive(law.flow_index, 4)), "",
         "The power `n`. Under 1, shear thins the fluid.", needed},
        {"regularization", only_if(has_yield, positive(law.regularization, 1e9)), "s",
         "The time `m`. Under its yield stress, the fluid creeps with a viscosity of about `m τ`."},
        {"min_shear_rate", only_if(has_power, number(law.min_shear_rate, 1e-9, 1e6)), "1/s",
         "`γ^(n-1)` takes no lower rate."},
        {"zero_shear_viscosity", only_if(has_plateaus, positive(law.zero_shear_viscosity, 1e12)), "Pa s",
         "The viscosity `μ0` at rest.", needed},
        {"infinite_shear_viscosity", only_if(has_plateaus, number(law.infinite_shear_viscosity, 0, 1e12)),
         "Pa s", "The viscosity `μ∞` in fast shear. At most `μ0`."},
        {"time_constant", only_if(has_plateaus, number(law.time_constant, 0, 1e6)), "s",
         "`λ`: one over the shear rate at which thinning sets in.", needed},
        {"exponent", only_if(has_plateaus, number(law.exponent, 0.01, 4)), "",
         "`a`: how sharply thinning sets in. `cross` requires it.", law.model == cross ? needed : Default{}},
    };
}

void check_rheology(const Entry& entry, Rheology& law) {
    const Keys keys = rheology_rows(law);  // anew, since the model is known only now
    Names own_keys;
    for (const Key& key : std::span(keys).subspan(1)) {
        if (key.type.applies) own_keys.push_back(key.name);
    }
    for (const Key& key : keys) {
        if (key.type.applies && key.absent.need == Need::required_if_applies) entry.at(key.name);
        if (key.type.applies || !entry.find(key.name)) continue;
        entry.at(key.name).fail(
            fmt::format("the model {} has no use for it, and takes {}; remove it or change the model",
                        entry.at("model").text(), fmt::join(own_keys, ", ")));
    }
    if (law.infinite_shear_viscosity > law.zero_shear_viscosity)
        entry.at("infinite_shear_viscosity").fail("it is above zero_shear_viscosity; swap the two");
}

Type rheology_keys(Rheology& law) {
    return section(rheology_rows(law), [&](const Entry& entry) { check_rheology(entry, law); });
}

Type arrhenius_keys(Arrhenius& law) {
    return section({
        {"activation_energy", number(law.activation_energy, 0, 1e7), "J/mol",
         "The energy `E` in the law of Arrhenius.", required},
        {"reference_temperature", number(law.reference_temperature, 1, scene_limits::temperature), "K",
         "The temperature `T0` at which the viscosity is as given.", required},
    });
}

Type material_keys(Material& material) {
    const Keys keys{
        {"density", number(material.density, 1e-6, 1e6), "kg/m³", "At rest."},
        {"kinematic_viscosity", only_if(!material.rheology, number(material.kinematic_viscosity, 0, 1e6)),
         "m²/s", "Of a Newtonian fluid."},
        {"rheology", maybe(material.rheology, rheology_keys), "",
         "A viscosity that follows the shear rate, in the place of `kinematic_viscosity`."},
        {"arrhenius", maybe(material.arrhenius, arrhenius_keys), "",
         "Makes the viscosity fall as the temperature rises."},
        {"surface_tension", number(material.surface_tension, 0, 1e6), "N/m", "Against air."},
        {"conductivity", number(material.conductivity, 0, 1e9), "W/(m K)", "Of heat."},
        {"specific_heat", number(material.specific_heat, 1e-6, 1e9), "J/(kg K)", "Heat capacity by mass."},
        {"thermal_expansion", maybe(material.thermal_expansion, number, -1, 1), "1/K",
         "The share of its weight that it loses for each kelvin. Water at 20 °C has 2.07e-4.",
         by_default("0")},
        {"reference_temperature", maybe(material.reference_temperature, number, 1, scene_limits::temperature),
         "K", "At which it has its `density`, if it expands.", by_default("293.15")},
        {"sound_speed", maybe(material.sound_speed, positive, 1e6), "m/s", "Of a gas, beside a denser fluid.",
         by_default("that of air at one atmosphere, up to 50 kg/m³")},
    };
    return section(keys, [](const Entry& entry) {
        if (entry.find("rheology") && entry.find("kinematic_viscosity"))
            entry.fail_as_a_whole(
                "has kinematic_viscosity and rheology, which both give its viscosity; keep one");
        if (entry.find("reference_temperature") && !entry.find("thermal_expansion"))
            entry.at("reference_temperature")
                .fail("it has no use without thermal_expansion; add that, or remove it");
    });
}

}  // namespace

// Water comes first, declared or not.
Type material_list(std::vector<Material>& materials) {
    Type type{
        .kind = Kind::named, .count = scene_limits::items, .items = {material_keys(prototype<Material>())}};
    type.read = [&](const Entry& entry) {
        for (const Entry& item : entry.children()) {
            Material& material =
                item.key() == materials.front().name ? materials.front() : materials.emplace_back();
            material.name = item.key();
            read_value(item, material_keys(material));
        }
    };
    type.write = [&] {
        Json named;
        for (Material& material : materials) named[material.name] = write_value(material_keys(material));
        return named;
    };
    return type;
}

Type material_by_name(std::size_t& index, const Scene& scene) {
    Type type{.kind = Kind::name, .write = [&] { return Json(scene.materials.at(index).name); }};
    type.read = [&](const Entry& name) {
        Names names;
        for (const Material& known : scene.materials) names.push_back(known.name);
        if (std::ranges::count(names, name.text()) == 0) {
            name.fail(fmt::format("unknown value '{}'; {} Or describe it under `materials`",
                                  excerpt(name.text()), suggest(name.text(), names)));
        }
        index = name.choice(names);
    };
    return type;
}

Key material_row(std::size_t& index, const Scene& scene) {
    return {"material", material_by_name(index, scene), "", "One of `materials`."};
}

void check_materials_apply(const Entry& root, const Scene& scene) {
    for (const Entry& solid : root.children_of("solids")) {
        if (solid.find("contact_angle") && !scene.has_tension())
            solid.at("contact_angle")
                .fail(
                    "no fluid has a surface tension, so none has an angle; give a material its "
                    "surface_tension, such as 0.072 for water, or remove it");
    }
    for (const std::size_t used : scene.used_materials()) {
        const Material& material = scene.materials[used];
        const auto refuse = [&](std::string_view key, const std::string& reason) {
            root.at("materials").at(material.name).at(key).fail(reason + ", or remove it");
        };
        const bool expands = material.thermal_expansion.value_or(0) != 0;
        if (expands && !scene.is_thermal())
            refuse("thermal_expansion",
                   "nothing has a temperature; give one to a fluid, an inlet or a solid");
        if (expands && scene.gravity == Vec3(0))
            refuse("thermal_expansion", "it changes only the weight, and there is no gravity; give some");
        if (material.sound_speed && material.density == scene.densest().density)
            refuse("sound_speed", "the densest fluid has solver.sound_speed; set that in its place");
    }
}

void check_temperature(const Entry& owner, const Box& bounds) {
    const auto entry = owner.find("temperature");
    if (!entry) return;
    // The bounds exceed most shapes, so only a formula that is wrong all over them is refused here.
    const Interval range = range_on(entry->text(), bounds);
    if (range.high <= 0 || range.low > scene_limits::temperature) {
        entry->fail(fmt::format(
            "it is not above 0 and at most {:g}; give it in kelvin, which is 273.15 more than Celsius",
            scene_limits::temperature));
    }
}

}  // namespace spume::scene_file
