#include "sim/scene_file/read_materials.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/core/limits.hpp"
#include "sim/scene/survey.hpp"

namespace spume::scene_file {
namespace {

Rheology read_rheology(const Entry& entry) {
    Rheology law;
    entry.read("model", law.model, rheology_names);
    Names own_keys;
    for (const RheologyKey& key : rheology_keys) {
        if (key.use_by(law.model) != '-') own_keys.push_back(key.name);
    }
    for (const RheologyKey& key : rheology_keys) {
        const auto value = key.use_by(law.model) == 'r' ? entry.at(key.name) : entry.find(key.name);
        if (!value) continue;
        if (key.use_by(law.model) == '-') {
            value->fail(
                fmt::format("the model {} has no use for it, and takes {}; remove it or change the model",
                            entry.at("model").text(), fmt::join(own_keys, ", ")));
        }
        law.*key.value = value->number();
    }
    if (law.infinite_shear_viscosity > law.zero_shear_viscosity)
        entry.at("infinite_shear_viscosity").fail("it is above zero_shear_viscosity; swap the two");
    return law;
}

void read_properties(const Entry& entry, Material& material) {
    material.name = entry.key();
    entry.read("density", material.density);
    entry.read("kinematic_viscosity", material.kinematic_viscosity);
    entry.read("surface_tension", material.surface_tension);
    entry.read("conductivity", material.conductivity);
    entry.read("specific_heat", material.specific_heat);
    if (const auto law = entry.find("arrhenius"))
        material.arrhenius = {law->at("activation_energy").number(),
                              law->at("reference_temperature").number()};
    if (const auto law = entry.find("rheology")) {
        if (entry.find("kinematic_viscosity"))
            entry.fail_as_a_whole(
                "has kinematic_viscosity and rheology, which both give its viscosity; keep one");
        material.rheology = read_rheology(*law);
    }
}

}  // namespace

std::vector<Material> read_materials(const Entry& root) {
    std::vector<Material> materials(1);
    for (const Entry& entry : root.children_of("materials"))
        read_properties(entry,
                        entry.key() == materials.front().name ? materials.front() : materials.emplace_back());
    return materials;
}

std::size_t read_material(const Entry& owner, const Scene& scene) {
    const auto material = owner.find("material");
    if (!material) return 0;
    Names names;
    for (const Material& known : scene.materials) names.push_back(known.name);
    if (std::ranges::count(names, material->text()) == 0) {
        material->fail(fmt::format("unknown value '{}'; {} Or describe it under `materials`",
                                   excerpt(material->text()), suggest(material->text(), names)));
    }
    return material->choice(names);
}

std::optional<std::string> read_temperature(const Entry& owner, const Box& bounds) {
    const auto entry = owner.find("temperature");
    if (!entry) return std::nullopt;
    // The bounds exceed most shapes, so only a formula that is wrong all over them is refused here.
    const Interval range = range_on(entry->text(), bounds);
    if (range.high <= 0 || range.low > scene_limits::temperature) {
        entry->fail(fmt::format(
            "it is not above 0 and at most {:g}; give it in kelvin, which is 273.15 more than Celsius",
            scene_limits::temperature));
    }
    return entry->text();
}

}  // namespace spume::scene_file
