// Warns of what goes amiss while a simulation steps, once for each thing.
#pragma once

#include "sim/api/observer.hpp"
#include "sim/api/simulation.hpp"

namespace spume {

class Lookout {
  public:
    Lookout(const Simulation& simulation, Observer& observer);

    void warn_of_first_loss();
    // At the end of a leg.
    void look_round();

  private:
    void warn_of_bodies_at_openings();

    const Simulation& simulation_;
    Observer& observer_;
    std::size_t warnings_given_ = simulation_.warnings().size();
    bool has_lost_fluid_ = simulation_.lost_particles() > 0;
    std::vector<std::size_t> clear_of_openings_;  // floating solids not yet seen in an inlet or outlet
};

}  // namespace spume
