#pragma once

#include "sim/scene/opening.hpp"

namespace spume {

// The velocity that an inlet asks for. One instance serves one thread.
class Inflow {
  public:
    // A discharge is spread evenly over `open_area`.
    Inflow(const Inlet& inlet, double open_area);

    // Only a discharge can point out of the scene. Throws Error if it is not finite.
    Vec3 at(const Vec3& point, double time);

  private:
    std::string where_;
    Vec3 direction_;
    bool may_draw_;
    std::function<Vec3(const Vec3&, double)> velocity_;
};

}  // namespace spume
