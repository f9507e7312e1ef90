#include "app/batch/share.hpp"

#include <array>
#include <charconv>
#include <cstdlib>

#include "sim/scene/message.hpp"

namespace spume::batch {

namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::size_t number(const char* name, std::size_t otherwise) {
    const std::string text = variable(name);
    std::size_t value = otherwise;
    if (std::from_chars(text.data(), text.data() + text.size(), value).ptr != text.data() + text.size())
        scene_file::refuse(name, "it is not a whole number; unset it");
    return value;
}

struct Launcher {
    const char* ranks;
    const char* rank;
    const char* local_rank;
};

// mpirun starts its ranks by way of srun, so it comes first. SLURM_NTASKS would be set for a job's script
// too.
constexpr std::array<Launcher, 3> launchers{{
    {"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK"},
    {"PMI_SIZE", "PMI_RANK", "MPI_LOCALRANKID"},
    {"SLURM_STEP_NUM_TASKS", "SLURM_PROCID", "SLURM_LOCALID"},
}};

void take_task(Share& share) {
    share.tasks = number("SLURM_ARRAY_TASK_COUNT", 1);
    const std::size_t first = number("SLURM_ARRAY_TASK_MIN", 0);
    const std::size_t step = std::max<std::size_t>(number("SLURM_ARRAY_TASK_STEP", 1), 1);
    const std::size_t last = number("SLURM_ARRAY_TASK_MAX", first + step * (share.tasks - 1));
    share.task = (number("SLURM_ARRAY_TASK_ID", first) - first) / step;
    if (share.task >= share.tasks || last - first != step * (share.tasks - 1))
        scene_file::refuse(
            "the job array",
            "its indices have gaps, so the cases cannot be dealt out; use one range, as in --array=0-7");
}

}  // namespace

Share share_from_environment() {
    Share share;
    take_task(share);
    for (const char* name : {"PMIX_NAMESPACE", "SLURM_JOB_ID", "SLURM_STEP_ID"})
        share.launch += variable(name) + ' ';
    for (const Launcher& launcher : launchers) {
        if (variable(launcher.ranks).empty()) continue;
        share.ranks = number(launcher.ranks, 1);
        share.rank = number(launcher.rank, 0);
        share.local_rank = number(launcher.local_rank, number("SLURM_LOCALID", 0));
        if (share.rank >= share.ranks)
            scene_file::refuse(launcher.rank, "it is not below the number of ranks; unset it");
        break;
    }
    return share;
}

}  // namespace spume::batch
