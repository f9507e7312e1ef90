#include "sim/scene/scene.hpp"

#include <algorithm>
#include <set>

namespace spume {

std::vector<std::size_t> Scene::used_materials() const {
    std::set<std::size_t> used;
    for (const Fluid& fluid : fluids) used.insert(fluid.material);
    for (const Inlet& inlet : inlets) used.insert(inlet.material);
    if (used.empty()) used.insert(0);  // water comes in by the outlets
    return {used.begin(), used.end()};
}

const Material& Scene::densest() const {
    return materials[std::ranges::max(used_materials(), {},
                                      [&](std::size_t material) { return materials[material].density; })];
}

bool Scene::has_tension() const {
    return std::ranges::any_of(used_materials(),
                               [&](std::size_t used) { return materials[used].surface_tension > 0; });
}

bool Scene::is_thermal() const {
    const auto has_temperature = [](const auto& part) { return part.temperature.has_value(); };
    return std::ranges::any_of(fluids, has_temperature) || std::ranges::any_of(inlets, has_temperature) ||
           std::ranges::any_of(solids, has_temperature) || has_probe(ProbeKind::temperature);
}

}  // namespace spume
