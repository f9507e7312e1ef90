// The variants of the drift include this.

#include "sim/sph/materials/matter.h"

struct Particle {
    lane3 position;
    lane3 velocity;
    lane volume;
    lane standoff;
    Matter matter;
};

FN Particle load(Entries entries) {
    lane4 midpoint = gather(fields.midpoint, entries);
    lane4 kicked = gather(fields.kicked, entries);
    Particle particle;
    particle.position = lane3(midpoint);
    particle.volume = midpoint.w;
    particle.velocity = lane3(kicked);
    particle.standoff = kicked.w;
    particle.matter = load_matter(entries, is_rich());
    return particle;
}

// The viscous acceleration, and the divergence in w.
FN lane4 add_pair(lane4 sum, Particle i, Particle j, Pair pair) {
    lane shape = wendland_cubic(pair.closeness);
    lane3 relative_velocity = i.velocity - j.velocity;
    lane parting = parting_rate(pair, shape, relative_velocity);

    lane artificial = constants.artificial_viscosity * j.volume * drag_of(j.standoff);
    if (is_rich()) artificial *= density_between(i.matter, j.matter);
    lane3 viscosity =
        lane3(sum) + artificial_viscosity_term(pair, parting, artificial, constants.smoothing_length);
    if (has_laminar_viscosity()) {
        lane twice =
            is_rich() ? R(2.0) * viscosity_between(i.matter, j.matter) : lane(constants.laminar_viscosity);
        lane laminar = no_slip_gain(i.standoff, j.standoff, twice * j.volume);
        viscosity += laminar_viscosity_term(shape, relative_velocity, laminar);
    }
    if (is_rich()) parting *= share_between(i.matter, j.matter);
    return lane4(viscosity, sum.w + j.volume * parting);
}

// No weakly compressible flow comes near these limits. Comparing bits also catches NaN.
FN bool has_diverged(real speed, real compression) {
    return float_bits(speed) > float_bits(constants.diverged_speed) ||
           float_bits(compression) > float_bits(R(0.5));
}

FN void finish(uint particle, real4 sum) {
    real step = fields.clock.at[0].step;
    real4 state = fields.position.at[particle];
    real3 kicked = real3(fields.kicked.at[particle]);
    real volume = w_of(fields.midpoint.at[particle]);
    if (is_rich()) volume /= fields.matter.at[particle].x;

    real divergence = constants.gradient_scale * sum.w;
    real rate = compression_rate(state.w, divergence, fields.diffusion.at[particle]);
    real compression = sizes.implicit != 0U ? state.w : state.w + step * rate;
    // With the particle's own volume, the viscous forces of a pair are equal and opposite.
    real3 velocity = kicked + step * volume * constants.gradient_scale * real3(sum);
    real speed = length(velocity);

    fields.velocity.at[particle] = real4(velocity, R(0.0));
    if (has_diverged(speed, compression)) {
        // It stays where it was, so that the host can say where.
        atomic_raise(fields.tally.at[0].unstable, particle + 1U);
        fields.position.at[particle].w = compression;
    } else {
        atomic_raise(fields.tally.at[0].speed_bits, float_bits(speed));
        fields.position.at[particle] =
            real4(moved_by(real3(state), step * kicked, fields.remainder.at[particle]), compression);
    }
}

#include "sim/particles/neighbours/visit_group.h"

FN void run(uint item) {
    visit_group(item, is_stepping(fields.tally), is_periodic());
}
