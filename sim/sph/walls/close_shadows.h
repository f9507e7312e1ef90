// The free edge of a thin wall casts a shadow, whose side bounds the fluid in sight as a wall does. What that
// side adds to a particle's sums is what the wet things within the shadow would have added.
#include "sim/geometry/boundary_integral.h"
#include "sim/particles/neighbours/lists.h"

PASS(close_shadows)
ITEMS(fluid_items(sizes))
READS(state velocity wall_place wall_face wall_slide wall_yield wall_x wall_y wall_z wall_is_edge wall_is_wet)
NEARBY(state velocity)
WRITES(shadow shadow_motion)

#include "sim/sph/walls/viewer.h"
#include "sim/sph/walls/wall_kernel.h"

FN Pair pair_along(real3 way) {
    Pair pair;
    pair.offset = lane3(-way);
    pair.distance_squared = dot(way, way);
    // What lies further is listed only for another member of the group.
    pair.closeness =
        length(way) < constants.grid.cutoff ? R(1.0) - length(way) * constants.inverse_support : R(0.0);
    return pair;
}

struct Edge {
    uint element;
    real closeness;
};

FN Edge nearest_edge(Viewer viewer) {
    Edge edge ZEROED;
    edge.closeness = R(0.0);
    NO_UNROLL
    for (uint read = viewer.first_wall; read < viewer.end; ++read) {
        uint element = entry_of(viewer, read) & entry_index_mask;
        if (fields.wall_is_edge.at[element] == R(0.0)) continue;
        real closeness = uniform_value(pair_along(way_to_wall(viewer.position, element)).closeness);
        if (closeness <= edge.closeness) continue;
        edge.element = element;
        edge.closeness = closeness;
    }
    return edge;
}

// Both give a Shadow's members.
FN real4 hidden_particle(Viewer viewer, uint other) {
    real3 way = way_to(viewer.position, fields.state.at[other].position);
    lane closeness = pair_along(way).closeness;
    return real4(-constants.gradient_scale * uniform_value(wendland_cubic(closeness)) * way,
                 constants.shepard_scale * uniform_value(wendland_quintic(closeness)));
}

FN real4 hidden_element(real3 way, uint element) {
    Pair pair = pair_along(way);
    real3 normal = fields.wall_face.at[element].normal;
    lane area = fields.wall_is_wet.at[element] * fields.wall_place.at[element].area;
    return real4(uniform_value(wall_weight(wall_kernel(), pair, area)) * normal,
                 uniform_value(solid_share_term(wall_kernel(), pair, area, dot(lane3(normal), pair.offset))));
}

// Across the wall, the side moves with it. Along it, the side goes with the flow, or a plate that is met edge
// on would block that as if it were a spacing thick.
FN real3 side_velocity(Viewer viewer, uint edge) {
    real4 flow = real4(R(0.0));
    NO_UNROLL
    for (uint read = 0U; read < viewer.particles; ++read) {
        uint other = entry_of(viewer, read) & entry_index_mask;
        Pair pair = pair_along(way_to(viewer.position, fields.state.at[other].position));
        flow +=
            uniform_value(wendland_quintic(pair.closeness)) * real4(real3(fields.velocity.at[other]), R(1.0));
    }
    real3 mean = real3(flow) / max(flow.w, R(1.0));
    real3 normal = fields.wall_face.at[edge].normal;
    return mean + dot(fields.wall_slide.at[edge].velocity - mean, normal) * normal;
}

// The gradient of compression that keeps the densest fluid at rest beside an element.
FN real3 slope_at(uint element) {
    real3 acceleration =
        has(feature_moving_walls) ? fields.wall_yield.at[element].acceleration : real3(R(0.0));
    return real3(constants.hydrostatic_slope) -
           acceleration / (constants.sound_speed * constants.sound_speed);
}

FN void run(uint item) {
    Viewer viewer = viewer_of(walls_items(sizes) + item);
    if (viewer.flag == 0U) return;
    fields.shadow.at[viewer.own] = Shadow(real3(R(0.0)), R(0.0));
    fields.shadow_motion.at[viewer.own] = Sweep(real3(R(0.0)), R(0.0));
    Edge edge = nearest_edge(viewer);
    if (edge.closeness == R(0.0)) return;
    real4 sum = real4(R(0.0));
    real3 twist = real3(R(0.0));
    NO_UNROLL
    for (uint read = 0U; read < viewer.end; ++read) {
        uint entry = entry_of(viewer, read);
        uint other = entry & entry_index_mask;
        if ((entry & viewer.flag) != 0U) continue;
        if (read < viewer.particles && other != viewer.own) sum += hidden_particle(viewer, other);
        if (read < viewer.first_wall) continue;
        real3 way = way_to_wall(viewer.position, other);
        real4 term = hidden_element(way, other);
        sum += term;
        twist += cross(way, real3(term));
    }
    // Away from the edge, the sum would only be the disorder of what lies behind the wall.
    real share = min(R(5.0) * edge.closeness, R(1.0));
    sum *= share;
    fields.shadow.at[viewer.own] = Shadow(real3(sum), sum.w);
    // The gradient's correction is symmetric, so it misses the part of the elements' moment that is not.
    fields.shadow_motion.at[viewer.own] = Sweep(R(0.5) * share * cross(twist, slope_at(edge.element)),
                                                dot(real3(sum), side_velocity(viewer, edge.element)));
}
