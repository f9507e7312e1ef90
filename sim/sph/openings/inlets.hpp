#pragma once

#include "sim/geometry/geometry.hpp"
#include "sim/particles/device_state.hpp"
#include "sim/scene/inflow.hpp"

namespace spume {

// Tells the device how fast each emitter pours, which it takes to change evenly through a leg.
class Inlets {
  public:
    Inlets(const Scene& scene, const Geometry& geometry);

    bool vary() const { return vary_; }
    // How much of this span a leg may take, for every inflow to change evenly through it.
    double even_part(double start, double seconds, double step);
    Vec3 velocity_of(std::size_t emitter, double time);
    // Learns how many particles the emitters on the device have let out.
    void restore(const DeviceState& state);
    // Throws Error if the particles' ids would run out.
    void begin_leg(DeviceState& state, double start, double seconds);

  private:
    Vec3 origin_;
    std::vector<EmitterSite> emitters_;
    double top_rate_of_outlets_;  // as highest_rate_, but only a bound
    std::vector<Inflow> inflows_;
    std::vector<std::vector<Interval>> jumps_;  // of each inlet, those that are spread
    std::vector<double> ringing_periods_;
    std::vector<std::pair<std::size_t, double>>
        watched_;  // emitters, with the error that each may have in m/s
    bool vary_ = false;
    bool is_uploaded_ = false;
    double highest_rate_ = 0;  // particles a second from one emitter
    double most_emitted_ = 0;
};

}  // namespace spume
