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
    };
    return section(keys, [](const Entry& entry) {
        if (entry.find("rheology") && entry.find("kinematic_viscosity"))
            entry.fail_as_a_whole(
                "has kinematic_viscosity and rheology, which both give its viscosity; keep one");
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

Key material_row(std::size_t& index, const Scene& scene) {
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
    return {"material", type, "", "One of `materials`."};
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
