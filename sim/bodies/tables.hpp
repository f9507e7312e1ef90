// The solids as the passes find them on a device.
#pragma once

#include "sim/particles/neighbours/search.hpp"
#include "sim/scene/body_order.hpp"

namespace spume {

struct BodyTables {
    WallIndex walls;
    std::vector<Rigid> bodies;
    std::vector<RigidPlan> plans;
    std::vector<RigidRange> ranges;
    std::vector<BodyWall> body_walls;
    std::vector<uint> share_starts{0};
    std::vector<uint> fold_starts{0};
};

// Puts the walls in their final order, and sets the sizes that concern them.
BodyTables lay_out_bodies(const Scene& scene, const Grid& grid, Geometry& geometry, Sizes& sizes);

// Once the bodies are laid out: tells each barrier its body.
void lay_out_barriers(const Scene& scene, Barriers& barriers, Sizes& sizes);

// Once those are. A scene with few pieces gets none.
void lay_out_solid_index(const Scene& scene, Constants& constants, Sizes& sizes);

inline bool is_forced(const Solid& solid) {
    return solid.floating && (solid.floating->force || solid.floating->torque);
}

std::vector<AbsorbingZone> absorbing_zones(const Scene& scene);

}  // namespace spume
