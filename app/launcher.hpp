#pragma once

#include <cstddef>
#include <string>

namespace spume {

// This process's part of the work under mpirun, srun or a Slurm job array, as their variables tell it.
struct Share {
    // Of the job array, and then of the ranks that were launched together.
    std::size_t task = 0;
    std::size_t tasks = 1;
    std::size_t rank = 0;
    std::size_t ranks = 1;
    std::size_t local_rank = 0;  // on this machine
    std::string launch;          // the same for all ranks, and for no other launch
    std::string ranks_variable;  // which gave their number
    int cores = 1;               // this rank's part of the machine's
    int cores_if_unbound = 1;
    bool is_held_to_a_core = false;  // by mpirun, though the machine has more for each rank

    bool is_of_launch(std::size_t index) const { return index % tasks == task; }
    std::size_t rank_of(std::size_t index) const { return index / tasks % ranks; }
    bool has(std::size_t index) const { return is_of_launch(index) && rank_of(index) == rank; }
};

// Throws Error(ExitCode::bad_input) if the variables make no sense.
Share share_from_environment();
// The same, without the job array.
Share launched_share();

// If it `is_held_to_a_core`: lets this process run on any of mpirun's cores, and gives it its part of them.
void unbind(Share& share);

}  // namespace spume
