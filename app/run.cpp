// spume run: simulates a scene without a window.
#include <fmt/format.h>

#include <csignal>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/set_up.hpp"
#include "app/spectrum/run_spectra.hpp"
#include "app/version.hpp"
#include "sim/io/run_files.hpp"
#include "sim/io/run_folder.hpp"
#include "sim/recorder.hpp"
#include "sim/scene/save.hpp"
#include "sim/scene/warnings.hpp"
#include "sim/sparse/system.hpp"
#include "sim/units.hpp"

namespace spume {

namespace {

volatile std::sig_atomic_t interrupted = 0;

// The first signal stops the run in good order; a second one kills it.
void on_signal(int signal) {
    interrupted = 1;
    std::signal(signal, SIG_DFL);
}

RunStatus status_after(ExitCode code) {
    if (code == ExitCode::interrupted) return RunStatus::interrupted;
    return code == ExitCode::diverged ? RunStatus::diverged : RunStatus::failed;
}

// A run writes a scene.yaml of its own. It may replace an earlier run's, but never the user's.
void check_scene_is_safe(const std::filesystem::path& scene, const std::filesystem::path& folder) {
    std::error_code absent;
    if (std::filesystem::equivalent(scene, folder / run_files::scene, absent) &&
        !std::filesystem::exists(folder / run_files::summary, absent)) {
        throw Error(ExitCode::bad_input,
                    fmt::format("the run would replace its own scene, {}; choose another folder with --out",
                                scene.string()));
    }
}

class Run {
  public:
    Run(Simulation& simulation, RunFolder& folder, Console& console, Summary summary)
        : simulation_(simulation),
          folder_(folder),
          console_(console),
          summary_(std::move(summary)),
          spectra_(simulation, folder.path(), console) {}

    // However the run ends, its folder is left readable and its summary says how.
    Summary execute() {
        write_summary(RunStatus::running);
        try {
            Recorder recorder(simulation_, folder_.path());
            step_through_timetable(recorder);
            recorder.finish();
            warn_of_doubts(recorder);
        } catch (const Error& error) {
            summary_.message = error.what();
            write_last_summary(status_after(error.code()));
            throw;
        } catch (const std::exception& error) {
            summary_.message = error.what();
            write_last_summary(RunStatus::failed);
            throw;
        }
        spectra_.finish();
        write_summary(RunStatus::finished);
        return summary_;
    }

  private:
    void step_through_timetable(Recorder& recorder) {
        Timetable timetable(simulation_.scene());
        while (const std::optional<Stop> stop = timetable.next()) {
            for (bool reached = false; !reached;) {
                if (interrupted != 0) {
                    throw Error(ExitCode::interrupted,
                                fmt::format("interrupted at t = {:.6g} s", simulation_.time()));
                }
                reached = advance_towards(stop->time, recorder);
                if (simulation_.steps() > 0 && console_.progress_is_due()) show_progress();
            }
            recorder.record(*stop);
            spectra_.record(*stop);
            pass_on_warnings();
        }
    }

    bool advance_towards(double time, Recorder& recorder) {
        try {
            return simulation_.advance_towards(time);
        } catch (const Error& error) {
            // A last frame shows what went wrong.
            if (error.code() == ExitCode::diverged) recorder.record({.frame = true});
            throw;
        }
    }

    // Those of the set-up have been given.
    void pass_on_warnings() {
        const std::vector<std::string>& warnings = simulation_.state().warnings();
        while (warnings_given_ < warnings.size()) console_.warn(warnings[warnings_given_++]);
    }

    void show_progress() {
        const double wall = stopwatch_.seconds();
        const double time = simulation_.time();
        const double end = simulation_.scene().time.end;
        const auto particle_steps = static_cast<double>(simulation_.steps() * simulation_.particles());
        const std::optional<SolveEffort> effort = simulation_.effort();
        const std::string work =
            effort ? fmt::format("{:.0f} iterations to {:.1e}", effort->iterations, effort->residual)
                   : fmt::format("{:.3g} M particle-steps/s", particle_steps / wall / 1e6);
        console_.progress(
            fmt::format("{:3.0f}%  t = {:.4g} s  step {}  {:.3g}x real time  {}  {} left  dt set by {}",
                        100 * time / end, time, format_count(simulation_.steps()), time / wall, work,
                        format_duration(wall * (end - time) / time), simulation_.step_limit().cause));
    }

