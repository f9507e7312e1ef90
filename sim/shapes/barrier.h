// The exact surfaces of solids, as signed distances.
#ifndef SPUME_SHAPES_BARRIER_H
#define SPUME_SHAPES_BARRIER_H

#include "sim/shapes/facets.h"

BEGIN_PORTABLE

const int box_barrier = 0;
const int sphere_barrier = 1;
const int cylinder_barrier = 2;
const int polygon_barrier = 3;
// These have facets: see facets.h.
const int mesh_room_barrier = 4;  // see is_room
const int mesh_barrier = 5;
const int joined_barrier = 6;  // a container's share of the wall that it has in common with others

// One piece of a solid. It holds reals alone, so that the host can narrow it to either precision.
struct REAL4_ALIGNED Barrier {
    real3 low;   // the corners of a box around it, shell included
    real shell;  // 0 for a filled shape; else the shape is a cavity in a wall of this thickness
    real3 high;
    real body;  // 1 + the index of the body that carries it, or 0
    real3 a;    // a box's or a sphere's centre, a cylinder's start, or the origin of a mesh's corners
    real radius;
    real3 b;  // half of a box's sides, a cylinder's end, or first, count and first_facet of a mesh's caps
    real kind;
    real first;  // a polygon's edges, or a mesh's nodes
    real count;
    real first_facet;
    real has_thin_part;  // 1 or 0
};

DECLARE_RECORDS(Barrier);

// The inside of one of several joined containers. Its box is empty, so nothing meets it.
FN bool is_room(Barrier barrier) {
    return barrier.low.x > barrier.high.x;
}

FN Proximity from_other_side(Proximity proximity) {
    return Proximity(-proximity.normal, -proximity.distance);
}

// Some unit vector at right angles to the unit vector `axis`.
FN real3 perpendicular_to(real3 axis) {
    real3 other = abs(axis.x) < R(0.55) ? real3(R(1.0), R(0.0), R(0.0)) : real3(R(0.0), R(1.0), R(0.0));
    real3 across = cross(axis, other);
    return across / length(across);
}

// `offset` is measured from the centre.
FN Proximity box_distance(real3 offset, real3 half_sides) {
    // Unlike sign(), never 0, so that a plate has a normal in its own plane.
    real3 side = real3(offset.x < R(0.0) ? -R(1.0) : R(1.0), offset.y < R(0.0) ? -R(1.0) : R(1.0),
                       offset.z < R(0.0) ? -R(1.0) : R(1.0));
    real3 excess = abs(offset) - half_sides;
    real3 beyond = max(excess, real3(R(0.0)));
    real gap = length(beyond);
    if (gap > R(0.0)) return Proximity(side * beyond / gap, gap);
    if (excess.x >= max(excess.y, excess.z)) return Proximity(real3(side.x, R(0.0), R(0.0)), excess.x);
    if (excess.y >= excess.z) return Proximity(real3(R(0.0), side.y, R(0.0)), excess.y);
    return Proximity(real3(R(0.0), R(0.0), side.z), excess.z);
}

FN Proximity sphere_distance(real3 offset, real radius) {
    real from_centre = length(offset);
    if (from_centre > R(1.0e-6) * radius) return Proximity(offset / from_centre, from_centre - radius);
    return Proximity(real3(R(1.0), R(0.0), R(0.0)), from_centre - radius);
}

// In the plane through its axis and the point, a cylinder is a rectangle.
FN Proximity cylinder_distance(real3 offset, real3 start_to_end, real radius) {
    real height = length(start_to_end);
    real3 axis = start_to_end / height;
    real3 radial = cross(cross(axis, offset), axis);
    real from_axis = length(radial);
    real3 outward = from_axis > R(1.0e-6) * radius ? radial / from_axis : perpendicular_to(axis);
    Proximity in_plane = box_distance(real3(from_axis, dot(offset, axis), R(0.0)),
                                      real3(radius, R(0.5) * height, radius + height));
    return Proximity(in_plane.normal.x * outward + in_plane.normal.y * axis, in_plane.distance);
}

// The way to a point from the nearest one on an edge; `offset` is measured from the edge's start.
// In z, how far along the edge's line the point lies, from 0 at its start to 1 at its end.
FN real3 from_edge(real2 offset, real2 edge) {
    real along = dot(offset, edge) / dot(edge, edge);
    return real3(offset - clamp(along, R(0.0), R(1.0)) * edge, along);
}

// Each of the `count` edges from `first` on is a start and an end, with the inside on its left.
FN Proximity polygon_distance(real2 point, Real4Array vertices, uint first, uint count) {
    real least_square = -R(1.0);
    real2 from_nearest = real2(R(0.0));
    real2 nearest_edge = real2(R(0.0));
    bool nearest_is_vertex = false;
    bool inside = false;
    for (uint index = first; index < first + count; ++index) {
        real4 ends = vertices.at[index];
        real2 start = real2(ends);
        real2 end = real2(ends.z, ends.w);
        real2 edge = end - start;
        real2 offset = point - start;
        real3 place = from_edge(offset, edge);
        real2 away = real2(place);
        if (least_square < R(0.0) || dot(away, away) < least_square) {
            least_square = dot(away, away);
            from_nearest = away;
            nearest_edge = edge;
            nearest_is_vertex = place.z < R(0.0) || place.z > R(1.0);
        }
        // A ray from the point along x crosses the outline an odd number of times if it starts inside.
        bool on_left = edge.x * offset.y > edge.y * offset.x;
        bool ends_above = end.y > point.y;
        if ((start.y > point.y) != ends_above && on_left == ends_above) inside = !inside;
    }
    real gap = inside ? -sqrt(least_square) : sqrt(least_square);
    if (nearest_is_vertex && least_square > R(0.0)) return Proximity(real3(from_nearest / gap, R(0.0)), gap);
    // Close to an edge `from_nearest` is mostly rounding error, while the edge's own normal is exact.
    return Proximity(real3(real2(nearest_edge.y, -nearest_edge.x) / length(nearest_edge), R(0.0)), gap);
}

// The distance to the barrier's shape as if it were filled.
FN Proximity shape_distance(Barrier barrier, Real4Array vertices, real3 point) {
    int kind = int(barrier.kind);
    real3 a = barrier.a;
    real3 b = barrier.b;
    if (kind == box_barrier) return box_distance(point - a, b);
    if (kind == sphere_barrier) return sphere_distance(point - a, barrier.radius);
    if (kind == cylinder_barrier) return cylinder_distance(point - R(0.5) * (a + b), b - a, barrier.radius);
    return polygon_distance(real2(point), vertices, uint(barrier.first), uint(barrier.count));
}

FN Proximity with_shell(Proximity filled, real shell) {
    bool nearer_cavity = shell > R(0.0) && filled.distance < R(0.5) * shell;
    return nearer_cavity ? from_other_side(filled) : Proximity(filled.normal, filled.distance - shell);
}

FN Proximity barrier_distance(Barrier barrier, Real4Array vertices, real3 point) {
    return with_shell(shape_distance(barrier, vertices, point), barrier.shell);
}

END_PORTABLE

#endif
