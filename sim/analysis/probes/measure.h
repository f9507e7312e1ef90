// Reads each gauge over one share of the particles, once the leg has ended.
#include "sim/analysis/probes/gauge.h"
#include "sim/core/kernel.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/walls/inside.h"

PASS(measure)
JOB(GaugeJob)
READS(state velocity properties heat)

#include "sim/sph/materials/properties.h"
#include "sim/sph/materials/softness.h"
#include "sim/sph/walls/solids.h"

#include "sim/analysis/probes/counted.h"
#include "sim/analysis/probes/hidden.h"

FN Reading unweighted(real x, real y, real z) {
    return Reading(real3(x, y, z), R(0.0));
}

FN bool is_on_solid(real3 point) {
    Solids solids = all_solids(true);
    Move move = move_from(point, real3(R(0.0)));
    bool is_on = false;
    FOR_PIECES_NEAR(index, solids, move) {
        is_on =
            is_on || surface_near(solids, index, seen_from(solids, index, move).start, move.reach).distance <
                         move.clearance;
    }
    return is_on;
}

// The mean of the flows through the surfaces s = k w, at the way s past the plane, weighted by the kernel of
// k. Their spread w closes towards a rim on a solid, or they would miss what turns round a weir's crest.
FN real flow_through(Aperture aperture, real3 position, uint particle) {
    const real least_spread = R(0.25);  // or a lone particle would make a spike
    real support = R(1.0) / constants.inverse_support;
    if (!is_in_line(aperture, position, -support, support)) return R(0.0);
    real4 rim = way_from_rim(aperture, position);
    real widening = R(2.0) / constants.spacing;
    real spread = clamp(widening * rim.w, least_spread, R(1.0));
    real way = way_past(aperture, position);
    if (spread < R(1.0) && !is_on_solid(position - way * real3(aperture.direction) - rim.w * real3(rim)))
        spread = R(1.0);
    way /= spread;
    real3 normal = real3(aperture.direction);
    if (spread > least_spread && spread < R(1.0)) normal -= way * widening * real3(rim);
    real weight = wendland_shape(min(abs(way) * constants.inverse_support, R(1.0))) / spread;
    return weight * dot(real3(fields.velocity.at[particle]), normal);
}

// On a lattice, the kernel's sum would ripple by 1% of the depth as the particles pass. Its mean over points
// that are half a spacing apart does not.
FN real column_weight(real3 offset) {
    real3 quarter = R(0.25) * constants.spacing * real3(constants.horizontal);
    real sum = R(0.0);
    UNROLL
    for (uint corner = 0U; corner < 4U; ++corner) {
        real3 side = real3(corner % 2U == 0U ? -R(1.0) : R(1.0), corner < 2U ? -R(1.0) : R(1.0), R(0.0));
        sum += wendland_shape(length(offset + quarter * side) * constants.inverse_support);
    }
    return R(0.25) * sum;
}

FN Reading local_reading(int kind, real3 point, real4 orientation, uint particle, State state) {
    real3 offset = state.position - point;
    if (has(feature_periodic)) offset = nearest_image(offset, constants.period);
    if (kind == height_gauge) offset = turned_back(orientation, offset) * real3(constants.horizontal);
    real q_squared = dot(offset, offset) * constants.inverse_support * constants.inverse_support;
    real volume = uniform_value(relative_volume(state.compression));
    if (kind == height_gauge && q_squared < R(1.5))
        return Reading(real3(R(0.0)), volume * column_weight(offset));
    if (q_squared >= R(1.0)) return no_reading(kind);
    if (has(feature_thin_walls) && is_behind_thin_wall(point, offset)) return no_reading(kind);

    real weight = volume * wendland_shape(sqrt(q_squared));
    if (kind == velocity_gauge) return Reading(weight * real3(fields.velocity.at[particle]), weight);
    if (kind == temperature_gauge)
        return Reading(real3(weight * temperature_of(particle), R(0.0), R(0.0)), weight);
    // Continued hydrostatically to the point, the mean is right on a wall, where the fluid is all on one
    // side.
    real excess = uniform_value(excess_compression(state.compression, lane3(density_of(particle) * offset),
                                                   lane3(real3(constants.hydrostatic_slope))));
    return Reading(real3(weight * excess, R(1.0), R(0.0)), weight);
}

