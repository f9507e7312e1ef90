// The fluid before an emitter. Include after PASS and outlets.h. It goes by the cells of the last sort.

#include "sim/particles/neighbours/around.h"

// An emitter as it stands now.
struct Mouth {
    BodyFrame frame;
    real3 centre;
    real3 direction;
    real3 velocity;
};

FN Mouth mouth_of(Emitter emitter) {
    Mouth mouth;
    mouth.frame = frame_of_opening(emitter.carrier);
    real3 arm = turned(mouth.frame.orientation, real3(emitter.mouth) - mouth.frame.drawn_centre);
    mouth.centre = mouth.frame.centre + arm;
    mouth.direction = turned(mouth.frame.orientation, real3(emitter.direction));
    mouth.velocity = velocity_at(mouth.frame, arm);
    return mouth;
}

struct Surroundings {
    // Shepard filters. The compression is continued hydrostatically.
    real3 velocity;
    real compression;
    real immersion;
    real weight;
    real room;  // how far past the mouth a new particle would touch the others
    real rearmost_lead;
    uint rearmost;  // of the particles in line with the emitter, if its lead is within reach
    uint blocker;   // the particle that sets the room
};

// One that is over half a spacing to the side lets a new particle slip further in.
FN real room_before(real lead, real aside) {
    real miss = max(aside / constants.spacing - R(0.5), R(0.0)) / R(0.35);
    return miss < R(1.0) ? lead - constants.spacing * sqrt(R(1.0) - miss * miss) : R(1.0e30);
}

FN void take_in(INOUT(Surroundings) fluid, Emitter emitter, Mouth mouth, real3 point, uint particle) {
    State state = fields.state.at[particle];
    real3 way = point - state.position;
    real weight = wendland_shape(length(way) * constants.inverse_support);
    if (weight == R(0.0)) return;
    real density = tables.material_laws.at[uint(emitter.material)].density;
    fluid.compression += weight * compression_from_excess(state.compression, density * way,
                                                          real3(constants.hydrostatic_slope));
    fluid.immersion += weight * fields.immersion.at[particle];
    fluid.velocity += weight * real3(fields.velocity.at[particle]);
    fluid.weight += weight;

    real3 offset = turned_back(mouth.frame.orientation, state.position - mouth.centre);
    real lead = dot(offset, real3(emitter.direction));
    if (lead < -constants.spacing) return;
    real room = room_before(lead, length(offset - lead * real3(emitter.direction)));
    if (room < fluid.room) {
        fluid.room = room;
        fluid.blocker = particle;
    }
    real aside = max(abs(dot(offset, real3(emitter.across))), abs(dot(offset, real3(emitter.upward))));
    if (aside > R(1.0) || lead >= fluid.rearmost_lead) return;
    fluid.rearmost_lead = lead;
    fluid.rearmost = particle;
}

FN Surroundings surroundings_of(Emitter emitter, Mouth mouth, real3 point) {
    Surroundings fluid;
    fluid.velocity = real3(R(0.0));
    fluid.compression = fluid.immersion = R(0.0);
    fluid.weight = R(1.0e-20);
    fluid.room = fluid.rearmost_lead = R(1.0e30);
    fluid.rearmost = fluid.blocker = 0U;
    Around cells = around(point);
    for (uint row = 0U; row < rows_of(cells); ++row) {
        Stretch particles = particles_of(cells, row);
        for (uint particle = particles.begin; particle < particles.end; ++particle)
            take_in(fluid, emitter, mouth, point, particle);
    }
    fluid.velocity /= fluid.weight;
    fluid.compression /= fluid.weight;
    fluid.immersion /= fluid.weight;
    return fluid;
}
