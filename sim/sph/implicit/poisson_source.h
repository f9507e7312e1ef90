// The source of a particle's row of the pressure Poisson equation.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/implicit/poisson.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/continuity.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/schedule.h"

PASS(poisson_source)
PAIRS_OF(fluid, solve_stage() == solve_assembling)
READS(state velocity kicked properties viscous_force support shadow shadow_motion wall_place wall_face
          wall_slide wall_yield)
WRITES(source compliance)
VARIANTS(periodic mixture)

#define LOADS(LOAD)        \
    LOAD(State, state)     \
    LOAD(Vector, velocity) \
    LOAD(Properties, properties) LOAD(Vector, kicked) LOAD(Support, support) LOAD(Vector, viscous_force)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane, divergence)
DECLARE_SUMS
#define WALL_LOADS(LOAD) \
    LOAD(Place, wall_place) LOAD(Face, wall_face) LOAD(Slide, wall_slide) LOAD(Yield, wall_yield)
DECLARE_ELEMENT
#define WALL_SUMS(SUM) SUM(lane, divergence) SUM(lane, compliance)
DECLARE_WALL_SUMS

#include "sim/sph/materials/phase.h"
#include "sim/sph/walls/elements.h"
#include "sim/sph/walls/shadow.h"

// With the kick of the old pressure, less the share of it that is solved for afresh.
FN lane3 predicted_velocity(Particle particle) {
    real span = solver.solve.at[0].span;
    real renewal = pressure_renewal(control.tally.at[0]);
    return particle.velocity +
           lane(span) * (particle.viscous_force + lane3(renewal * real3(constants.gravity))) +
           lane((R(1.0) - renewal) * span / time_step()) * (particle.kicked - particle.velocity);
}

// Below the surface, the pressure of still water is not renewed, and so it holds the weight.
FN lane3 velocity_at_walls(Particle particle) {
    real3 held_fall = solver.solve.at[0].span * pressure_renewal(control.tally.at[0]) *
                      kinematic_pressure(R(1.0), constants.sound_speed) * real3(constants.hydrostatic_slope);
    return predicted_velocity(particle) - (R(1.0) - particle.support.exposure) * lane3(held_fall);
}

// The divergence is taken halfway through the move, as in the drift. At its start, it would slow all
// rotation.
FN Pair halfway(Pair pair, lane3 relative_velocity) {
    return moved_on(pair, lane(R(0.5) * time_step()) * relative_velocity, constants.inverse_support);
}

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    pair = halfway(pair, i.velocity - j.velocity);
    lane weight = constants.gradient_scale * wendland_cubic(pair.closeness);
    lane parting = parting_rate(pair, weight, predicted_velocity(i) - predicted_velocity(j));
    sums.divergence += has(feature_mixture) ? share_between(i, j) * parting : parting;
}

FN void add_wall(INOUT(WallSums) sums, Particle i, Element element, Pair pair) {
    pair = halfway(pair, i.velocity - element.wall_slide.velocity);
    lane weight = wall_weight(wall_kernel(), pair, wet_area_of(element, pair, i.support.exposure));
    sums.divergence += wall_parting_rate(weight, velocity_at_walls(i) - element.wall_slide.velocity,
                                         element.wall_face.normal);
    if (has(feature_compliant_walls)) sums.compliance += compliance_term(weight, element.wall_yield.mobility);
}

FN void finish(uint particle, Total total, WallTotal walls) {
    Support support = fields.support.at[particle];
    real divergence = total.divergence + walls.divergence;
    if (has(feature_thin_walls)) {
        lane3 velocity = velocity_at_walls(load_particle(entries_for(particle)));
        divergence += shadow_parting_rate(
            particle, real3(uniform_value(velocity.x), uniform_value(velocity.y), uniform_value(velocity.z)));
    }
    fields.source.at[particle] =
        solver.solve.at[0].span * (support.open_share * support.volume_source - divergence);
    if (has(feature_compliant_walls))
        fields.compliance.at[particle] = max(walls.compliance, R(0.0)) / constants.laplacian_scale;
}
