// Before the sort: each emitter lets out a particle if there is room for one, or a pump's takes one in.
#include "sim/sph/materials/mixture.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/walls/impenetrable.h"

PASS(emit)
ITEMS(sizes.emitters)
READS(wall_x wall_y wall_z)
NEARBY(state velocity immersion properties heat)
WRITES(wall_place wall_slide state velocity position_remainder id compression_lead compression_gain immersion
           last_curvature inner_kick properties heat part wall_potential peak_potential)

#include "sim/sph/walls/solids.h"

#include "sim/sph/openings/piston.h"
#include "sim/sph/openings/reservoir.h"
#include "sim/sph/openings/surroundings.h"

FN void release(uint index, INOUT(Emitter) emitter, State state, real3 velocity, real immersion) {
    uint particle = sizes.places - sizes.emitters + index;
    MaterialLaw law = tables.material_laws.at[uint(emitter.material)];
    fields.state.at[particle] = state;
    fields.velocity.at[particle] = real4(velocity, R(0.0));
    fields.position_remainder.at[particle] = real4(R(0.0));
    fields.id.at[particle] = sizes.first_emitter_id + uint(emitter.emitted) * sizes.emitters + index;
    fields.compression_lead.at[particle] = R(0.0);
    fields.immersion.at[particle] = immersion;
    fields.properties.at[particle] = Properties(law.density, R(0.0), emitter.material, R(0.0));
    if (has(feature_thermal))
        fields.heat.at[particle] = Heat(emitter.temperature, law.conductivity, R(0.0), R(0.0));
    if (has(feature_surface_tension)) {
        fields.last_curvature.at[particle] = R(0.0);
        fields.inner_kick.at[particle] = real4(R(0.0));
    }
    if (has(feature_rough_walls))
        fields.wall_potential.at[particle] = fields.peak_potential.at[particle] = R(0.0);
    if (has(feature_parts)) fields.part.at[particle] = 0U;
    if (has(feature_held_compression)) fields.compression_gain.at[particle] = R(0.0);
    atomic_add(control.tally.at[0].entered, 1U);
    emitter.is_fresh = R(1.0);
    emitter.emitted += R(1.0);
}

// The body that carries an inlet gives a particle its speed, or stops one that is drawn in.
FN void recoil(Emitter emitter, Mouth mouth, real3 change) {
    if (emitter.carrier == R(0.0)) return;
    add_impulse(all_solids(true), impulse_sink(tables.material_laws.at[uint(emitter.material)].density),
                uint(emitter.carrier) - 1U, mouth.centre - mouth.frame.centre, change);
}

FN void pour(uint index, INOUT(Emitter) emitter, Mouth mouth) {
    if (emitter.lead < release_lead * constants.spacing) return;
    real3 position = mouth.centre + emitter.lead * mouth.direction;
    Surroundings fluid = surroundings_of(emitter, mouth, position);
    real3 jet = turned(mouth.frame.orientation, real3(emitter.velocity));
    release(index, emitter, State(position, fluid.compression), mouth.velocity + jet, fluid.immersion);
    recoil(emitter, mouth, jet);
    emitter.lead -= emitter.pitch;
}

FN void pump(INOUT(Emitter) emitter, Mouth mouth) {
    if (emitter.lead + emitter.pitch > intake_lead * constants.spacing) return;
    Surroundings fluid = surroundings_of(emitter, mouth, mouth.centre);
    if (fluid.rearmost_lead > constants.spacing) return;
    fields.id.at[fluid.rearmost] = drawn_off;
    recoil(emitter, mouth, mouth.velocity - real3(fields.velocity.at[fluid.rearmost]));
    emitter.lead += emitter.pitch;
}

// A new particle is like the one that it follows. With none to follow, it comes as through an orifice
// (Torricelli), but only from over a spacing below the level, or the surface's own roughness would draw some.
// There it also takes the place of any air.
FN void flow_in(uint index, INOUT(Emitter) emitter, Mouth mouth) {
    uint outlet = uint(emitter.outlet);
    real layer = constants.spacing * length(real3(constants.hydrostatic_slope));
    real weight = weight_behind(outlet, mouth.centre);
    bool is_under = weight >= R(0.4) * layer;
    if (!is_under && constants.atmosphere.w == R(0.0)) return;
    Surroundings fluid = surroundings_of(emitter, mouth, mouth.centre + constants.spacing * mouth.direction);
    bool is_dry = fluid.room > R(1.0e29);
    bool follows_air = !is_dry && is_air(fields.properties.at[fluid.blocker].density);
    if (!is_under && !follows_air) return;
    if (follows_air && weight > layer) {
        if (fluid.rearmost_lead > R(0.6) * constants.spacing ||
            !is_air(fields.properties.at[fluid.rearmost].density))
            return;
        fields.id.at[fluid.rearmost] = drawn_off;
        fluid.room = max(fluid.rearmost_lead, inflow_lead * constants.spacing);
        is_dry = true;
    }
    if (fluid.room < inflow_lead * constants.spacing) return;
    if (!is_dry) emitter.material = fields.properties.at[fluid.blocker].material;
    if (!is_dry && has(feature_thermal)) emitter.temperature = fields.heat.at[fluid.blocker].temperature;
    real density = tables.material_laws.at[uint(emitter.material)].density;
    real head = weight + (follows_air ? R(0.0) : pressure_behind(outlet) / density);
    if (is_dry && head <= layer) return;
    // The reservoir is still, so nothing comes in sideways.
    real speed = is_dry ? constants.sound_speed * sqrt(R(2.0) * head)
                        : dot(fluid.velocity - mouth.velocity, mouth.direction);
    real3 velocity = mouth.velocity + speed * mouth.direction;
    real3 position = mouth.centre + min(fluid.room, is_dry && !follows_air ? inflow_lead * constants.spacing
                                                                           : constants.spacing) *
                                        mouth.direction;
    release(index, emitter, State(position, ambient_at(outlet, position, velocity, density).compression),
            velocity, fluid.immersion);
}

FN void run(uint index) {
    if (!is_rebuilding()) return;
    Emitter emitter = openings.emitters.at[index];
    emitter.is_fresh = R(0.0);
    // A rebuild meets a piston where it is drawn, behind all that it has let out.
    if (index < sizes.pistons && emitter.carrier != R(0.0)) put_piston(index, emitter, R(0.0));
    Tally tally = control.tally.at[0];
    Mouth mouth = mouth_of(emitter);
    if (!is_own(mouth.centre)) {
        emitter.lead = emitter.emitted = R(0.0);  // so that the sum over the ranks is the owner's
    } else if (tally.particles + sizes.emitters <= sizes.places && tally.relisting == 0U) {
        bool is_forward = dot(emitter.velocity, emitter.direction) >= R(-1.0e-4) * length(emitter.velocity);
        if (index >= sizes.pistons) {
            if (tally.is_sorted != 0U) flow_in(index, emitter, mouth);
        } else if (is_forward) {
            pour(index, emitter, mouth);
        } else if (tally.is_sorted != 0U) {
            pump(emitter, mouth);
        }
    }
    openings.emitters.at[index].lead = emitter.lead;
    openings.emitters.at[index].emitted = emitter.emitted;
    openings.emitters.at[index].is_fresh = emitter.is_fresh;
}
