// spume batch: runs this process's share of the cases, each as a `spume run` of its own.
#include <fmt/format.h>

#include <deque>
#include <map>
#include <set>
#include <thread>

#include "app/batch/folder.hpp"
#include "app/batch/outcome.hpp"
#include "app/launcher.hpp"
#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/scene_file/load.hpp"

namespace spume {

namespace {

using namespace batch;

// Indices of the usable GPUs, on the backend that a run would choose.
std::vector<int> gpus_for(const ComputeSettings& compute) {
    std::vector<int> gpus;
    for (const BackendKind kind : {BackendKind::cuda, BackendKind::vulkan}) {
        if (!gpus.empty() || (compute.backend != kind && compute.backend != BackendKind::automatic)) continue;
        gpus = usable_gpus(survey_of(kind), compute.precision);
    }
    return gpus;
}

// Of any case that loads. If none does, the command itself is wrong, and this throws.
ComputeSettings first_compute_settings(const Plan& plan, const BatchOptions& options) {
    for (const std::string& file : options.files) read_scene_text(file);
    for (const Case& one : std::span(plan.cases).subspan(1)) {
        try {
            return load_compute_settings(one.scene, one.settings);
        } catch (const Error&) {
            continue;
        }
    }
    return load_compute_settings(plan.cases.front().scene, plan.cases.front().settings);
}

std::string name_of_share(const Share& share) {
    const std::string task = fmt::format("array task {} of {}", share.task, share.tasks);
    std::string rank = fmt::format("rank {} of {}", share.rank, share.ranks);
    if (share.tasks == 1) return rank;
    return share.ranks == 1 ? task : rank + " in " + task;
}

class Batch {
  public:
    Batch(const BatchOptions& options, Console& console) : options_(options), console_(console) {
        const std::size_t gpus = gpus_of(first_compute_settings(plan_, options)).size();
        const bool takes_all_gpus = share_.ranks == 1 && !options.scene.device;
        slots_.resize(options.jobs > 0 ? options.jobs : takes_all_gpus ? std::max<std::size_t>(gpus, 1) : 1);
        for (std::size_t index = 0; index < plan_.cases.size(); ++index) {
            if (share_.has(index)) waiting_.push_back(index);
        }
        open_folder(plan_, options.overwrite);
        // All at once, so that a batch that is cut short has no old results among the new.
        if (options.overwrite) clear_folder(plan_, waiting_);
        if (share_.ranks > 1 || share_.tasks > 1) {
            console_.note(fmt::format("{} takes {} of the {} cases", name_of_share(share_), waiting_.size(),
                                      plan_.cases.size()));
        }
        if (share_.is_held_to_a_core && gpus == 0 && share_.rank == 0)
            console_.warn(
                "mpirun has bound each rank to one core; with --bind-to none, the ranks share all cores");
    }

    void run() {
        catch_interruptions();
        Stopwatch since_overview;
        while (tend_slots()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            if (!has_news_ || since_overview.seconds() < 30) continue;
            write_overview(plan_);
            has_news_ = false;
            since_overview = {};
        }
        if (is_interrupted() && share_.ranks > 1) wait_for_other_ranks();
        conclude(write_overview(plan_));
    }

  private:
    struct Job {
        const Case* one;
        std::unique_ptr<FileLock> lock;
        std::unique_ptr<ChildProcess> process;
    };

    const std::vector<int>& gpus_of(const ComputeSettings& compute) {
        const std::pair key(compute.backend, compute.precision);
        if (!gpus_.contains(key)) gpus_[key] = gpus_for(compute);
        return gpus_[key];
    }

    // Says whether there is more to do.
    bool tend_slots() {
        if (is_interrupted()) waiting_.clear();
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
            Job& job = slots_[slot];
            if (job.process && is_interrupted()) job.process->ask_to_stop();
            if (const auto code = job.process ? job.process->exit_code() : std::nullopt) {
                end(*job.one, outcome_after(plan_, *job.one, *code));
                job = {};
            }
            for (; !job.process && !waiting_.empty(); waiting_.pop_front())
                job = start(plan_.cases[waiting_.front()], slot);
        }
        return std::ranges::any_of(slots_, [](const Job& job) { return job.process != nullptr; });
    }

    Job start(const Case& one, std::size_t slot) {
        auto lock = std::make_unique<FileLock>(plan_.file_of(one, ".log"));
        if (!lock->try_lock()) {
            ++taken_by_others_;
            return {};
        }
        try {
            const std::vector<std::string> command = command_for(one, slot);
            write_outcome(plan_, one, {.status = "running"});
            return {&one, std::move(lock),
                    std::make_unique<ChildProcess>(command, plan_.file_of(one, ".log"))};
        } catch (const Error& error) {
            end(one, {.status = "failed", .message = error.what()});
            return {};
        }
    }

