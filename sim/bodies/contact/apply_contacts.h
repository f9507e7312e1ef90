// Gives a floating body the last round's impulses: those of its own contacts, and those of others with it.

PASS(apply_contacts)
ITEMS(floating_bodies(sizes))

#include "sim/bodies/contact/slots.h"
#include "sim/bodies/response.h"

struct Pushes {
    real3 impulse;
    real3 moment;
    real parts;
    real load;
};

FN void add_contacts(INOUT(Pushes) pushes, uint owner, uint number) {
    bool is_own = sizes.first_floating_body + owner + 1U == number;
    pushes.parts += real(used_slots(owner) != 0U);
    NO_UNROLL
    for (uint slots = used_slots(owner); slots != 0U; slots &= slots - 1U) {
        Contact contact = bodies.contacts.at[first_contact(owner, slots)];
        if (!is_own && uint(contact.other) != number) continue;
        pushes.impulse += is_own ? contact.change : -contact.change;
        pushes.moment +=
            is_own ? cross(contact.arm, contact.change) : cross(contact.change, contact.other_arm);
        pushes.load += contact.impulse;
    }
}

FN void run(uint floating) {
    if (!is_stepping()) return;
    uint number = sizes.first_floating_body + floating + 1U;
    Pushes pushes;
    pushes.impulse = real3(R(0.0));
    pushes.moment = real3(R(0.0));
    pushes.parts = R(0.0);
    pushes.load = R(0.0);
    add_contacts(pushes, floating, number);
    uint words = floating_words(sizes);
    NO_UNROLL
    for (uint word = 0U; word < words; ++word) {
        NO_UNROLL
        for (uint bits = bodies.touched_by.at[floating * words + word]; bits != 0U; bits &= bits - 1U)
            add_contacts(pushes, 32U * word + uint(lowest_bit(bits)), number);
    }
    if (pushes.parts == R(0.0)) return;
    push(number, pushes.impulse, pushes.moment);
    bodies.states.at[number - 1U].parts = pushes.parts;
    if (pushes.load > R(0.0)) bodies.states.at[number - 1U].is_struck = R(1.0);
}
