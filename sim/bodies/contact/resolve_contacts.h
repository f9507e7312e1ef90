// One round of the impulses that keep a floating body out of other solids, with Coulomb's friction. Every
// body solves its own contacts at once, by sequential impulses. So that two do not both answer the same
// overlap, each works on one part of a body's mass (Tonge, Benevolenski and Voroshilov 2012).

PASS(resolve_contacts)
ITEMS(floating_bodies(sizes))
PARAMETERS(real sweeps;)

#include "sim/bodies/contact/slots.h"
#include "sim/bodies/response.h"

// What the part of a solid has been given in this round.
struct Given {
    real3 impulse;
    real3 moment;
};

FN real parts_of(uint number) {
    return floats(number) ? bodies.states.at[number - 1U].parts : R(0.0);
}

FN real3 gain_at(uint number, real3 arm, Given given) {
    return parts_of(number) *
           (velocity_from(number, given.impulse) + cross(spin_from(number, given.moment), arm));
}

FN real3 velocity_of(uint number, real3 arm, Given given) {
    if (number == 0U) return real3(R(0.0));
    return real3(bodies.states.at[number - 1U].velocity) +
           cross(real3(bodies.states.at[number - 1U].spin), arm) + gain_at(number, arm, given);
}

FN Given given_at(real3 arm, real3 impulse) {
    Given given;
    given.impulse = impulse;
    given.moment = cross(arm, impulse);
    return given;
}

FN void give(INOUT(Given) given, real3 arm, real3 impulse) {
    given.impulse += impulse;
    given.moment += cross(arm, impulse);
}

FN Given given_to_other(uint floating, real other) {
    Given given = given_at(real3(R(0.0)), real3(R(0.0)));
    NO_UNROLL
    for (uint slots = floats(uint(other)) ? used_slots(floating) : 0U; slots != 0U; slots &= slots - 1U) {
        uint place = first_contact(floating, slots);
        if (bodies.contacts.at[place].other == other)
            give(given, bodies.contacts.at[place].other_arm, -bodies.contacts.at[place].change);
    }
    return given;
}

// The impulse that changes the speed along a direction by 1; none if locked axes forbid it.
FN real mass_along(uint number, Contact contact, real3 direction) {
    real3 gain = gain_at(number, contact.arm, given_at(contact.arm, direction)) +
                 gain_at(uint(contact.other), contact.other_arm, given_at(contact.other_arm, direction));
    real compliance = dot(gain, direction);
    real least =
        R(1.0e-3) * bodies.states.at[number - 1U].mass_share * bodies.plans.at[number - 1U].inverse_mass;
    return compliance > least ? R(1.0) / compliance : R(0.0);
}

FN void resolve(uint floating, uint place, INOUT(Given) given) {
    uint number = sizes.first_floating_body + floating + 1U;
    Contact contact = bodies.contacts.at[place];
    real3 normal = contact.normal;
    real3 relative =
        velocity_of(number, contact.arm, given) -
        velocity_of(uint(contact.other), contact.other_arm, given_to_other(floating, contact.other));
    real lacking = contact.parting_speed - dot(relative, normal);
    if (lacking <= R(0.0) && contact.impulse == R(0.0)) return;
    real total = max(contact.impulse + lacking * mass_along(number, contact, normal), R(0.0));

    real3 sliding = relative + contact.sliding;
    sliding -= dot(sliding, normal) * normal;
    real3 friction = contact.friction;
    real speed = length(sliding);
    // Half, since the push along the normal also turns the body.
    if (speed > R(1.0e-15)) friction -= R(0.5) * mass_along(number, contact, sliding / speed) * sliding;
    real most = contact.grip * total;
    if (length(friction) > most) friction *= most / length(friction);

    real3 impulse = (total - contact.impulse) * normal + friction - contact.friction;
    give(given, contact.arm, impulse);
    bodies.contacts.at[place].impulse = total;
    bodies.contacts.at[place].friction = friction;
    bodies.contacts.at[place].change = contact.change + impulse;
}

// A blow passes through bodies that touch one contact at a time, as in Newton's cradle. So an idle contact of
// a body that is struck waits for a step, and is then struck itself.
FN uint waiting_slots(uint floating) {
    if (bounces(floating)) return idle_slots(floating);
    uint waiting = 0U;
    NO_UNROLL
    for (uint slots = idle_slots(floating); slots != 0U; slots &= slots - 1U) {
        uint other = uint(bodies.contacts.at[first_contact(floating, slots)].other);
        if (floats(other) && bounces(other - 1U - sizes.first_floating_body))
            waiting |= 1U << uint(lowest_bit(slots));
    }
    return waiting;
}

FN void run(uint floating) {
    if (!is_stepping() || used_slots(floating) == 0U) return;
    NO_UNROLL
    for (uint slots = used_slots(floating); slots != 0U; slots &= slots - 1U)
        bodies.contacts.at[first_contact(floating, slots)].change = real3(R(0.0));
    Given given = given_at(real3(R(0.0)), real3(R(0.0)));
    uint acting = used_slots(floating) & ~waiting_slots(floating);
    NO_UNROLL
    for (int sweep = 0; sweep < int(parameters().sweeps); ++sweep) {
        NO_UNROLL
        for (uint slots = acting; slots != 0U; slots &= slots - 1U)
            resolve(floating, first_contact(floating, slots), given);
    }
}
