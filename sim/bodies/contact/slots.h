// Include after PASS, since these use its arguments.

// A bit for each of a floating body's slots that holds a contact.
FN uint used_slots(uint floating) {
    return bodies.contact_keys.at[floating * contact_stride + contact_slots];
}

FN bool bounces(uint floating) {
    return bodies.contact_keys.at[floating * contact_stride + contact_slots + 1U] != 0U;
}

// Those that could bounce, but are neither struck nor pressed.
FN uint idle_slots(uint floating) {
    return bodies.contact_keys.at[floating * contact_stride + contact_slots + 2U];
}

// The contact of the lowest of those bits.
FN uint first_contact(uint floating, uint slots) {
    return floating * contact_slots + uint(lowest_bit(slots));
}