    void warn_of_doubts(const Recorder& recorder) {
        if (simulation_.lost_particles() > 0) {
            console_.warn(
                fmt::format("{} of {} particles left the domain and were dropped; if that was not meant, "
                            "close the container or enlarge `domain`",
                            format_count(simulation_.lost_particles()),
                            format_count(summary_.particles.fluid +
                                         simulation_.throughput().value_or(Throughput{}).entered)));
        }
        const Scene& scene = simulation_.scene();
        for (std::size_t index = 0; const Pose& pose : simulation_.poses()) {
            const Solid& solid = scene.solids[index++];
            const Vec3 centre = scene.image_in_domain(pose.center);
            if (!solid.floating || contains(scene.domain, {centre, centre})) continue;
            console_.warn(
                fmt::format("'{}' left the domain, beyond which a body stops; if that was not meant, "
                            "enlarge `domain`",
                            solid.name));
        }
        if (recorder.max_density_error() > 0.15) {
            console_.warn(
                fmt::format("the density was off by up to {:.0f}%, too much for a liquid; raise "
                            "solver.sound_speed or lower time.cfl",
                            100 * recorder.max_density_error()));
        }
    }

    void write_summary(RunStatus status) {
        summary_.status = status;
        summary_.particles.lost = simulation_.lost_particles();
        summary_.throughput = simulation_.throughput();
        summary_.steps = simulation_.steps();
        summary_.simulated_seconds = simulation_.time();
        summary_.wall_seconds = stopwatch_.seconds();
        summary_.device_bytes = simulation_.state().memory().peak_bytes();
        summary_.spectra = spectra_.summaries();
        folder_.write_summary(summary_);
    }

    // A failure here must not hide the one that ended the run.
    void write_last_summary(RunStatus status) {
        spectra_.finish();
        try {
            write_summary(status);
        } catch (const Error& error) {
            console_.warn(error.what());
        }
    }

    Simulation& simulation_;
    RunFolder& folder_;
    Console& console_;
    Summary summary_;
    spectrum::RunSpectra spectra_;
    std::size_t warnings_given_ = simulation_.state().warnings().size();
    Stopwatch stopwatch_;
};

}  // namespace

void run_command(const RunOptions& options) {
    const Stopwatch setup;
    Console console(options.scene.quiet);
    const Scene scene = options.scene.load();
    console.warn(scene_warnings(scene));
    if (options.matrix && !scene.is_implicit())
        throw Error(ExitCode::bad_input,
                    "--matrix: the explicit scheme has none; add --set solver.pressure=implicit");
    const auto path =
        options.out.empty() ? std::filesystem::path("out") / scene.name : std::filesystem::path(options.out);
    check_scene_is_safe(options.scene.file, path);
    std::vector<std::string> spectra(scene.spectra.size());
    std::ranges::transform(scene.spectra, spectra.begin(), &Spectrum::name);
    check_run_folder(path, options.overwrite, spectra);

    SetUp set_up(options.scene, scene, console);
    Simulation& simulation = set_up.simulation;
    console.note(fmt::format("{} fluid and {} wall particles, to t = {} s",
                             format_count(simulation.particles()), format_count(simulation.wall_particles()),
                             scene.time.end));

    // Only now that the run is sure to start is an earlier one removed.
    RunFolder folder(path, options.overwrite, spectra);
    const SceneWithInputs saved = with_inputs_beside(scene);
    folder.write_scene(saved.yaml, saved.inputs);
    std::signal(SIGINT, on_signal);
    std::signal(SIGTERM, on_signal);

    const DeviceInfo& device = set_up.chosen.backend->info();
    const Summary summary = Run(simulation, folder, console,
                                {.version = version(),
                                 .backend = std::string(name_of(device.backend)),
                                 .device = device.name,
                                 .precision = std::string(name_of(device.precision)),
                                 .particles = {simulation.particles(), simulation.wall_particles()},
                                 .setup_seconds = setup.seconds()})
                                .execute();
    if (options.matrix)
        write_system(download_system(simulation.state(), simulation.submitter().tally().particles), path);
    console.clear_progress();
    fmt::print("Simulated {} s in {} ({} steps). Results are in {}\n", scene.time.end,
               format_duration(summary.wall_seconds), format_count(summary.steps), path.string());
}

}  // namespace spume
