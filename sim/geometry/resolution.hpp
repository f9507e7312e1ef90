// How many spacings the features of a scene span.
#pragma once

#include "sim/geometry/geometry.hpp"

namespace spume {

struct Resolution {
    std::string feature;  // such as "the waves of 'piston'"
    double spacings = 0;
    double wanted = 0;  // with fewer, results that depend on it are off by more than a few per cent

    bool is_poor() const { return spacings < wanted - 1e-6; }
};

// Of the fluid's depth, and of the smallest wave, jet, solid and gap, as far as the scene has them.
std::vector<Resolution> resolution_of(const Scene& scene, const Geometry& geometry);

// For those that are poor, with the spacing that would do.
std::vector<std::string> warnings_of_resolution(const std::vector<Resolution>& resolution, double spacing);

}  // namespace spume
