// A wall has no particles. What a sum lacks in a solid is turned into an integral over its surface (Ferrand
// et al. 2013; Chiron et al. 2019), and that is summed over elements of area A. In a pair, the offset d runs
// from the element to the particle.
#ifndef SPUME_GEOMETRY_BOUNDARY_INTEGRAL_H
#define SPUME_GEOMETRY_BOUNDARY_INTEGRAL_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// Spacings. The first layer of particles must not feel the grain.
const real element_size = R(0.5);

// The sums are divided by the share of the kernel that solids leave open. It is 0.4 in the corner of a box,
// and less would make sound too quick for the step.
const real least_open_share = R(0.4);

struct WallKernel {
    real scale;  // W / wendland_quintic
    real dimensions;
    real spacing;
    real support;
};

// A sum over layers of particles differs from the integral by Δx²/24 of the Laplacian (Euler and Maclaurin).
// With that in the walls' terms too, a lattice beside a wall is at rest under any pressure.
FN real layer_correction(WallKernel kernel) {
    real ratio = kernel.spacing / kernel.support;
    return R(20.0) / R(24.0) * ratio * ratio;
}

// `height` is n·d.
FN lane area_in_sight(lane area, lane is_one_sided, lane height) {
    return select(is_one_sided * height < R(0.0), R(0.0), area);
}

// A W. Summed with the normals, it is what the solid takes from Σ V F x_ij.
FN lane wall_weight(WallKernel kernel, Pair pair, lane area) {
    lane t = pair.closeness;
    // t⁴ (5 - 4 t), and the Laplacian's t² ((d + 3) t - 3), in Horner's form.
    real layers = kernel.scale * layer_correction(kernel);
    lane linear = R(5.0) * kernel.scale - R(4.0) * kernel.scale * t;
    return area * (t * t) * (t * (t * linear + layers * (kernel.dimensions + R(3.0))) - R(3.0) * layers);
}

// Δx²/24 A F n·d, by which layers of particles would fill less of the kernel than the solid does.
FN lane layering_term(WallKernel kernel, Pair pair, lane area, lane height) {
    return kernel.scale * layer_correction(kernel) * area * height * wendland_cubic(pair.closeness);
}

// The share of the kernel that lies behind an element: its solid angle, times the kernel's weight beyond it.
FN lane solid_share_term(WallKernel kernel, Pair pair, lane area, lane height) {
    const real pi = R(3.14159265358979323846);
    lane t = pair.closeness;
    bool is_flat = kernel.dimensions < R(3.0);
    lane tail = is_flat ? R(14.0) + t * (R(8.0) * t - R(21.0))
                        : R(42.0) + t * (t * (R(78.0) - R(21.0) * t) - R(98.0));
    // From nearer than this, an element does not look like a point.
    real nearest = R(0.5) * element_size * kernel.spacing;
    lane square = max(pair.distance_squared, nearest * nearest);
    lane sphere = is_flat ? R(2.0) * pi * square : R(4.0) * pi * square * root(square);
    return area * height * wendland_cubic(t) * quotient(t * t * tail, sphere) -
           layering_term(kernel, pair, area, height);
}

// The most by which that sum falls short, at this many spacings from a wall.
FN real share_shortfall(real height) {
    return clamp(R(0.5) * (R(0.4) - height), R(0.0), R(0.1));
}

// Whether the way from a particle to `way` passes through an element, as a disc that overlaps its neighbours.
FN bool is_behind_element(WallKernel kernel, real3 offset, real3 normal, real3 way) {
    real height = dot(normal, offset);
    real beyond = height + dot(normal, way);
    if (height * beyond >= R(0.0)) return false;
    real3 miss = offset + height / (height - beyond) * way;
    real size = element_size * kernel.spacing;
    return dot(miss, miss) < R(0.25) * kernel.dimensions * size * size;
}

END_PORTABLE

#endif
