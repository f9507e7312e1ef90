// Each particle's velocity gradient, and from that its strain tensor and the friction of the walls beside it.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/viscosity/viscosity.h"
#include "sim/sph/walls/no_slip.h"

PASS(find_strain)
PAIRS_OF(fluid, is_finding_slow_terms())
READS(state velocity properties diagonal off_diagonal wall_place wall_face wall_slide)
WRITES(support strain_x strain_y strain_z viscous_force wall_drag drag_slope_x drag_slope_y drag_slope_z)

#define LOADS(LOAD) LOAD(State, state) LOAD(Vector, velocity)
DECLARE_PARTICLE(state)
#define SUMS GRADIENT_SUMS
DECLARE_SUMS
#define WALL_LOADS(LOAD) LOAD(Place, wall_place) LOAD(Face, wall_face) LOAD(Slide, wall_slide)
DECLARE_ELEMENT
// Over the elements that have friction. The first four are weighted as pressure is, and the last four by the
// plain kernel.
#define WALL_SUMS(SUM) \
    SUM(lane, weight)  \
    SUM(lane3, normal) \
    SUM(lane3, offset) \
    SUM(lane3, slip)   \
    SUM(lane, layering) SUM(lane, nearness) SUM(lane, height) SUM(lane3, squares) SUM(lane3, products)
DECLARE_WALL_SUMS

#include "sim/sph/pressure/correction.h"
#include "sim/sph/walls/elements.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight =
        constants.gradient_scale * relative_volume(j.state.compression) * wendland_cubic(pair.closeness);
    ADD_TO_GRADIENT(sums, weight, pair.offset, i.velocity - j.velocity)
}

FN void add_wall(INOUT(WallSums) sums, Particle i, Element element, Pair pair) {
    lane3 normal = element.wall_face.normal;
    lane height = height_over(element, pair);
    lane area = area_in_sight(element.wall_slide.friction * element.wall_place.area, R(1.0), height);
    lane weight = wall_weight(wall_kernel(), pair, area);
    sums.weight += weight;
    sums.normal += weight * normal;
    sums.offset += weight * pair.offset;
    sums.slip += weight * (i.velocity - element.wall_slide.velocity);
    lane nearness = constants.kernel_scale * area * wendland_quintic(pair.closeness);
    sums.nearness += nearness;
    sums.layering += layering_term(wall_kernel(), pair, area, height);
    sums.height += nearness * height;
    sums.squares += nearness * normal * normal;
    sums.products += mixed_products(nearness * normal, normal);
}

// The stress that a particle puts on an element, for each A W: see Drag in the table of fields.
struct Friction {
    Drag drag;
    real3x3 slope;
};

// The wall takes the fluid's stress, corrected for what the gradient leaves of the slip (Nitsche 1971). Where
// the layer is turbulent, the wall law takes over. The traction lacks the particle's own velocity.
FN Friction friction_of(WallTotal walls, real3x3 gradient, real3x3 strain_rate, real viscosity, real density,
                        Support support) {
    real distance = wall_distance(walls.nearness, walls.height, constants.spacing);
    real speed = length(walls.slip) / max(walls.weight, walls.nearness);
    real laminar = R(2.0) * viscosity / distance;
    real bend = bend_gain(length(walls.slip - gradient * walls.offset) / max(length(walls.slip), R(1.0e-20)));
    real eddies = wall_law_gain(density * speed * distance / viscosity) - R(1.0);
    Friction friction;
    friction.drag =
        Drag(R(4.0) * viscosity / walls.weight * (strain_rate * walls.normal),
             laminar * max(bend, R(1.0) + eddies * film_spread(support.open_share, support.air_share)));
    friction.slope = bend * laminar * gradient;
    return friction;
}

FN void store_friction(uint particle, Friction friction, WallTotal walls) {
    Drag drag = friction.drag;
    real3 force =
        friction.slope * walls.offset - drag.traction * walls.weight - drag.coefficient * walls.slip;
    fields.viscous_force.at[particle] = real4(force, R(0.0));
    if (!has(feature_bodies)) return;
    drag.traction += drag.coefficient * real3(fields.velocity.at[particle]);
    fields.wall_drag.at[particle] = drag;
    fields.drag_slope_x.at[particle] = real4(friction.slope[0], R(0.0));
    fields.drag_slope_y.at[particle] = real4(friction.slope[1], R(0.0));
    fields.drag_slope_z.at[particle] = real4(friction.slope[2], R(0.0));
}

FN void finish(uint particle, Total total, WallTotal walls) {
    real density = has(feature_heterogeneous) ? fields.properties.at[particle].density : R(1.0);
    real viscosity =
        has(feature_heterogeneous) ? fields.properties.at[particle].viscosity : constants.viscosity;
    Support support = fields.support.at[particle];
    real3x3 moment = symmetric_matrix(total.squares, total.products);
    real3x3 inverse = inverse_moment(moment, constants.dimensions);
    real3x3 gradient = real3x3(total.along_x, total.along_y, total.along_z) * inverse;
    real3x3 strain_rate = strain_rate_of(gradient, constants.dimensions);

    Friction friction;
    friction.drag = Drag(real3(R(0.0)), R(0.0));
    friction.slope = real3x3(R(0.0));
    if (walls.weight * constants.spacing > R(1.0e-6) && viscosity > R(0.0)) {
        friction = friction_of(walls, gradient, strain_rate, viscosity, density, support);
        // The stress across such a wall goes on into it, so no neighbour is missing that way.
        real behind = R(1.0) - support.open_share + dot(walls.offset, walls.normal) / walls.weight +
                      R(2.0) * walls.layering;
        moment += behind / walls.nearness * symmetric_matrix(walls.squares, walls.products);
        inverse = inverse_moment(moment, constants.dimensions);
    }
    store_friction(particle, friction, walls);
    // Among particles in disorder, the sum for the divergence takes some of the strain for expansion.
    fields.support.at[particle].volume_source -=
        trace_of((support.open_share * correction_of(particle) - real3x3(R(1.0))) * strain_rate);
    real real_share =
        viscosity / (uniform_value(effective_viscosity(viscosity, density * constants.artificial_viscosity)) +
                     R(1.0e-30));
    inverse = limited_inverse(inverse);
    real3x3 strain = strain_tensor(gradient, strain_rate, inverse, real_share);
    fields.strain_x.at[particle] = StrainX(strain[0], R(0.0));
    fields.strain_y.at[particle] = StrainY(strain[1], stiffening_by(inverse, constants.dimensions));
    fields.strain_z.at[particle] = StrainZ(strain[2], friction.drag.coefficient * walls.weight);
}
