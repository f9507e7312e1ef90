// Notes which items each item swaps with. See requirements.hpp.
void run(uint item) {
    job_address.at[2u * item] = swap_with_next(item);
    job_address.at[2u * item + 1u] = swap_with_next_but_one(item);
}
