// What fills each particle's kernel: fluid, solid or air. The volume's correction and the shift follow from
// it.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/moment.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/pressure/volume.h"
#include "sim/sph/shifting/shifting.h"
#include "sim/sph/surface/exposure.h"

PASS(find_support)
PAIRS_OF(fluid, is_finding_slow_terms())
READS(id state velocity immersion properties ambient normal wall_place wall_face)
WRITES(support diagonal off_diagonal next_immersion shift)

#define LOADS(LOAD) LOAD(State, state) LOAD(Vector, velocity) LOAD(Real, immersion)
DECLARE_PARTICLE(state)
#define SUMS(SUM)              \
    SUM(lane3, minus_gradient) \
    SUM(lane3, crowding)       \
    SUM(lane, shepard) SUM(lane, surface) SUM(lane, squared_speed) SUM(lane3, squares) SUM(lane3, products)
DECLARE_SUMS
#define WALL_LOADS(LOAD) LOAD(Place, wall_place) LOAD(Face, wall_face)
DECLARE_ELEMENT
#define WALL_SUMS(SUM) \
    SUM(lane3, minus_gradient) SUM(lane, solid_share) SUM(lane3, squares) SUM(lane3, products)
DECLARE_WALL_SUMS

#include "sim/sph/walls/elements.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane weight = wendland_quintic(pair.closeness);
    lane shape = wendland_cubic(pair.closeness);
    lane3 relative_velocity = i.velocity - j.velocity;
    lane3 weighted = shape * relative_volume(j.state.compression) * pair.offset;
    sums.minus_gradient += weighted;
    sums.squares += weighted * pair.offset;
    sums.products += mixed_products(weighted, pair.offset);
    sums.crowding += crowding_term(pair, constants.spacing * constants.inverse_support);
    sums.shepard += weight;
    sums.surface += weight * (R(1.0) - j.immersion);
    sums.squared_speed += weight * dot(relative_velocity, relative_velocity);
}

FN void add_wall(INOUT(WallSums) sums, Particle UNUSED(i), Element element, Pair pair) {
    lane3 weighted = weight_of(element, pair) * element.wall_face.normal;
    sums.minus_gradient += weighted;
    sums.squares += weighted * pair.offset;
    sums.products +=
        lane(R(0.5)) * (mixed_products(weighted, pair.offset) + mixed_products(pair.offset, weighted));
    sums.solid_share +=
        solid_share_term(wall_kernel(), pair, area_of(element, pair), height_over(element, pair));
}

// The inverse of the second moment, over the open share. By the air, or among sparse particles, it is taken
// to be 1.
FN void store_correction(uint particle, real3x3 moment, real unevenness, Support support) {
    real trust = (R(1.0) - support.exposure) * trust_in(unevenness);
    real3x3 correction =
        (trust * inverse_moment(moment, constants.dimensions) + real3x3(R(1.0) - trust)) / support.open_share;
    fields.diagonal.at[particle] = Diagonal(real3(correction[0].x, correction[1].y, correction[2].z), trust);
    fields.off_diagonal.at[particle] = real4(correction[1].z, correction[2].x, correction[0].y, R(0.0));
}

FN void store_shift(uint particle, Total total, real3 minus_gradient, real unevenness, real exposure) {
    real travel = control.clock.at[0].slow_span * sqrt(total.squared_speed / total.shepard);
    real3 normal = has(feature_surface_tension) ? fields.normal.at[particle].direction : real3(R(0.0));
    real3 shift =
        shift_from(minus_gradient, travel, constants.smoothing_length) +
        (R(1.0) - exposure) * travel * nudge_of(fields.id.at[particle], unevenness, constants.dimensions);
    fields.shift.at[particle] = real4(shift_near_surface(shift, exposure, normal) +
                                          exposure * shift_apart(total.crowding, travel / constants.spacing),
                                      R(0.0));
}

FN void finish(uint particle, Total total, WallTotal walls) {
    real compression = fields.state.at[particle].compression;
    // Moving solids that overlap count twice, and can seem to fill the kernel.
    real solid_share = clamp(walls.solid_share, R(0.0), R(0.85));
    real shepard = constants.shepard_scale * total.shepard + solid_share;
    real3 minus_gradient = constants.gradient_scale * total.minus_gradient + walls.minus_gradient;
    real slope = constants.smoothing_length * length(minus_gradient);

    bool is_at_outlet = has(feature_heterogeneous) && fields.properties.at[particle].near_outlet > R(0.0);
    real exposure = is_at_outlet || shepard < torn_shepard
                        ? R(1.0)
                        : exposure_from(constants.shepard_scale * total.surface);
    real source = volume_source(shepard, exposure * most_air(slope), compression);
    Support support =
        Support(max(R(1.0) - solid_share, least_open_share), exposure, exposure * likely_air(shepard, slope),
                constants.flow_speed / constants.smoothing_length * source);
    fields.support.at[particle] = support;
    // No air comes in through an outlet that presses on the fluid.
    bool is_sealed = is_at_outlet && fields.ambient.at[particle].compression > R(0.0);
    fields.next_immersion.at[particle] =
        R(1.0) - real(!is_sealed) * exposure * lack_of_neighbours(shepard / (R(1.0) + compression), slope);
    real3x3 moment = symmetric_matrix(constants.gradient_scale * total.squares + walls.squares,
                                      constants.gradient_scale * total.products + walls.products) /
                     support.open_share;
    real unevenness = unevenness_of(moment, constants.dimensions);
    store_correction(particle, moment, unevenness, support);
    if (has(feature_shifting)) store_shift(particle, total, minus_gradient, unevenness, exposure);
}
