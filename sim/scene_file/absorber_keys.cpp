#include <glm/geometric.hpp>

#include "sim/scene/survey.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

void complete_absorber(const Entry& entry, Absorber& absorber, const Scene& scene) {
    check_box(entry.at("box"), absorber.box, scene.dimensions);
    const Box fluid = fluid_bounds(scene);
    if (!entry.find("direction")) {
        const Vec3 outward =
            (1.0 - scene.up()) * (absorber.box.min + absorber.box.max - fluid.min - fluid.max);
        const int axis = std::abs(outward.x) >= std::abs(outward.y) ? 0 : 1;
        absorber.direction[axis] = outward[axis] < 0 ? -1 : 1;
    }
    if (entry.find("strength")) return;
    // At this strength, a long wave is reflected with 4% of its height.
    const double wave_speed =
        std::sqrt(glm::length(scene.gravity) * (fluid.max - fluid.min)[scene.up_axis()]);
    const Vec3 size = absorber.box.max - absorber.box.min;
    absorber.strength = 10 * wave_speed / glm::dot(size, glm::abs(glm::normalize(absorber.direction)));
    if (absorber.strength == 0) entry.fail("without gravity there is no default strength; give one, in 1/s");
}

}  // namespace

Type absorber_keys(Absorber& absorber, const Scene& scene) {
    const Keys keys{
        {"box", box_keys(absorber.box, scene.dimensions), "", "The zone.", required},
        {"direction", direction(absorber.direction, scene.dimensions), "", "In which the damping rises.",
         by_default("away from the middle of the fluid")},
        {"strength", positive(absorber.strength, 1e9), "1/s", "The rate of damping at the far end.",
         derived("10 √(g × depth) / length")},
    };
    return section(keys, [&](const Entry& entry) { complete_absorber(entry, absorber, scene); });
}

}  // namespace spume::scene_file
