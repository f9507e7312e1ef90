#include "sim/scene/body_order.hpp"

namespace spume {

BodyOrder::BodyOrder(const Scene& scene) : numbers(scene.solids.size()) {
    const auto enrol = [&](auto belongs) {
        for (std::size_t index = 0; index < scene.solids.size(); ++index) {
            if (!belongs(scene.solids[index], index)) continue;
            solids.push_back(index);
            numbers[index] = static_cast<std::uint32_t>(solids.size());
        }
        return static_cast<std::uint32_t>(solids.size());
    };
    first_driven = enrol([&](const Solid& solid, std::size_t index) {
        return !solid.moves() && std::ranges::any_of(scene.probes, [&](const Probe& probe) {
            return probe.kind == ProbeKind::force && probe.solid == index;
        });
    });
    first_floating = enrol([](const Solid& solid, std::size_t) { return solid.is_driven(); });
    enrol([](const Solid& solid, std::size_t) { return solid.floating.has_value(); });
}

}  // namespace spume