// A particle stands for a cell, which the region's surface may cut. But none reaches through a wall. The
// gauge's vector is the region's middle.
FN real share_within(Gauge gauge, real4 orientation, real3 position) {
    GaugeJob work = job();
    Solids regions = all_solids(true);
    regions.pieces = work.regions;
    regions.vertices = work.vertices;
    regions.mesh_nodes = work.mesh_nodes;
    regions.mesh_corners = work.mesh_corners;
    uint index = uint(gauge.index);
    real3 middle = R(0.5) * (work.regions.at[index].low + work.regions.at[index].high);
    real3 point =
        middle + turned_back(orientation, nearest_image(position - real3(gauge.vector), constants.period));
    real3 gap = max(work.regions.at[index].low - point, point - work.regions.at[index].high);
    if (max(gap.x, max(gap.y, gap.z)) >= constants.spacing) return R(0.0);
    real share = R(0.0);
    // The centre decides unless the surface is near, and then the middle of each eighth of the cell has its
    // say.
    NO_UNROLL
    for (int part = -1; part < 8; ++part) {
        real3 side = real3(part % 2 == 0 ? -R(1.0) : R(1.0), part / 2 % 2 == 0 ? -R(1.0) : R(1.0),
                           part < 4 ? -R(1.0) : R(1.0));
        real3 place = point + (part < 0 ? R(0.0) : R(0.25) * constants.spacing) * side;
        Proximity way = surface_near(regions, index, place, constants.spacing);
        if (is_mesh(regions, index) && parts_round(regions, index, place, false) > 0)
            way = from_other_side(way);
        if (part >= 0) {
            share += clamp(R(0.5) - R(2.0) * way.distance / constants.spacing, R(0.0), R(1.0)) / R(8.0);
        } else if (abs(way.distance) > R(0.7) * constants.spacing ||
                   is_on_solid(position - way.distance * turned(orientation, way.normal))) {
            return real(way.distance < R(0.0));
        }
    }
    return share;
}

FN Reading reading(Gauge gauge, real4 orientation, uint particle) {
    int kind = int(gauge.kind);
    real3 vector = real3(gauge.vector);
    State state = load_state(fields.state, particle);
    if (kind == front_gauge)
        return unweighted(dot(nearest_image(state.position, constants.period), vector), R(0.0), R(0.0));
    if (kind == discharge_gauge) {
        real3 position = nearest_image(state.position, constants.period);
        return unweighted(flow_through(openings.apertures.at[uint(gauge.index)], position, particle), R(0.0),
                          R(0.0));
    }
    if (kind == volume_gauge) {
        real share =
            is_counted(particle, gauge.material) ? share_within(gauge, orientation, state.position) : R(0.0);
        return unweighted(share * uniform_value(relative_volume(softness_of(particle) * state.compression)),
                          R(0.0), R(0.0));
    }
    if (kind != energy_gauge && kind != extremes_gauge)
        return local_reading(kind, vector, orientation, particle, state);

    real3 velocity = real3(fields.velocity.at[particle]);
    if (kind == extremes_gauge) return unweighted(length(velocity), abs(state.compression), R(0.0));
    return Reading(
        density_of(particle) * real3(R(0.5) * dot(velocity, velocity), -dot(vector, state.position), R(1.0)),
        R(0.0));
}

FN void run(uint item) {
    if (control.clock.at[0].remaining > R(0.0)) return;
    GaugeJob work = job();
    Gauge gauge = work.gauges.at[item / work.threads];
    real4 orientation = real4(R(0.0), R(0.0), R(0.0), R(1.0));
    if (gauge.carrier > R(0.0)) {
        BodyFrame frame = frame_of(bodies.states, bodies.plans, uint(gauge.carrier) - 1U, constants.period);
        orientation = frame.orientation;
        gauge.vector =
            real4(frame.centre + turned(orientation, real3(gauge.vector) - frame.drawn_centre), R(0.0));
    }
    uint particles = control.tally.at[0].particles;

    Reading share = no_reading(int(gauge.kind));
    for (uint particle = item % work.threads; particle < particles; particle += work.threads)
        share = combine_readings(int(gauge.kind), share, reading(gauge, orientation, particle));
    work.shares.at[item] = share;
}
