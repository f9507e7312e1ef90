// One walk over each particle's neighbours, for all that changes slowly: what fills its kernel, how it is
// strained, and where it is to be shifted.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/eddies/mixing_length.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/pressure/volume.h"
#include "sim/sph/schedule.h"
#include "sim/sph/shifting/shifting.h"
#include "sim/sph/surface/exposure.h"
#include "sim/sph/surface_tension/capillarity.h"
#include "sim/sph/surface_tension/contact_line.h"
#include "sim/sph/viscosity/viscosity.h"
#include "sim/sph/walls/no_slip.h"

PASS(survey)
PAIRS_OF(fluid, is_finding_slow_terms())
READS(id shadow state velocity immersion properties added_softness ambient normal line_tension
          hydraulic_radius eddy_radius bed wall_place wall_face wall_slide)
WRITES(support outlet_share diagonal off_diagonal next_immersion shift strain_x strain_y strain_z
           viscous_force wall_drag drag_slope_x drag_slope_y drag_slope_z stiffening wall_coupling)
VARIANTS(periodic mixture)

#define LOADS(LOAD)    \
    LOAD(State, state) \
    LOAD(Vector, velocity) LOAD(Real, immersion) LOAD(Properties, properties) LOAD(Real, added_softness)
DECLARE_PARTICLE(state)
#define SUMS(SUM)              \
    GRADIENT_SUMS(SUM)         \
    SUM(lane3, minus_gradient) \
    SUM(lane3, crowding)       \
    SUM(lane, shepard)         \
    SUM(lane, surface) SUM(lane, squared_speed) SUM(lane3, light_squares) SUM(lane3, light_products)
DECLARE_SUMS
#define WALL_LOADS(LOAD) LOAD(Place, wall_place) LOAD(Face, wall_face) LOAD(Slide, wall_slide)
DECLARE_ELEMENT
#define WALL_SUMS(SUM)         \
    SUM(lane3, minus_gradient) \
    SUM(lane, solid_share) SUM(lane3, squares) SUM(lane3, products) FRICTION_SUMS(SUM)
DECLARE_WALL_SUMS
#define MANY_SUMS

#include "sim/sph/viscosity/artificial.h"
#include "sim/sph/walls/elements.h"

FN real laminar_share_of(uint particle) {
    if (!has(feature_heterogeneous)) return laminar_share(constants.viscosity, artificial_viscosity());
    Properties properties = fields.properties.at[particle];
    return laminar_share(properties.viscosity / properties.density, artificial_viscosity());
}

#include "sim/sph/materials/phase.h"
#include "sim/sph/materials/softness.h"
#include "sim/sph/materials/volume_of.h"
#include "sim/sph/pressure/stream.h"
#include "sim/sph/shifting/store_shift.h"
#include "sim/sph/surface/store_support.h"
#include "sim/sph/viscosity/store_strain.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight = wendland_quintic(pair.closeness);
    if (has(feature_mixture)) weight = quotient(weight, packing_of(j));
    lane shape = wendland_cubic(pair.closeness) * volume_of(j);
    lane3 relative_velocity = i.velocity - j.velocity;
    // A lighter fluid's speed says nothing of a heavy one's strain, and would shake it apart.
    lane heed = has(feature_mixture) ? min(share_between(i, j), R(1.0)) : lane(R(1.0));
    ADD_TO_GRADIENT(sums, heed * shape, pair.offset, relative_velocity)
    if (has(feature_mixture)) {
        lane3 unheeded = (shape - heed * shape) * pair.offset;
        sums.light_squares += unheeded * pair.offset;
        sums.light_products += mixed_products(unheeded, pair.offset);
    }
    sums.minus_gradient += shape * pair.offset;
    sums.crowding += crowding_term(pair, constants.spacing * constants.inverse_support);
    sums.shepard += weight;
    sums.surface += weight * (R(1.0) - j.immersion);
    sums.squared_speed += heed * weight * dot(relative_velocity, relative_velocity);
}

FN void add_wall(INOUT(WallSums) sums, Particle i, Element element, Pair pair) {
    lane3 weighted = weight_of(element, pair) * element.wall_face.normal;
    sums.minus_gradient += weighted;
    sums.squares += weighted * pair.offset;
    sums.products +=
        lane(R(0.5)) * (mixed_products(weighted, pair.offset) + mixed_products(pair.offset, weighted));
    sums.solid_share +=
        solid_share_term(wall_kernel(), pair, area_of(element, pair), height_over(element, pair));
    add_friction(sums, i, element, pair);
}

FN void finish(uint particle, Total total, WallTotal walls) {
    real3 minus_gradient = constants.gradient_scale * total.minus_gradient + walls.minus_gradient;
    if (has(feature_thin_walls)) {
        minus_gradient += fields.shadow.at[particle].side;
        total.shepard += fields.shadow.at[particle].shepard / constants.shepard_scale;
    }
    Support support = find_support(particle, total, walls, length(minus_gradient));

    real3x3 fluid_moment = constants.gradient_scale * symmetric_matrix(total.squares, total.products);
    real3x3 moment = (fluid_moment + symmetric_matrix(walls.squares, walls.products)) / support.open_share;
    if (has(feature_mixture))
        moment += constants.gradient_scale / support.open_share *
                  symmetric_matrix(total.light_squares, total.light_products);
    real unevenness = unevenness_of(moment, constants.dimensions);
    real3x3 lean = find_lean(particle, moment, unevenness);
    real3x3 correction = find_correction(particle, moment, unevenness, lean, support);

    real3x3 gradient = constants.gradient_scale * real3x3(total.along_x, total.along_y, total.along_z) *
                       inverse_moment(fluid_moment, constants.dimensions);
    real3x3 strain_rate = strain_rate_of(gradient, constants.dimensions);
    store_strain(particle, gradient, strain_rate, fluid_moment, lean, walls, support);
    support.volume_source += false_expansion(moment, correction, strain_rate,
                                             has(feature_implicit_pressure) ? support.exposure : R(0.0));
    fields.support.at[particle] = support;
    if (!has(feature_shifting)) return;
    store_shift(particle, find_shift(particle, total, minus_gradient, unevenness, support.exposure),
                strain_rate, support.open_share);
}
