#pragma once

#include "sim/device_state.hpp"
#include "sim/openings/inflow.hpp"

namespace spume {

// Tells the device how fast each spout pours, which it takes to change evenly through a leg.
class Inlets {
  public:
    Inlets(const Scene& scene, const Geometry& geometry);

    bool vary() const { return vary_; }
    void count_from(double most_poured) { most_poured_ = most_poured; }
    // Throws Error if the particles' ids would run out.
    void begin_leg(DeviceState& state, double start, double seconds);

  private:
    Vec3 origin_;
    std::vector<SpoutSite> spouts_;
    std::vector<Inflow> inflows_;
    bool vary_ = false;
    bool is_uploaded_ = false;
    double highest_rate_ = 0;  // particles a second from one spout
    double most_poured_ = 0;
};

}  // namespace spume
