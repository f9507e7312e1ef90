// Rotations, as unit quaternions with the scalar in w, and symmetric 3 by 3 matrices.
#ifndef SPUME_SHAPES_ROTATION_H
#define SPUME_SHAPES_ROTATION_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

FN real3 turned(real4 rotation, real3 vector) {
    real3 axis = real3(rotation);
    return vector + R(2.0) * cross(axis, cross(axis, vector) + rotation.w * vector);
}

FN real3 turned_back(real4 rotation, real3 vector) {
    return turned(real4(-real3(rotation), rotation.w), vector);
}

FN real4 rotation_about(real3 unit_axis, real angle) {
    return real4(sin(R(0.5) * angle) * unit_axis, cos(R(0.5) * angle));
}

FN real4 one_after(real4 second, real4 first) {
    real3 a = real3(second);
    real3 b = real3(first);
    return real4(second.w * b + first.w * a + cross(a, b), second.w * first.w - dot(a, b));
}

// After a small turn, given as its axis times its angle.
FN real4 turned_on(real4 orientation, real3 turn) {
    real4 product = one_after(real4(R(0.5) * turn, R(1.0)), orientation);
    return product / length(product);
}

struct Tensor {
    real4 rows[3];
};

FN real3 applied(Tensor tensor, real3 vector) {
    return real3(dot(real3(tensor.rows[0]), vector), dot(real3(tensor.rows[1]), vector),
                 dot(real3(tensor.rows[2]), vector));
}

FN real trace(Tensor tensor) {
    return tensor.rows[0].x + tensor.rows[1].y + tensor.rows[2].z;
}

// The inverse of the turned inertia, about the axes where `is_free` is 1. About the others it is 0.
FN Tensor inverse_inertia(Tensor inertia, real4 orientation, real3 is_free) {
    real3 rows[3];
    UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        real3 unit = real3(R(0.0));
        unit[axis] = R(1.0);
        real3 row = turned(orientation, applied(inertia, turned_back(orientation, unit)));
        rows[axis] = is_free[axis] > R(0.0) ? is_free * row : unit;
    }
    real determinant = dot(rows[0], cross(rows[1], rows[2]));
    Tensor inverse;
    UNROLL
    for (int axis = 0; axis < 3; ++axis)
        inverse.rows[axis] =
            real4(is_free[axis] / determinant * cross(rows[(axis + 1) % 3], rows[(axis + 2) % 3]), R(0.0));
    return inverse;
}

END_PORTABLE

#endif
