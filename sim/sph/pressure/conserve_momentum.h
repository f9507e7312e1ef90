// The pressure that is over the reference locks the layers by the air, which shed a shear stress onto those
// below. The kick's correction makes that force unequal within a pair, by some 10⁻⁴ of the weight, and a
// river hangs on a slope that small. This takes the correction back from that part, across gravity.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/moment.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/surface_tension/capillarity.h"

PASS(conserve_momentum)
PAIRS_OF(fluid, is_stepping() && is_finding_slow_terms())
READS(state support outlet_share diagonal off_diagonal properties added_softness ambient shadow wall_place
          wall_face)
WRITES(viscous_force)

#define LOADS(LOAD)          \
    LOAD(State, state)       \
    LOAD(Support, support)   \
    LOAD(Diagonal, diagonal) \
    LOAD(Properties, properties) LOAD(Real, added_softness) LOAD(Ambient, ambient) LOAD(Real, outlet_share)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, pressure)
DECLARE_SUMS
#define WALL_LOADS(LOAD) LOAD(Place, wall_place) LOAD(Face, wall_face)
DECLARE_ELEMENT
#define WALL_SUMS(SUM) SUM(lane3, pressure)
DECLARE_WALL_SUMS

#include "sim/sph/materials/phase.h"
#include "sim/sph/materials/volume_of.h"
#include "sim/sph/pressure/reference.h"
#include "sim/sph/pressure/stream.h"
#include "sim/sph/walls/elements.h"

FN lane locking_of(Particle particle) {
    return particle.state.compression - reference_compression(particle);
}

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    lane share = has(feature_mixture) ? share_between(i, j) : lane(R(1.0));
    sums.pressure += pressure_term(pair, wendland_cubic(pair.closeness), volume_of(j), share * locking_of(i),
                                   (R(2.0) - share) * locking_of(j));
}

FN void add_wall(INOUT(WallSums) sums, Particle i, Element element, Pair pair) {
    lane weight = wall_weight(wall_kernel(), pair, wet_area_of(element, pair, i.support.exposure));
    sums.pressure += (R(2.0) * locking_of(i) * weight) * element.wall_face.normal;
}

FN void finish(uint particle, Total total, WallTotal walls) {
    if (!is_stream()) return;
    Particle own = load_particle(entries_for(particle));
    real3 pressure = constants.gradient_scale * total.pressure + walls.pressure;
    if (has(feature_thin_walls))
        pressure += R(2.0) * uniform_value(locking_of(own)) * fields.shadow.at[particle].side;
    real3 lacking = pressure / fields.support.at[particle].open_share - correction_of(particle) * pressure;
    lacking = weight_share(particle) * (lacking - dot(lacking, downwards()) * downwards());
    real volume = uniform_value(volume_of(own));
    if (has(feature_heterogeneous)) volume /= fields.properties.at[particle].density;
    fields.viscous_force.at[particle] +=
        real4(kinematic_pressure(volume, constants.sound_speed) * lacking, R(0.0));
}
