// How bodies answer an impulse, once they have had their kick. Include after PASS, since these use its
// arguments. They take a solid's number: 1 + its index as a body, or 0.

FN bool floats(uint number) {
    return number > sizes.first_floating_body;
}

FN real3 velocity_from(uint number, real3 impulse) {
    if (!floats(number)) return real3(R(0.0));
    return bodies.states.at[number - 1U].mass_share * bodies.plans.at[number - 1U].inverse_mass *
           real3(bodies.plans.at[number - 1U].free_axes) * impulse;
}

FN real3 spin_from(uint number, real3 moment) {
    if (!floats(number)) return real3(R(0.0));
    return bodies.states.at[number - 1U].inertia_share *
           applied(bodies.states.at[number - 1U].inverse_inertia, moment);
}

FN void push(uint number, real3 impulse, real3 moment) {
    uint body = number - 1U;
    bodies.states.at[body].velocity += real4(velocity_from(number, impulse), R(0.0));
    bodies.states.at[body].angular_momentum += real4(bodies.states.at[body].inertia_share * moment, R(0.0));
    bodies.states.at[body].spin += real4(spin_from(number, moment), R(0.0));
}
