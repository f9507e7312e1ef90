// The outward normal of each particle's own fluid, from the gradient of its colour function.
#include "sim/core/kernel.h"
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/surface_tension/capillarity.h"
#include "sim/sph/surface_tension/contact_line.h"
#include "sim/sph/walls/impenetrable.h"

PASS(find_normals)
PAIRS_OF(fluid, is_forcing())
READS(state velocity properties ambient last_curvature wall_place wall_face wall_slide wall_wetting)
WRITES(raw_normal footing grip line_tension)

#include "sim/sph/walls/solids.h"

#define LOADS(LOAD) LOAD(State, state) LOAD(Properties, properties) LOAD(Ambient, ambient)
DECLARE_PARTICLE(state)
#define SUMS(SUM) SUM(lane3, colour_gradient) SUM(lane, colour) SUM(lane, unlike) SUM(lane, tenser)
DECLARE_SUMS
#define WALL_LOADS(LOAD) \
    LOAD(Place, wall_place) LOAD(Face, wall_face) LOAD(Slide, wall_slide) LOAD(Real, wall_wetting)
DECLARE_ELEMENT
#define WALL_SUMS(SUM)          \
    SUM(lane3, colour_gradient) \
    SUM(lane, solid_share) SUM(lane, wetting) SUM(lane, nearness) SUM(lane, friction) SUM(lane3, velocity)
DECLARE_WALL_SUMS

#include "sim/sph/materials/phase.h"
#include "sim/sph/walls/elements.h"

FN void add_pair(INOUT(Sums) sums, Particle i, Particle j, Pair pair) {
    sums.colour_gradient += is_same_fluid(i, j) * relative_volume(j.state.compression) *
                            wendland_cubic(pair.closeness) * pair.offset;
    sums.colour += is_same_fluid(i, j) * wendland_quintic(pair.closeness);
    sums.unlike += wendland_cubic(pair.closeness) * (R(1.0) - is_same_fluid(i, j));
    sums.tenser += wendland_cubic(pair.closeness) * (j.ambient.tension - i.ambient.tension);
}

FN void add_wall(INOUT(WallSums) sums, Particle UNUSED(i), Element element, Pair pair) {
    sums.colour_gradient += weight_of(element, pair) * element.wall_face.normal;
    sums.solid_share +=
        solid_share_term(wall_kernel(), pair, area_of(element, pair), height_over(element, pair));
    lane nearness = area_of(element, pair) * wendland_quintic(pair.closeness);
    sums.wetting += nearness * element.wall_wetting;
    sums.nearness += nearness;
    sums.friction += nearness * element.wall_slide.friction;
    sums.velocity += nearness * element.wall_slide.friction * element.wall_slide.velocity;
}

FN real3 turned_at_wall(uint particle, real3 normal, real tension, Total total, WallTotal walls) {
    real h = constants.smoothing_length;
    Proximity wall =
        nearest_solid(all_solids(true), move_from(fields.state.at[particle].position, real3(R(0.0))));
    real per_weight = R(1.0) / max(walls.nearness, R(1.0e-30));
    // The angle is measured through the fluid with the higher tension.
    real side = total.tenser > R(0.0) ? R(-1.0) : R(1.0);
    real3 slip = per_weight * (walls.friction * real3(fields.velocity.at[particle]) - walls.velocity);
    real ripple_speed = ripple_speed_of(tension, constants.sound_speed, constants.inverse_support);
    real advance =
        uniform_value(capillary_share(tension, h * constants.surface_compression)) * dot(slip, normal);
    real line_speed = line_speed_of(ripple_speed, constants.inverse_support);
    real wetting = side * moving_wetting(per_weight * walls.wetting, side * advance, line_speed);
    real bend = fields.last_curvature.at[particle] / (constants.dimensions - R(1.0));
    return normal_at_wall(normal, wall.normal, clamp(R(1.75) - wall.distance / h, R(0.0), R(1.0)),
                          wetting_off_wall(wetting, wall.distance, R(0.5) * h, bend));
}

FN void finish(uint particle, Total total, WallTotal walls) {
    // A wall has the colour of what lies before it, so a surface that meets it squarely is not bent.
    real colour = min(
        constants.shepard_scale * total.colour / max(R(1.0) - walls.solid_share, least_open_share), R(1.0));
    real3 gradient = constants.smoothing_length *
                     (constants.gradient_scale * total.colour_gradient + colour * walls.colour_gradient);
    real weight =
        fields.properties.at[particle].near_outlet > R(0.0) ? R(0.0) : surface_weight(length(gradient));
    real tension =
        total.unlike > R(0.0) ? abs(total.tenser) / total.unlike : fields.ambient.at[particle].tension;
    fields.line_tension.at[particle] = tension;
    real3 normal = real3(R(0.0));
    if (weight > R(0.0))
        normal = turned_at_wall(particle, gradient / length(gradient), tension, total, walls);
    fields.raw_normal.at[particle] = Normal(normal, weight);

    real per_weight = R(1.0) / max(walls.nearness, R(1.0e-30));
    real size = length(walls.colour_gradient);
    bool is_still = walls.velocity == real3(R(0.0)) && size > R(0.0);
    fields.footing.at[particle] =
        Footing(is_still ? walls.colour_gradient / size : real3(R(0.0)), per_weight * walls.wetting);
    fields.grip.at[particle] = per_weight * walls.friction;
}
