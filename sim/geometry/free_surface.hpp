#pragma once

#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// Whether the fluid borders on air anywhere, as far as a coarse grid of points can tell. If it does not, it
// fills a closed or periodic space, and can bear any suction.
bool has_free_surface(const Layout& layout);

}  // namespace spume::geometry
