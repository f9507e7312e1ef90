// Gives floating bodies the impulses that keep them out of other solids, one contact after another, with no
// bounce and with Coulomb's friction.
#include "sim/particles/arguments.h"

BEGIN_PASS(resolve_contacts)

// These take 1 + a body's index, or 0 for a solid that is none.
FN bool floats(uint number) {
    return number > sizes.first_floating_body;
}

FN real3 velocity_of(uint number, real3 arm) {
    if (number == 0U) return real3(R(0.0));
    return real3(fields.bodies.at[number - 1U].velocity) +
           cross(real3(fields.bodies.at[number - 1U].spin), arm);
}

FN real3 free_inverse_mass(uint body) {
    return w_of(fields.body_plans.at[body].drawn_centre) * real3(fields.body_plans.at[body].free_axes);
}

// The speed that a unit of impulse gives the point, both along `direction`.
FN real give_of(uint number, real3 arm, real3 direction) {
    if (!floats(number)) return R(0.0);
    real3 moment = cross(arm, direction);
    return dot(direction, free_inverse_mass(number - 1U) * direction) +
           dot(moment, applied(fields.bodies.at[number - 1U].inverse_inertia, moment));
}

FN void push(uint number, real3 arm, real3 impulse) {
    if (!floats(number)) return;
    uint body = number - 1U;
    real3 moment = cross(arm, impulse);
    fields.bodies.at[body].velocity += real4(free_inverse_mass(body) * impulse, R(0.0));
    fields.bodies.at[body].angular_momentum += real4(moment, R(0.0));
    fields.bodies.at[body].spin += real4(applied(fields.bodies.at[body].inverse_inertia, moment), R(0.0));
}

// The impulse that changes the speed along a direction by this much; none if locked axes forbid it.
FN real impulse_for(uint number, Contact contact, real3 direction, real change) {
    real give = give_of(number, real3(contact.arm), direction) +
                give_of(uint(contact.arm.w), real3(contact.other_arm), direction);
    return give > R(1.0e-3) * w_of(fields.body_plans.at[number - 1U].drawn_centre) ? change / give : R(0.0);
}

FN Contact resolved(uint number, Contact contact) {
    uint other = uint(contact.arm.w);
    real3 normal = real3(contact.normal);
    real3 relative = velocity_of(number, real3(contact.arm)) - velocity_of(other, real3(contact.other_arm));
    real parting = dot(relative, normal);
    real total =
        max(contact.other_arm.w + impulse_for(number, contact, normal, contact.normal.w - parting), R(0.0));

    real3 sliding = relative - parting * normal;
    real3 friction = real3(contact.friction);
    real speed = length(sliding);
    // Half, since the push along the normal also turns the body.
    if (speed > R(1.0e-15))
        friction -= R(0.5) * impulse_for(number, contact, sliding / speed, R(1.0)) * sliding;
    real most = w_of(fields.body_plans.at[number - 1U].free_axes) * total;
    if (length(friction) > most) friction *= most / length(friction);

    real3 impulse = (total - contact.other_arm.w) * normal + friction - real3(contact.friction);
    push(number, real3(contact.arm), impulse);
    push(other, real3(contact.other_arm), -impulse);
    contact.other_arm.w = total;
    contact.friction = real4(friction, R(0.0));
    return contact;
}

FN void run(uint UNUSED(item)) {
    if (!is_stepping(fields.tally)) return;
    const int sweeps = 8;
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        NO_UNROLL
        for (uint body = sizes.first_floating_body; body < sizes.bodies; ++body) {
            if (fields.contact_keys.at[body * contact_stride + contact_slots] == 0U) continue;
            uint first = fields.body_ranges.at[body].first_wall - sizes.first_floating_wall;
            NO_UNROLL
            for (uint slot = 0U; slot < contact_slots; ++slot) {
                uint key = fields.contact_keys.at[body * contact_stride + slot];
                uint place = first + (key & ((1U << contact_index_bits) - 1U));
                if (key != 0U) fields.contacts.at[place] = resolved(body + 1U, fields.contacts.at[place]);
            }
        }
    }
}

END_PASS
