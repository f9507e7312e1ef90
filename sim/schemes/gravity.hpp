// Gravity that varies. Passes take it as a constant, which costs other scenes nothing, so it is held at its
// mean through each leg.
#pragma once

#include "sim/particles/device_state.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// With all that follows from it.
void set_gravity(Constants& constants, const Vec3& gravity, const Scene& scene);

class Gravity {
  public:
    explicit Gravity(const Scene& scene);

    // Halves a leg until gravity hardly changes in it, or it is one step long.
    double steady_part(double start, double seconds, double step) const;
    void begin_leg(DeviceState& state, double start, double seconds) const;

  private:
    const Scene& scene_;
    std::function<Vec3(double)> at_;  // empty if it does not vary
    double tolerance_ = 0;
};

}  // namespace spume
