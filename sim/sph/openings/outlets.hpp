#pragma once

#include "sim/particles/device_state.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// Tells the device the pressure and the level behind each outlet, which it takes to change evenly through a
// leg.
class Outlets {
  public:
    explicit Outlets(const Scene& scene);

    bool vary() const { return vary_; }
    void begin_leg(DeviceState& state, double start, double seconds);

    // Those of the outlets at this time, then those of the discharge probes, and those of the pumps.
    std::vector<Aperture> apertures_at(double time) const;

  private:
    std::vector<Aperture> apertures_;
    // For each outlet: the compression of its pressure, and that of its still fluid at the origin.
    std::vector<std::function<glm::dvec2(double time, const Vec3& slope)>> compressions_;
    Vec3 slope_;  // of the compression in still fluid
    bool vary_;
};

}  // namespace spume
