// The triangles of a mesh, in a tree of boxes that is walked without a stack.
#ifndef SPUME_SHAPES_FACETS_H
#define SPUME_SHAPES_FACETS_H

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

// A node is two corners, and its children follow it. In w, the first corner has the node that follows all its
// descendants, and the second has its first facet. One more node ends the tree. A facet is three corners.
struct Facets {
    Real4Array nodes;
    Real4Array corners;
    uint first_node;
    uint first_facet;
    uint node_count;
};

FN real4 node_corner(Facets tree, uint node, uint corner) {
    return tree.nodes.at[2U * (tree.first_node + node) + corner];
}

FN uint first_facet_of(Facets tree, uint node) {
    return tree.first_facet + uint(node_corner(tree, node, 1U).w);
}

// The first leaf from `node` on that comes within the radius of the point; else the count of nodes.
FN uint next_leaf(Facets tree, uint node, real3 point, real radius) {
    NO_UNROLL
    while (node < tree.node_count) {
        real4 low = node_corner(tree, node, 0U);
        real3 gap = max(max(real3(low) - point, point - real3(node_corner(tree, node, 1U))), real3(R(0.0)));
        bool is_near = dot(gap, gap) < radius * radius;
        if (is_near && uint(low.w) == node + 1U) break;
        node = is_near ? node + 1U : uint(low.w);
    }
    return node;
}

FN real3 from_segment(real3 offset, real3 segment) {
    return offset - clamp(dot(offset, segment) / dot(segment, segment), R(0.0), R(1.0)) * segment;
}

// The unit direction to a point from the nearest one of a facet, and the distance in w.
FN real4 facet_distance(Facets tree, uint facet, real3 point) {
    real3 corners[3];
    UNROLL
    for (uint corner = 0U; corner < 3U; ++corner)
        corners[corner] = real3(tree.corners.at[3U * facet + corner]);
    real3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    real area = length(normal);
    normal /= max(area, R(1.0e-30));
    bool is_over_face = area > R(0.0);
    real3 away = point - corners[0];
    UNROLL
    for (uint corner = 0U; corner < 3U; ++corner) {
        real3 edge = corners[(corner + 1U) % 3U] - corners[corner];
        real3 offset = point - corners[corner];
        is_over_face = is_over_face && dot(cross(edge, offset), normal) > R(0.0);
        real3 from_this = from_segment(offset, edge);
        if (dot(from_this, from_this) < dot(away, away)) away = from_this;
    }
    real distance = length(away);
    if (!is_over_face && distance > R(0.0)) return real4(away / distance, distance);
    real height = dot(away, normal);
    return height < R(0.0) ? -real4(normal, height) : real4(normal, height);
}

struct NearestFacet {
    real4 way;  // as for facet_distance; w is the radius if none is within it
    uint facet;
};

FN NearestFacet nearest_facet(Facets tree, real3 point, real radius) {
    NearestFacet nearest;
    nearest.way = real4(R(0.0), R(0.0), R(0.0), radius);
    nearest.facet = 0U;
    NO_UNROLL
    for (uint leaf = next_leaf(tree, 0U, point, radius); leaf < tree.node_count;
         leaf = next_leaf(tree, leaf + 1U, point, nearest.way.w)) {
        NO_UNROLL
        for (uint facet = first_facet_of(tree, leaf); facet < first_facet_of(tree, leaf + 1U); ++facet) {
            real4 way = facet_distance(tree, facet, point);
            if (!(way.w < nearest.way.w)) continue;
            nearest.way = way;
            nearest.facet = facet;
        }
    }
    return nearest;
}

END_PORTABLE

#endif
