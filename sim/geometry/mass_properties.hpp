#pragma once

#include "sim/scene/solid.hpp"

namespace spume {

// Of a shape of even density. A plate or a sheet has its mass on its surface.
struct MassProperties {
    Vec3 center{0};
    glm::dmat3 inertia{1};  // about the centre, for each kilogram
};

MassProperties mass_properties_of(const Shape& shape, int dimensions);

// A bound on how a body gives way: the acceleration of its surface for each pascal on it, in m²/kg.
double mobility_of(const Solid& solid, const Floating& floating, int dimensions);

}  // namespace spume
