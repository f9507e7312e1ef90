#include "app/batch/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "app/batch/convergence_table.hpp"
#include "sim/api/users_files.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/run_files.hpp"
#include "sim/io/run_folder.hpp"

namespace spume::batch {

namespace {

namespace fs = std::filesystem;

// Of a file in logs/, such as case_0012.json. `most_cases` for any other.
std::size_t case_of_log(std::string_view name) {
    const std::string_view digits = name.substr(name.find('_') + 1);
    std::size_t index = most_cases;
    std::from_chars(digits.data(), digits.data() + digits.size(), index);
    const bool is_log = name == case_name(index) + ".log" || name == case_name(index) + ".json";
    return is_log ? std::min(index, most_cases) : most_cases;
}

fs::path logs_of(const Plan& plan) {
    return plan.file_of(plan.cases.front(), "").parent_path();
}

// Those of an earlier and larger batch. A folder that merely has such a name is the user's.
std::vector<Case> stale_cases(const Plan& plan) {
    std::vector<Case> stale;
    for (const fs::path& file : files_named(logs_of(plan), [&](std::string_view name) {
             const std::size_t index = case_of_log(name);
             return index >= plan.cases.size() && index < most_cases;
         })) {
        if (file.extension() == ".json" && is_outcome(file)) stale.push_back({file.stem().string()});
    }
    return stale;
}

void check_inputs_outlast(const Plan& plan, std::vector<fs::path> replaced, bool overwrite) {
    std::set<fs::path> inputs;
    for (const Case& one : plan.cases)
        std::ranges::copy(inputs_of_scene(one.scene, one.settings), std::inserter(inputs, inputs.end()));
    // A run's files lie at most two levels deep, so only these folders need to be listed.
    std::set<fs::path> homes;
    for (const fs::path& input : inputs) {
        const fs::path home = destination_of(input).parent_path();
        homes.insert({home, home.parent_path()});
    }
    if (!homes.contains(destination_of(logs_of(plan))))
        std::erase_if(replaced, [&](const fs::path& file) { return file.parent_path() == logs_of(plan); });
    const auto add_runs = [&](const std::vector<Case>& cases) {
        for (const Case& one : cases) {
            if (homes.contains(destination_of(plan.folder / one.name)))
                std::ranges::copy(files_of_run(plan.folder / one.name), std::back_inserter(replaced));
        }
    };
    if (overwrite) {
        add_runs(plan.cases);
        add_runs(stale_cases(plan));
    }
    check_inputs_are_spared(std::vector(inputs.begin(), inputs.end()), replaced, "--out");
}

void remove_case(const Plan& plan, const Case& one) {
    FileLock log(plan.file_of(one, ".log"));
    if (!log.try_lock()) {
        throw Error(
            ExitCode::bad_input,
            fmt::format("another batch is running {} in {}; wait for it, or choose another folder with --out",
                        one.name, plan.folder.string()));
    }
    const fs::path folder = plan.folder / one.name;
    if (has_held_a_run(folder)) {
        const RunFolder emptied(folder, true);
        remove_files({folder / run_files::lock});
    }
    // This fails, as it should, if the user keeps something there.
    if (std::error_code kept; fs::is_directory(fs::symlink_status(folder, kept))) fs::remove(folder, kept);
    // The outcome goes last, so that a removal that is cut short is taken up again.
    remove_files({plan.file_of(one, ".log"), plan.file_of(one, ".json.partial"), plan.file_of(one, ".json")});
}

}  // namespace

void open_folder(const Plan& plan, bool overwrite) {
    check_is_folder(plan.folder);
    // Listed before the mark is looked for, since another rank makes the mark and then these.
    std::vector<fs::path> taken = files_named(plan.folder, [&](std::string_view name) {
        return name == table_name || name == run_files::report ||
               (name == convergence_name && plan.varies_spacing_alone());
    });
    const auto is_own_log = [&](std::string_view name) { return case_of_log(name) < plan.cases.size(); };
    std::ranges::copy(files_named(logs_of(plan), is_own_log), std::back_inserter(taken));
    if (!fs::exists(plan.folder / lock_name)) check_is_unused(plan.folder, taken);
    if (const fs::path table = plan.folder / convergence_name;
        plan.varies_spacing_alone() && fs::exists(table) && !is_convergence_table(table))
        check_is_unused(plan.folder, {table});
    check_inputs_outlast(plan, taken, overwrite);
    create_folder(logs_of(plan));
    const FileLock mark(plan.folder / lock_name);
}

void clear_folder(const Plan& plan, const std::deque<std::size_t>& own) {
    FileLock lock(plan.folder / lock_name);
    lock.wait();
    for (const Case& one : stale_cases(plan)) remove_case(plan, one);
    if (is_convergence_table(plan.folder / convergence_name)) remove_files({plan.folder / convergence_name});
    for (const std::size_t index : own) remove_case(plan, plan.cases[index]);
}

}  // namespace spume::batch
