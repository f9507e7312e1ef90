#include "sim/api/run_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "sim/api/run.hpp"
#include "sim/api/same_scene.hpp"
#include "sim/api/set_up.hpp"
#include "sim/api/users_files.hpp"
#include "sim/api/version.hpp"
#include "sim/core/error.hpp"
#include "sim/core/units.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/text_file.hpp"
#include "sim/io/checkpoint_files.hpp"
#include "sim/io/matrix_market.hpp"
#include "sim/scene_file/load.hpp"
#include "sim/scene_file/save.hpp"
#include "sim/scene_file/warnings.hpp"

namespace spume {

namespace {

namespace fs = std::filesystem;

// A run writes a scene.yaml of its own. It may replace an earlier run's, but never the user's.
void check_scene_is_safe(const fs::path& scene, const fs::path& folder) {
    std::error_code absent;
    if (fs::equivalent(scene, folder / run_files::scene, absent) &&
        !fs::exists(folder / run_files::summary, absent)) {
        throw Error(ExitCode::bad_input,
                    fmt::format("the run would replace its own scene, {}; choose another folder with --out",
                                scene.string()));
    }
}

bool holds(const fs::path& folder, std::string_view name) {
    std::error_code absent;
    return fs::exists(folder / name, absent);
}

// Refuses a run that would overwrite one of its inputs. Two cases are harmless: an input's copy in the folder
// that has the same bytes, and a rerun of the folder's own scene.yaml, which is written again with its
// inputs.
void check_inputs_are_safe(const SceneOptions& options, const SceneWithInputs& saved, const fs::path& folder,
                           std::vector<fs::path> replaced) {
    std::vector<fs::path> in_the_way;
    for (const InputFile& input : saved.inputs) {
        if (!holds(folder, input.path)) continue;
        const fs::path copy = folder / input.path;
        if (read_file(copy) == *input.bytes) {
            std::erase(replaced, copy);
        } else if (std::ranges::count(replaced, copy) == 0) {
            in_the_way.push_back(copy);
        }
    }
    check_is_unused(folder, in_the_way);
    if (are_one_file(options.file, folder / run_files::scene)) {
        std::erase_if(replaced, [&](const fs::path& file) {
            return file == folder / run_files::scene || file.parent_path() == folder / run_files::inputs;
        });
    }
    check_inputs_are_spared(inputs_of_scene(options.file, options.settings()), replaced, "--out");
}

// A measured series or a view may be added to a finished run, whose report is then out of date.
bool has_report_of(const Scene& scene, const fs::path& folder) try {
    if (!holds(folder, run_files::report) || !holds(folder, run_files::scene)) return false;
    // Read anew, since another version may have laid it out otherwise.
    Scene reported = load_scene(folder / run_files::scene);
    reported.compute = scene.compute;
    return with_inputs_beside(reported).yaml == with_inputs_beside(scene).yaml;
} catch (const Error&) {
    return false;
}

void check_ranks_agree(const RunOptions& options, const Scene& scene, const fs::path& folder) {
    const Ranks& ranks = options.ranks;
    if (!ranks.are_many()) return;
    if (options.matrix) throw Error(ExitCode::bad_input, "--matrix: no rank has the whole of it; run on one");
    const SceneWithInputs saved = with_inputs_beside(scene);
    std::uint32_t sum =
        checksum(fmt::format("{} {} {}", saved.yaml, fs::absolute(folder).string(), options.resume));
    for (const InputFile& input : saved.inputs) sum = checksum(*input.bytes, sum);
    if (!ranks.any(ranks.max_of(sum) != sum)) return;
    throw Error(ExitCode::bad_input,
                "the ranks were given different scenes or folders, and ranks share one run; for a run on "
                "each, add --alone or use `spume batch`");
}

// Once the first rank has made it. A network's file system may take a moment to show it.
void check_folder_is_shared(const fs::path& folder, const Ranks& ranks) {
    ranks.wait_for_all();
    for (const Stopwatch stopwatch; !holds(folder, run_files::scene);
         std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
        if (stopwatch.seconds() < 10) continue;
        throw Error(ExitCode::bad_input,
                    fmt::format("{} does not see {}; give --out a folder that all hosts share", host_name(),
                                folder.string()));
    }
    ranks.wait_for_all();
}

// What --resume finds in a folder.
struct Resumption {
    Scene scene;
    std::optional<Archive> checkpoint{};  // without one, the run starts again
    bool is_complete = false;
    Rebasing rebasing{};
};

Resumption resumption_of(const Scene& asked, const SceneOptions& options, const fs::path& folder,
                         Observer& observer, const Ranks& ranks) {
    const auto load = [&](const std::vector<std::string>& more) { return options.with(more).load(); };
    const bool has_finished =
        holds(folder, run_files::summary) && holds(folder, run_files::probes) &&
        text_in(read_file(folder / run_files::summary), "status") == name_of(RunStatus::finished);
    std::vector<std::string> warnings;
    std::optional<Archive> checkpoint = read_checkpoint(folder, warnings, ranks);
    observer.warn(warnings);
    if (checkpoint) {
        auto [scene, rebasing] = scene_to_resume(asked, load, *checkpoint, folder);
        const auto time = checkpoint->get<double>("time");
        if (const auto least_end = checkpoint->get<double>("least_end"); scene.time.end < least_end) {
            throw Error(
                ExitCode::bad_input,
                fmt::format(
                    "time.end is {} s, and the run in {} has come to {:.6g} s already; give at least {}",
                    scene.time.end, folder.string(), time, least_end));
        }
        const bool is_complete = has_finished && scene.time.end == time && has_report_of(scene, folder);
        return {std::move(scene), std::move(checkpoint), is_complete, rebasing};
    }
    if (!holds(folder, run_files::scene)) return {asked};
    Scene earlier = load_scene(folder / run_files::scene);
    earlier.derived = asked.derived;
    Archive described;
    save_scene(earlier, described);
    const Scene scene = scene_to_resume(asked, load, described, folder).scene;
    if (has_finished && scene.time.end != earlier.time.end) {
        throw Error(
            ExitCode::bad_input,
            fmt::format("the run in {} has no checkpoint to go on from; start afresh with --overwrite",
                        folder.string()));
    }
    return {has_finished ? scene : asked, std::nullopt, has_finished};
}

}  // namespace

RunResult run_scene(const RunOptions& options, Observer& observer, const RunGraphics& graphics) {
    const Stopwatch setup;
    Resumption start{options.scene.load()};
    const Scene& scene = start.scene;
    if (options.matrix && !scene.is_implicit())
        throw Error(ExitCode::bad_input,
                    "--matrix: the explicit scheme has none; add --set solver.pressure=implicit");
    const fs::path path = options.out.empty() ? fs::path("out") / scene.name : fs::path(options.out);
    const Ranks& ranks = options.ranks;
    check_ranks_agree(options, scene, path);
    check_scene_is_safe(options.scene.file, path);
    std::vector<std::string> spectra(scene.spectra.size());
    std::ranges::transform(scene.spectra, spectra.begin(), &Spectrum::name);

    std::optional<RunFolder> folder;
    if (ranks.is_first() && options.resume && has_held_a_run(path)) folder.emplace(path);
    if (ranks.any(folder.has_value())) start = resumption_of(scene, options.scene, path, observer, ranks);
    if (start.is_complete) return {path, scene.time.end};
    SceneOptions source = options.scene;
    if (options.matrix && scene.compute.sparse_product == ProductKind::matrix_free) {
        start.scene.compute.sparse_product = ProductKind::own;
        source.changes.emplace_back("compute.sparse_product=own");
    }
    observer.warn(scene_warnings(scene));
    if (!folder && ranks.is_first()) check_run_folder(path, options.overwrite, spectra);
    const SceneWithInputs saved = with_inputs_beside(scene);
    if (ranks.is_first()) check_inputs_are_safe(options.scene, saved, path, files_of_run(path, spectra));

    SetUp set_up(source, scene, observer, ranks);
    Simulation& simulation = set_up.simulation;
    const DeviceInfo& device = set_up.chosen.backend->info();
    Summary summary{.version = version(),
                    .backend = std::string(name_of(device.backend)),
                    .device = device.name,
                    .precision = std::string(name_of(device.precision)),
                    .particles = {simulation.particles(), simulation.wall_elements()},
                    .ranks = ranks.count()};
    if (start.checkpoint) {
        simulation.restore(*start.checkpoint, start.rebasing);
        observer.warn(warnings_of_migration(*start.checkpoint, simulation));
    }
    const std::uint64_t first_step = simulation.steps();
    observer.note(fmt::format("{} fluid particles and {} wall elements, {}to t = {} s",
                              format_count(simulation.particles()), format_count(simulation.wall_elements()),
                              start.checkpoint ? fmt::format("from t = {:.6g} s ", simulation.time()) : "",
                              scene.time.end));

    // Only now that the run is sure to start is an earlier one removed.
    if (folder) {
        start.checkpoint ? remove_files({path / run_files::report}) : folder->remove_run(spectra);
    } else if (ranks.is_first()) {
        folder.emplace(path, options.overwrite, spectra);
    }
    if (folder) folder->write_scene(saved.yaml, saved.inputs);
    check_folder_is_shared(path, ranks);
    observer.on_start();
    summary.setup_seconds = setup.seconds();
    summary = Run(simulation, path, observer, graphics, summary, std::move(start.checkpoint)).execute();
    if (options.matrix && simulation.steps() > first_step)
        write_system(simulation.last_linear_system(), path);
    return {path, scene.time.end, summary};
}

}  // namespace spume
