#pragma once

#include "sim/core/backend.hpp"
#include "sim/geometry/geometry.hpp"

namespace spume {

// A liquid follows at once an inlet that starts suddenly, but the explicit scheme's slow sound would ring
// through it. So its fluid starts with the velocity that one short implicit step gives it.
Geometry with_inflow_begun(const Scene& scene, Geometry geometry, Backend& backend);

}  // namespace spume
