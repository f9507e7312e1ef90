// Include after PASS, since this uses its arguments.
FN void store_kick(uint particle, real3 position, real volume, real3 velocity) {
    fields.kicked.at[particle] = real4(velocity, R(0.0));
    // Whole, since a Vulkan driver may store a pack a member at a time.
    as_real4s(fields.midpoint).at[particle] = real4(position + R(0.5) * time_step() * velocity, volume);
}
