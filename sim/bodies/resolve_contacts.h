// Gives floating bodies the impulses that keep them out of other solids, by sequential impulses, with no
// bounce and with Coulomb's friction.

PASS(resolve_contacts)
ITEMS(uint(sizes.first_floating_body < sizes.bodies))

// These take 1 + a body's index, or 0 for a solid that is none.
FN bool floats(uint number) {
    return number > sizes.first_floating_body;
}

FN real3 velocity_of(uint number, real3 arm) {
    if (number == 0U) return real3(R(0.0));
    return real3(bodies.states.at[number - 1U].velocity) +
           cross(real3(bodies.states.at[number - 1U].spin), arm);
}

FN real3 free_inverse_mass(uint body) {
    return bodies.plans.at[body].inverse_mass * real3(bodies.plans.at[body].free_axes);
}

// The speed that a unit of impulse gives the point, both along `direction`.
FN real compliance_at(uint number, real3 arm, real3 direction) {
    if (!floats(number)) return R(0.0);
    real3 moment = cross(arm, direction);
    return dot(direction, free_inverse_mass(number - 1U) * direction) +
           dot(moment, applied(bodies.states.at[number - 1U].inverse_inertia, moment));
}

FN void push(uint number, real3 arm, real3 impulse) {
    if (!floats(number)) return;
    uint body = number - 1U;
    real3 moment = cross(arm, impulse);
    bodies.states.at[body].velocity += real4(free_inverse_mass(body) * impulse, R(0.0));
    bodies.states.at[body].angular_momentum += real4(moment, R(0.0));
    bodies.states.at[body].spin += real4(applied(bodies.states.at[body].inverse_inertia, moment), R(0.0));
}

// The impulse that changes the speed along a direction by this much; none if locked axes forbid it.
FN real impulse_for(uint number, Contact contact, real3 direction, real change) {
    real compliance = compliance_at(number, contact.arm, direction) +
                      compliance_at(uint(contact.other), contact.other_arm, direction);
    return compliance > R(1.0e-3) * bodies.plans.at[number - 1U].inverse_mass ? change / compliance : R(0.0);
}

FN Contact resolved(uint number, Contact contact) {
    uint other = uint(contact.other);
    real3 normal = contact.normal;
    real3 relative = velocity_of(number, contact.arm) - velocity_of(other, contact.other_arm);
    real parting = dot(relative, normal);
    real total =
        max(contact.impulse + impulse_for(number, contact, normal, contact.parting_speed - parting), R(0.0));

    real3 sliding = relative - parting * normal;
    real3 friction = real3(contact.friction);
    real speed = length(sliding);
    // Half, since the push along the normal also turns the body.
    if (speed > R(1.0e-15))
        friction -= R(0.5) * impulse_for(number, contact, sliding / speed, R(1.0)) * sliding;
    real most = bodies.plans.at[number - 1U].friction * total;
    if (length(friction) > most) friction *= most / length(friction);

    real3 impulse = (total - contact.impulse) * normal + friction - real3(contact.friction);
    push(number, contact.arm, impulse);
    push(other, contact.other_arm, -impulse);
    contact.impulse = total;
    contact.friction = real4(friction, R(0.0));
    return contact;
}

FN void run(uint UNUSED(item)) {
    if (!is_stepping()) return;
    const int sweeps = 8;
    NO_UNROLL
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        NO_UNROLL
        for (uint body = sizes.first_floating_body; body < sizes.bodies; ++body) {
            if (bodies.contact_keys.at[body * contact_stride + contact_slots] == 0U) continue;
            uint first = bodies.ranges.at[body].first_wall - sizes.first_floating_wall;
            NO_UNROLL
            for (uint slot = 0U; slot < contact_slots; ++slot) {
                uint key = bodies.contact_keys.at[body * contact_stride + slot];
                uint place = first + (key & ((1U << contact_index_bits) - 1U));
                if (key != 0U) bodies.contacts.at[place] = resolved(body + 1U, bodies.contacts.at[place]);
            }
        }
    }
}
