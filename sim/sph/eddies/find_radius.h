// One sweep of Jacobi's method for the potential that gives the hydraulic radius, and the roughness of the
// walls nearby. The potential settles sooner than the walls' friction can change the stream.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/moment.h"
#include "sim/sph/walls/no_slip.h"

PASS(find_radius)
PAIRS_OF(fluid, is_finding_slow_terms())
READS(state wall_potential peak_potential wall_place wall_face wall_slide wall_bed)
WRITES(next_wall_potential next_peak_potential hydraulic_radius eddy_radius bed)

#define LOADS(LOAD) LOAD(State, state) LOAD(Real, wall_potential) LOAD(Real, peak_potential)
DECLARE_PARTICLE(state)
#define SUMS(SUM)       \
    SUM(lane, coupling) \
    SUM(lane, excess)   \
    SUM(lane3, slope) SUM(lane3, squares) SUM(lane3, products) SUM(lane, rise) SUM(lane, peak)
DECLARE_SUMS
#define WALL_LOADS(LOAD) \
    LOAD(Place, wall_place) LOAD(Face, wall_face) LOAD(Slide, wall_slide) LOAD(Bed, wall_bed)
DECLARE_ELEMENT
#define WALL_SUMS(SUM)  \
    SUM(lane, weight)   \
    SUM(lane, excess)   \
    SUM(lane, nearness) \
    SUM(lane, height) SUM(lane, rough_share) SUM(lane, manning_squared) SUM(lane, sand_share) SUM(lane, sand)
DECLARE_WALL_SUMS
#define MANY_SUMS

#include "sim/sph/walls/elements.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    lane excess = shape * (i.wall_potential - j.wall_potential);
    sums.coupling += shape;
    sums.excess += excess;
    sums.slope += excess * pair.offset;
    sums.squares += shape * pair.offset * pair.offset;
    sums.products += mixed_products(shape * pair.offset, pair.offset);
    lane rise = max(-excess, R(0.0));
    sums.rise += rise;
    sums.peak += rise * j.peak_potential;
}

FN void add_wall(INOUT(WallSums) sums, Particle i, Element element, Pair pair) {
    lane height = height_over(element, pair);
    lane area = area_in_sight(element.wall_slide.friction * element.wall_place.area, R(1.0), height);
    lane nearness = area * wendland_quintic(pair.closeness);
    lane weight = wall_weight(wall_kernel(), pair, area);
    sums.weight += weight;
    sums.excess += weight * i.wall_potential;
    sums.nearness += nearness;
    sums.height += nearness * height;
    sums.rough_share += nearness * element.wall_bed.rough_share;
    sums.manning_squared += nearness * element.wall_bed.manning_squared;
    sums.sand_share += nearness * element.wall_bed.sand_share;
    sums.sand += nearness * element.wall_bed.sand;
}

// The peak Φ is handed down the slope of φ, by upwind differences of ∇φ·∇Φ = fading (Φ - φ). It reaches all
// of a channel whose banks are steeper than about √fading, but not a flood plain beside it.
FN real peak_from(Total total, real potential) {
    const real fading = R(0.02);
    real scale = R(2.0) * constants.gradient_scale;
    return (scale * total.peak + fading * potential) / (scale * total.rise + fading);
}

FN void finish(uint particle, Total total, WallTotal walls) {
    real potential = fields.wall_potential.at[particle];
    real distance = wall_distance(walls.nearness, walls.height, constants.spacing);
    potential +=
        (R(0.5) - constants.gradient_scale * total.excess - max(walls.excess, R(0.0)) / distance) /
        (constants.gradient_scale * max(total.coupling, R(1.0)) + max(walls.weight, R(0.0)) / distance);
    potential = min(potential, R(0.5) * constants.widest_eddy * constants.widest_eddy);
    fields.next_wall_potential.at[particle] = potential;
    real peak = peak_from(total, potential);
    fields.next_peak_potential.at[particle] = peak;
    fields.eddy_radius.at[particle] = sqrt(R(2.0) * max(peak, R(0.0)));

    real3x3 moment = constants.gradient_scale * symmetric_matrix(total.squares, total.products);
    real3 slope = constants.gradient_scale * (inverse_moment(moment, constants.dimensions) * total.slope);
    fields.hydraulic_radius.at[particle] =
        clamp(sqrt(dot(slope, slope) + R(2.0) * potential), constants.spacing, constants.widest_eddy);
    real scale = R(1.0) / max(walls.nearness, R(1.0e-30));
    fields.bed.at[particle] = Bed(scale * walls.rough_share, scale * walls.manning_squared,
                                  scale * walls.sand_share, scale * walls.sand);
}
