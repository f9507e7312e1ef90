// The solids as the passes find them on a device.
#pragma once

#include "sim/neighbours/search.hpp"

namespace spume {

// Which solids are bodies, in the order of the bodies.
struct Roster {
    explicit Roster(const Scene& scene);

    // 1 + a solid's index as a body, or 0.
    uint number_of(std::size_t solid) const { return numbers[solid]; }

    std::vector<std::size_t> solids;
    std::vector<uint> numbers;
    uint first_driven = 0;
    uint first_floating = 0;
};

struct BodyTables {
    WallIndex walls;
    std::vector<Rigid> bodies;
    std::vector<RigidPlan> plans;
    std::vector<RigidRange> ranges;
    std::vector<real4> seats;
    std::vector<real4> slides;
};

// Puts the walls in their final order, tells each barrier its body, and sets the sizes that concern them.
BodyTables lay_out_bodies(const Scene& scene, Geometry& geometry, Sizes& sizes);

std::vector<AbsorbingZone> absorbing_zones(const Scene& scene);

}  // namespace spume
