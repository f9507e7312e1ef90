#include "app/launcher.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "sim/core/message.hpp"
#include "sim/core/platform/cgroups.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/core/platform/processes.hpp"

namespace spume {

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
    const char* local_ranks = "";
};

// mpirun starts its ranks by way of srun, so it comes first. SLURM_NTASKS would be set for a job's script
// too.
constexpr std::array<Launcher, 3> launchers{{
    {"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_LOCAL_RANK",
     "OMPI_COMM_WORLD_LOCAL_SIZE"},
    {"PMI_SIZE", "PMI_RANK", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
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

// A shell from `srun --pty` has the variables of its step, and hands them on to what is typed there and to
// the script of a job that is submitted there. No other rank runs such a command.
bool has_inherited_step() {
    if (variable("SLURM_PTY_PORT").empty() || number("SLURM_PROCID", 0) != 0) return false;
    const Process self = this_process();
    const std::optional<Process> task = process_with(static_cast<int>(number("SLURM_TASK_PID", 0)));
    // A container may hide the task. Of a rank, the standard error is no terminal.
    if (!task) return variable("SLURM_TASK_PID").empty() || stderr_is_terminal();
    // The daemon above a job's script calls itself "slurmstepd: [JOB.batch]".
    const std::string daemon = process_with(task->parent).value_or(Process{}).title;
    const bool is_job_script = daemon.find(".batch]") != std::string::npos;
    return is_job_script || (task->reads_terminal && task->group != self.group);
}

// srun can set PMI's variables too, but only MPICH's own launcher sets the local rank.
bool is_set_by_srun(const Launcher& launcher) {
    return std::string_view(launcher.ranks).starts_with("SLURM") ||
           (std::string_view(launcher.ranks) == "PMI_SIZE" && variable(launcher.local_rank).empty());
}

// From a list such as 4(x2),3, which has an entry for each node.
std::size_t slurm_tasks_on_this_node() {
    std::istringstream list(variable("SLURM_STEP_TASKS_PER_NODE"));
    std::size_t node = number("SLURM_NODEID", 0);
    for (std::string entry; std::getline(list, entry, ',');) {
        std::size_t tasks = 1;
        std::size_t nodes = 1;
        char mark = 0;
        std::istringstream(entry) >> tasks >> mark >> mark >> nodes;
        if (node < nodes) return tasks;
        node -= nodes;
    }
    return 1;
}

// Scripts may stand between the launcher and this process.
Process process_of(const Launcher& launcher, const Process& self) {
    std::optional<Process> ancestor = process_with(self.parent);
    while (ancestor && ancestor->has_variable(launcher.rank)) ancestor = process_with(ancestor->parent);
    return ancestor.value_or(self);
}

// The cores that the launcher had for its ranks on this machine.
int cores_of_launch(const Launcher& launcher, const Process& self) {
    if (is_set_by_srun(launcher)) return static_cast<int>(number("SLURM_CPUS_ON_NODE", self.cores));
    return process_of(launcher, self).cores;
}

// A launcher binds each rank to a core, a socket or nothing, and fills these places in turn.
void take_cores(Share& share, const Launcher& launcher) {
    const Process self = this_process();
    const auto local_ranks = static_cast<int>(
        std::max(is_set_by_srun(launcher) ? slurm_tasks_on_this_node() : number(launcher.local_ranks, 1),
                 share.local_rank + 1));
    const int all = std::max(cores_of_launch(launcher, self), 1);
    const int places = std::max(all / self.cores, 1);
    const int place = static_cast<int>(share.local_rank) % places;
    const int ranks_in_place = (local_ranks - place + places - 1) / places;
    const int quota = cgroup_limits().cores / local_ranks;
    share.cores = std::max(std::min(std::min(self.cores, all) / ranks_in_place, quota), 1);
    // A core has up to two hardware threads. Open MPI sets the policy only if the user chose it.
    share.cores_if_unbound = std::min(all / local_ranks, quota);
    share.is_held_to_a_core = self.cores <= 2 && share.cores_if_unbound > self.cores &&
                              !variable("OMPI_MCA_orte_bound_at_launch").empty() &&
                              variable("OMPI_MCA_hwloc_base_binding_policy").empty();
}

}  // namespace

void unbind(Share& share) {
    if (!std::exchange(share.is_held_to_a_core, false)) return;
    take_cores_of(process_of(launchers.front(), this_process()));
    share.cores = share.cores_if_unbound;
}

Share share_from_environment() {
    Share share = launched_share();
    take_task(share);
    return share;
}

Share launched_share() {
    Share share{.cores = usable_cores()};
    for (const char* name : {"PMIX_NAMESPACE", "SLURM_JOB_ID", "SLURM_STEP_ID"})
        share.launch += variable(name) + ' ';
    for (const Launcher& launcher : launchers) {
        if (variable(launcher.ranks).empty() || (is_set_by_srun(launcher) && has_inherited_step())) continue;
        share.ranks_variable = launcher.ranks;
        share.ranks = number(launcher.ranks, 1);
        share.rank = number(launcher.rank, 0);
        share.local_rank = number(launcher.local_rank, number("SLURM_LOCALID", 0));
        if (share.rank >= share.ranks)
            scene_file::refuse(launcher.rank, "it is not below the number of ranks; unset it");
        take_cores(share, launcher);
        break;
    }
    return share;
}

}  // namespace spume
