// Before the sort: makes a particle for each emitter whose piston has made room for one.
#include "sim/sph/pressure/pressure.h"

PASS(emit)
ITEMS(sizes.emitters)
WRITES(state velocity position_remainder id compression_lead immersion properties heat)

// Shepard filters of the fluid's compression, continued hydrostatically, and of its immersion. They go by the
// cells of the last sort.
FN real2 fluid_at(real3 point, real density) {
    Bounds bounds;
    bounds.low = point;
    bounds.high = point;
    int3 first = cell_of(constants.grid, point - constants.grid.cutoff);
    int3 last = cell_of(constants.grid, point + constants.grid.cutoff);
    real2 sum = real2(R(0.0));
    real weights = R(1.0e-20);
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            Stretch row = particles_in(search.fluid_start, cells_in_reach(constants.grid, bounds, y, z));
            for (uint particle = row.begin; particle < row.end && is_live(particle); ++particle) {
                State state = fields.state.at[particle];
                real3 way = point - state.position;
                real weight = wendland_shape(length(way) * constants.inverse_support);
                real compression = compression_from_excess(state.compression, density * way,
                                                           real3(constants.hydrostatic_slope));
                sum += weight * real2(compression, fields.immersion.at[particle]);
                weights += weight;
            }
        }
    }
    return sum / weights;
}

FN void release(uint index, Emitter emitter) {
    uint particle = sizes.fluid.first_halo - sizes.emitters + index;
    MaterialLaw law = tables.material_laws.at[uint(emitter.material)];
    real3 position = real3(emitter.mouth + emitter.lead * emitter.direction);
    real2 around = fluid_at(position, law.density);
    fields.state.at[particle] = State(position, around.x);
    fields.velocity.at[particle] = emitter.velocity;
    fields.position_remainder.at[particle] = real4(R(0.0));
    fields.id.at[particle] = sizes.first_emitter_id + uint(emitter.emitted) * sizes.emitters + index;
    fields.compression_lead.at[particle] = R(0.0);
    fields.immersion.at[particle] = around.y;
    fields.properties.at[particle] = Properties(law.density, R(0.0), emitter.material, R(0.0));
    if (has(feature_thermal))
        fields.heat.at[particle] = Heat(emitter.temperature, law.conductivity, R(0.0), R(0.0));
    atomic_add(control.tally.at[0].entered, 1U);
}

FN void run(uint index) {
    if (!is_rebuilding()) return;
    Emitter emitter = openings.emitters.at[index];
    bool may_emit = control.tally.at[0].particles + sizes.emitters <= owned(sizes.fluid) &&
                    control.tally.at[0].relisting == 0U;
    emitter.is_fresh = real(may_emit && emitter.lead >= release_lead * constants.spacing);
    if (emitter.is_fresh > R(0.0)) {
        release(index, emitter);
        emitter.lead -= emitter.pitch;
        emitter.emitted += R(1.0);
    }
    openings.emitters.at[index] = emitter;
}
