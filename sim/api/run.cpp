#include "sim/api/run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "sim/api/same_scene.hpp"
#include "sim/core/error.hpp"
#include "sim/core/units.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/text_file.hpp"
#include "sim/io/checkpoint_files.hpp"
#include "sim/scene_file/warnings.hpp"

namespace spume {

namespace {

RunStatus status_after(ExitCode code) {
    if (code == ExitCode::interrupted) return RunStatus::interrupted;
    return code == ExitCode::diverged ? RunStatus::diverged : RunStatus::failed;
}

}  // namespace

Run::Run(Simulation& simulation, const std::filesystem::path& folder, Observer& observer,
         const RunGraphics& graphics, Summary summary, std::optional<Archive> checkpoint)
    : simulation_(simulation),
      scene_(simulation.scene()),
      folder_(folder),
      observer_(observer),
      graphics_(graphics),
      summary_(std::move(summary)),
      resumed_(std::move(checkpoint)),
      spectra_(simulation, folder, observer, graphics) {
    save_scene(scene_, scene_blocks_);
    if (!resumed_) return;
    earlier_seconds_ = resumed_->get<double>("wall_seconds");
    timetable_.restore(*resumed_, first_time_);
}

Summary Run::execute() {
    write_summary(RunStatus::running);
    ranks_.on_long_wait([this] { warn_if_cut_short(); });
    try {
        open_output();
        step_through_timetable();
        write_checkpoint();
        checkpoint_writer_.finish();
        warn_of_final_state();
        ranks_.on_long_wait({});
    } catch (const Error& error) {
        end_early(status_after(error.code()), error.what());
        throw;
    } catch (const std::exception& error) {
        end_early(RunStatus::failed, error.what());
        throw;
    }
    if (!ranks_.is_first()) return summary_;
    spectra_.finish();
    take_statistics();
    write_summary(RunStatus::finished);
    write_report();
    return summary_;
}

// A launcher that has lost a rank tells the others to stop, and soon kills them. If the wait does end, all
// goes on.
void Run::warn_if_cut_short() {
    if (!observer_.stop_requested() || std::exchange(has_warned_of_stall_, true)) return;
    summary_.message = fmt::format(
        "the run was told to stop, and a rank does not answer; --resume goes on from t = {:.6g} s",
        written_time_);
    observer_.warn(summary_.message);
    write_summary(RunStatus::failed);
}

void Run::open_output() {
    recorder_ = std::make_unique<Recorder>(simulation_, folder_, resumed_ ? &*resumed_ : nullptr);
    if (!resumed_) return;
    std::istringstream warnings(resumed_->text("warnings"));
    for (std::string warning; std::getline(warnings, warning);) {
        if (std::ranges::count(observer_.warnings(), warning) == 0) observer_.warn(warning);
    }
    if (const std::size_t lost = recorder_->lost_frames(); lost > 0)
        observer_.warn(
            fmt::format("{} of the frames before the checkpoint are missing or empty, and stay so", lost));
    if (ranks_.is_first()) spectra_.restore(*resumed_);
    resumed_.reset();
}

void Run::step_through_timetable() {
    // Peeks at a copy, so that a checkpoint written on the way to a stop still has that stop ahead of it.
    while (const std::optional<Stop> stop = Timetable(timetable_).next()) {
        while (!advance_towards(stop->time)) checkpoint_if_due();
        recorder_->record(*stop);
        spectra_.record(*stop);
        timetable_.next();
        lookout_.look_round();
        if (stop->time < scene_.time.end) checkpoint_if_due();
    }
}

bool Run::advance_towards(double time) {
    try {
        const Stopwatch stepping;
        const bool reached =
            simulation_.advance_towards(time, wants_checkpoint() ? Pace{.steps = 1} : Pace{});
        summary_.stepping_seconds += stepping.seconds();
        lookout_.warn_of_first_loss();
        if (simulation_.steps() > first_step_) report_progress();
        return reached;
    } catch (const Error& error) {
        // A last frame shows what went wrong.
        if (error.code() == ExitCode::diverged) recorder_->record({.frame = true});
        if (error.code() == ExitCode::diverged && ranks_.are_many()) recorder_->finish();
        throw;
    }
}

bool Run::wants_checkpoint() const {
    const OutputSettings& output = scene_.output;
    const auto intervals = [&](double time) { return std::floor(time / output.checkpoint_every + 1e-9); };
    return ranks_.any(
        observer_.stop_requested() ||
        (output.checkpoint_every > 0 && intervals(simulation_.time()) > intervals(checkpoint_time_)) ||
        (output.checkpoint_wall_seconds > 0 &&
         since_checkpoint_.seconds() >= output.checkpoint_wall_seconds));
}

void Run::checkpoint_if_due() {
    checkpoint_writer_.retire_finished();
    if (!wants_checkpoint() || !simulation_.is_between_steps()) return;
    write_checkpoint();
    if (!ranks_.any(observer_.stop_requested())) return;
    checkpoint_writer_.finish();
    throw Error(ExitCode::interrupted,
                fmt::format("interrupted at t = {:.6g} s; --resume goes on from there", simulation_.time()));
}

void Run::write_checkpoint() {
    checkpoint_writer_.finish();  // so that only one is in memory
    Archive archive = scene_blocks_;
    simulation_.save(archive);
    timetable_.save(archive);
    recorder_->save(archive);
    if (ranks_.is_first()) spectra_.save(archive);
    archive.put("time", simulation_.time());
    // Those of the scene are found anew, since a resumed run may have changed it.
    std::vector<std::string> warnings = observer_.warnings();
    for (const std::string& of_scene : scene_warnings(scene_)) std::erase(warnings, of_scene);
    archive.put_text("warnings", fmt::format("{}", fmt::join(warnings, "\n")));
    archive.put("wall_seconds", earlier_seconds_ + stopwatch_.seconds());
    checkpoint_time_ = simulation_.time();
    auto write = [this, time = checkpoint_time_, archive = std::move(archive)]() mutable {
        checkpoint_files_.write(std::exchange(archive, {}));
        written_time_ = time;
    };
    // Only this thread may talk to other ranks.
    ranks_.are_many() ? write() : checkpoint_writer_.start(std::move(write));
    since_checkpoint_ = {};
}

void Run::report_progress() {
    const double wall = stopwatch_.seconds();
    const auto particle_steps =
        static_cast<double>((simulation_.steps() - first_step_) * simulation_.particles());
    observer_.on_progress({.time = simulation_.time(),
                           .end = scene_.time.end,
                           .steps = simulation_.steps(),
                           .real_time_factor = (simulation_.time() - first_time_) / wall,
                           .particle_steps_per_second = particle_steps / wall,
                           .effort = simulation_.effort(),
                           .step_cause = simulation_.step_limit().cause});
}

void Run::warn_of_final_state() {
    if (simulation_.lost_particles() > 0) {
        observer_.warn(
            fmt::format("{} of {} particles left the domain and were dropped; if that was not meant, "
                        "close the container or enlarge `domain`",
                        format_count(simulation_.lost_particles()),
                        format_count(summary_.particles.fluid +
                                     simulation_.throughput().value_or(Throughput{}).entered)));
    }

    for (std::size_t index = 0; const Pose& pose : simulation_.poses()) {
        const Solid& solid = scene_.solids[index++];
        const Vec3 centre = scene_.image_in_domain(pose.center);
        if (!solid.floating || solid.floating->is_tied || contains(scene_.domain, {centre, centre})) continue;
        observer_.warn(
            fmt::format("'{}' left the domain, beyond which a body stops; if that was not meant, "
                        "enlarge `domain`",
                        solid.name));
    }
    if (recorder_->max_density_error() > 0.15) {
        observer_.warn(
            fmt::format("the density was off by up to {:.0f}%, too much for a liquid; raise "
                        "solver.sound_speed or lower time.cfl",
                        100 * recorder_->max_density_error()));
    }
}

void Run::write_summary(RunStatus status) {
    if (!ranks_.is_first()) return;
    summary_.status = status;
    summary_.sharing = {simulation_.worst_imbalance(),
                        ranks_.traffic().bytes_sent - traffic_of_set_up_.bytes_sent,
                        ranks_.traffic().seconds_waited - traffic_of_set_up_.seconds_waited};
    summary_.particles.wall = simulation_.wall_elements();
    summary_.particles.lost = simulation_.lost_particles();
    summary_.throughput = simulation_.throughput();
    summary_.steps = simulation_.steps();
    summary_.simulated_seconds = simulation_.time();
    summary_.wall_seconds = earlier_seconds_ + stopwatch_.seconds();
    summary_.device_bytes = simulation_.peak_bytes();
    summary_.spectra = spectra_.summaries();
    write_text_file(folder_ / run_files::summary, summary_json(summary_));
}

void Run::take_statistics() {
    if (scene_.probes.empty() || scene_.output.probes_every == 0) return;
    summary_.window = {std::max(scene_.window().low, 0.0),
                       std::min(scene_.window().high, simulation_.time())};
    try {
        summary_.statistics = statistics_of(Table(folder_ / run_files::probes), scene_);
    } catch (const Error& error) {
        observer_.warn(fmt::format("there are no statistics: {}", error.what()));
    }
}

void Run::write_report() {
    if (!graphics_.report_html) return;
    try {
        write_text_file(folder_ / run_files::report,
                        graphics_.report_html(folder_, simulation_, summary_, observer_.warnings()));
    } catch (const std::exception& error) {
        observer_.warn(fmt::format("there is no {}: {}", run_files::report, error.what()));
    }
}

// A failure here must not hide the one that ended the run.
void Run::end_early(RunStatus status, const char* message) {
    summary_.message = message;
    ranks_.on_long_wait({});
    recorder_.reset();
    if (!ranks_.is_first()) return;
    try {
        checkpoint_writer_.finish();
    } catch (const std::exception& error) {
        observer_.warn(error.what());
    }
    spectra_.finish();
    if (!resumed_) take_statistics();
    try {
        write_summary(status);
    } catch (const Error& error) {
        observer_.warn(error.what());
    }
    write_report();
    if (status == RunStatus::failed)
        observer_.note(fmt::format("once that is mended, --resume goes on from t = {:.6g} s", written_time_));
}

}  // namespace spume
