// Lists, in the order of chance, the particles that other ranks need. A rank's list has its number.
// Before the sort, this rank's own list has those that it no longer needs. After it, a further list for each
// rank has that one's particles in the halo.
#include "sim/ranks/jobs.h"

PASS(address_particles)
ITEMS(sizes.places)
JOB(AddressJob)
READS(state)

#include "sim/particles/neighbours/to_be_sorted.h"

FN void add_to(uint list, uint particle) {
    AddressJob work = job();
    uint pair = atomic_add(work.count.at[0], 1U);
    if (pair >= work.capacity) return;
    work.pairs.at[2U * pair] = list;
    work.pairs.at[2U * pair + 1U] = particle;
}

FN void run(uint particle) {
    if (!is_present(particle)) return;
    real3 position = sorted_position(fields.state.at[particle].position);
    if (distance_to_subdomain(sizes.rank, position) < R(-1.01) * constants.halo_width) return;
    bool is_copy = job().is_sorted != 0U && !is_live(particle);
    NO_UNROLL
    for (uint rank = 0U; rank < sizes.ranks; ++rank) {
        if (is_copy ? is_in_subdomain(rank, position) : is_needed_by(rank, position) != (rank == sizes.rank))
            add_to(uint(is_copy) * sizes.ranks + rank, particle);
    }
}