    std::vector<std::string> command_for(const Case& one, std::size_t slot) {
        std::vector<std::string> command{(program_folder() / "spume").string(), "run",
                                         "--out=" + (plan_.folder / one.name).string(), "--resume",
                                         "--alone"};
        for (const std::string& setting : one.settings) command.push_back("--set=" + setting);
        std::optional<int> device = options_.scene.device;
        if (const std::vector<int>& gpus = gpus_of(load_compute_settings(one.scene, one.settings));
            !device && !gpus.empty())
            device = gpus[(share_.local_rank * slots_.size() + slot) % gpus.size()];
        if (device) command.push_back(fmt::format("--device={}", *device));
        const int cores = std::max(share_.cores / static_cast<int>(slots_.size()), 1);
        command.insert(
            command.end(),
            {fmt::format("--threads={}", options_.scene.threads > 0 ? options_.scene.threads : cores), "--",
             one.scene});
        return command;
    }

    void end(const Case& one, Outcome outcome) {
        outcome.launch = share_.launch;
        write_outcome(plan_, one, outcome);
        has_news_ = true;
        const std::string news = fmt::format("{} {}{}{}", one.name, outcome.status,
                                             outcome.message.empty() ? "" : ": ", outcome.message);
        outcome.has_finished() ? console_.note(news) : console_.warn(news);
    }

    // They are writing checkpoints, and a launcher would kill them as soon as this one had ended.
    void wait_for_other_ranks() const {
        for (std::size_t index = 0; index < plan_.cases.size(); ++index) {
            const Case& one = plan_.cases[index];
            if (share_.is_of_launch(index) && read_outcome(plan_, one).status == "running")
                FileLock(plan_.file_of(one, ".log")).wait();
        }
    }

    // The variables of a launcher may have been inherited, and then no other rank will ever come.
    void warn_of_absent_ranks(const std::vector<Outcome>& outcomes) {
        std::set<std::size_t> present{share_.rank};
        for (std::size_t index = 0; index < outcomes.size(); ++index) {
            const bool has_begun =
                outcomes[index].launch == share_.launch || outcomes[index].status == "running";
            if (share_.is_of_launch(index) && has_begun) present.insert(share_.rank_of(index));
        }
        std::size_t left = 0;
        for (std::size_t index = 0; index < outcomes.size(); ++index) {
            const bool is_due =
                share_.is_of_launch(index) && (options_.overwrite || !outcomes[index].has_finished());
            if (is_due && !present.contains(share_.rank_of(index))) ++left;
        }
        if (left == 0) return;
        console_.warn(
            fmt::format("{} of the {} cases are left to ranks that have not started, since {} is {}; if no "
                        "launcher started this command, unset that and run it again",
                        left, outcomes.size(), share_.ranks_variable, share_.ranks));
    }

    void conclude(const std::vector<Outcome>& outcomes) {
        if (is_interrupted())
            throw Error(ExitCode::interrupted,
                        "interrupted; the same command, without --overwrite, goes on from here");
        if (taken_by_others_ > 0) {
            throw Error(ExitCode::bad_input,
                        fmt::format("another batch is running {} of the cases in {}; wait for it, or choose "
                                    "another folder with --out",
                                    taken_by_others_, plan_.folder.string()));
        }
        warn_of_absent_ranks(outcomes);
        std::size_t failed = 0;
        for (std::size_t index = 0; index < outcomes.size(); ++index) {
            if (!share_.is_of_launch(index)) continue;
            // A launcher kills all ranks when one fails, so only the last to end gives the verdict.
            if (outcomes[index].launch != share_.launch) return;
            failed += outcomes[index].has_finished() ? 0 : 1;
        }
        fmt::print("{} of {} cases have finished. Results are in {}\n",
                   std::ranges::count_if(outcomes, &Outcome::has_finished), outcomes.size(),
                   plan_.folder.string());
        if (failed > 0)
            throw Error(ExitCode::failure, fmt::format("{} of the cases failed; batch.csv says why", failed));
    }

    const BatchOptions& options_;
    Console& console_;
    Plan plan_ = plan_of(options_);
    Share share_ = share_from_environment();
    std::map<std::pair<BackendKind, Precision>, std::vector<int>> gpus_;
    std::deque<std::size_t> waiting_;
    std::vector<Job> slots_;
    std::size_t taken_by_others_ = 0;
    bool has_news_ = false;
};

}  // namespace

void batch_command(const BatchOptions& options, Console& console) {
    Batch(options, console).run();
}

}  // namespace spume
