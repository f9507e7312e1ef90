// The second moment of a particle's neighbours, M = Σ V_j F x_ij x_ijᵀ. Its inverse makes a gradient exact
// for any linear field (Randles and Libersky 1996).
#ifndef SPUME_SPH_MOMENT_H
#define SPUME_SPH_MOMENT_H

#include "sim/core/kernel.h"

BEGIN_PORTABLE

// The entries of a symmetric a bᵀ that lie off its diagonal.
FN lane3 mixed_products(lane3 a, lane3 b) {
    return lane3(a.y * b.z, a.z * b.x, a.x * b.y);
}

FN real3x3 symmetric_matrix(real3 squares, real3 products) {
    return real3x3(real3(squares.x, products.z, products.y), real3(products.z, squares.y, products.x),
                   real3(products.y, products.x, squares.z));
}

FN real trace_of(real3x3 matrix) {
    return matrix[0].x + matrix[1].y + matrix[2].z;
}

FN real squared_norm(real3x3 matrix) {
    return dot(matrix[0], matrix[0]) + dot(matrix[1], matrix[1]) + dot(matrix[2], matrix[2]);
}

// The part of a symmetric matrix that shears planes with this unit normal.
FN real3x3 shear_across(real3x3 matrix, real3 normal) {
    real3 along = matrix * normal - dot(normal, matrix * normal) * normal;
    return symmetric_matrix(R(2.0) * along * normal, real3(along.y * normal.z + along.z * normal.y,
                                                           along.z * normal.x + along.x * normal.z,
                                                           along.x * normal.y + along.y * normal.x));
}

// How far M is from 1. In full fluid that is shifted, it stays under 0.1.
FN real unevenness_of(real3x3 moment, real dimensions) {
    return sqrt(max(squared_norm(moment - real3x3(R(1.0))) - (R(3.0) - dimensions), R(0.0)));
}

FN real trust_in(real unevenness) {
    return clamp((R(0.4) - unevenness) / R(0.2), R(0.0), R(1.0));
}

// M⁻¹. M is 1 in a full lattice, and about 0.25 at the corner of a cube. The inverse fades out where too few
// neighbours are left to tell a gradient, or where they lie in a sheet.
FN real3x3 inverse_moment(real3x3 moment, real dimensions) {
    real size = max(trace_of(moment) / dimensions, R(0.3));
    bool is_flat = dimensions < R(3.0);
    if (is_flat) moment[2].z = size;
    real3x3 adjugate =
        real3x3(cross(moment[1], moment[2]), cross(moment[2], moment[0]), cross(moment[0], moment[1]));
    if (is_flat) adjugate[2].z = R(0.0);
    return adjugate / max(dot(moment[0], adjugate[0]), R(0.3) * size * size * size);
}

END_PORTABLE

#endif
