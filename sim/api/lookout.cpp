#include "sim/api/lookout.hpp"

#include <fmt/format.h>

#include "sim/geometry/passing_solids.hpp"

namespace spume {

Lookout::Lookout(const Simulation& simulation, Observer& observer)
    : simulation_(simulation), observer_(observer) {
    const Scene& scene = simulation.scene();
    for (std::size_t solid = 0; solid < scene.solids.size(); ++solid) {
        if (scene.solids[solid].floating && scene.has_openings()) clear_of_openings_.push_back(solid);
    }
}

void Lookout::look_round() {
    warn_of_bodies_at_openings();
    const std::vector<std::string>& warnings = simulation_.warnings();
    while (warnings_given_ < warnings.size()) observer_.warn(warnings[warnings_given_++]);
}

void Lookout::warn_of_first_loss() {
    if (has_lost_fluid_ || simulation_.lost_particles() == 0) return;
    has_lost_fluid_ = true;
    observer_.warn(
        fmt::format("by t = {:.3g} s, fluid has begun to leave the domain, and is dropped; if that is "
                    "not meant, close the container or enlarge `domain`",
                    simulation_.time()));
}

// Only floating solids: the paths of driven ones were checked at set-up.
void Lookout::warn_of_bodies_at_openings() {
    if (clear_of_openings_.empty()) return;
    const std::vector<Pose> poses = simulation_.poses();
    const geometry::Layout& layout = simulation_.layout();
    std::erase_if(clear_of_openings_, [&](std::size_t solid) {
        const auto warning = geometry::warning_at_pose(layout.solids[solid], poses[solid], simulation_.time(),
                                                       simulation_.scene(), layout);
        if (warning) observer_.warn(*warning);
        return warning.has_value();
    });
}

}  // namespace spume
