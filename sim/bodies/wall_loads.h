// The fluid's force on each wetted element of a body: the pressure and the friction that the particles beside
// it meet there.
#include "sim/geometry/boundary_integral.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/walls/wall_pressure.h"

PASS(wall_loads)
PAIRS_OF(walls, is_stepping())
READS(state support properties ambient wall_drag drag_slope_x drag_slope_y drag_slope_z wall_place wall_face
          wall_slide wall_yield wall_is_thin wall_rim)

#define LOADS(LOAD)              \
    LOAD(State, state)           \
    LOAD(Support, support)       \
    LOAD(Properties, properties) \
    LOAD(Ambient, ambient)       \
    LOAD(Drag, wall_drag) LOAD(Vector, drag_slope_x) LOAD(Vector, drag_slope_y) LOAD(Vector, drag_slope_z)
DECLARE_PARTICLE(state)
#define WALL_LOADS(LOAD)    \
    LOAD(Place, wall_place) \
    LOAD(Face, wall_face)   \
    LOAD(Slide, wall_slide) LOAD(Yield, wall_yield) LOAD(Real, wall_is_thin) LOAD(Real, wall_rim)
DECLARE_ELEMENT
#define SUMS(SUM)        \
    SUM(lane3, friction) \
    SUM(lane, drag)      \
    SUM(lane, compression) SUM(lane, nearness) SUM(lane, weight) SUM(lane, exposure) SUM(lane, density)
DECLARE_SUMS

#include "sim/sph/walls/elements.h"
#include "sim/sph/walls/wall_slope.h"

FN void add_pair(INOUT(Sums) sums, Element element, Particle particle, Pair pair) {
    pair.offset = -pair.offset;
    lane volume = relative_volume(particle.state.compression);
    lane area = area_in_sight(volume * element.wall_place.area, R(1.0), height_over(element, pair));
    lane holding = element.wall_slide.friction * wall_weight(wall_kernel(), pair, area);
    lane3 sloping = pair.offset.x * particle.drag_slope_x + pair.offset.y * particle.drag_slope_y +
                    pair.offset.z * particle.drag_slope_z;
    sums.friction += holding * (particle.wall_drag.traction - sloping -
                                particle.wall_drag.coefficient * element.wall_slide.velocity);
    sums.drag += holding * particle.wall_drag.coefficient;
    // The fluid feels both faces of an open rim from either side.
    if (has(feature_thin_walls))
        area = select(element.wall_rim > element.wall_is_thin * element.wall_rim,
                      volume * element.wall_place.area, area);
    lane weight = constants.kernel_scale * area * wendland_quintic(pair.closeness);
    lane nearness = weight * wendland_quintic(pair.closeness);
    sums.nearness += nearness;
    sums.compression += nearness * compression_on(element, particle, pair);
    sums.weight += weight;
    sums.density += has(feature_mixture) ? weight * particle.properties.density : weight;
    sums.exposure += weight * particle.support.exposure;
}

// The pressure is their mean, which favours the nearest. Fluid fills half of the kernel of a flat wall, and a
// quarter in a corner. Less than that wets only so much of the element, and so does less than half by the
// air.
FN void finish(uint wall, Total total) {
    if (total.nearness < R(1.0e-25)) return;
    real area = fields.wall_place.at[wall].area / constants.particle_volume;
    real exposure = total.exposure / total.weight;
    real wet_share = total.weight / max(total.weight, max(R(0.25), R(0.5) * exposure) * area);
    bodies.wettings.at[wall - sizes.first_body_wall].compression = total.compression / total.nearness;
    bodies.wettings.at[wall - sizes.first_body_wall].share = wet_share;
    bodies.wettings.at[wall - sizes.first_body_wall].density = total.density / total.weight;
    real compression = total.compression / total.nearness * wet_share;
    compression += exposure * max(-constants.most_suction - compression, R(0.0));
    real3 pressing =
        -kinematic_pressure(area * compression, constants.sound_speed) * fields.wall_face.at[wall].normal;
    bodies.wall_loads.at[wall - sizes.first_body_wall] = WallLoad(pressing + total.friction, total.drag);
}
