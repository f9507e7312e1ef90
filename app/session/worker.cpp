#include "app/session/worker.hpp"

#include <utility>

#include "app/session/live.hpp"
#include "app/session/playback.hpp"
#include "sim/files/run_files.hpp"

namespace spume {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

SceneOptions Worker::options_for(const fs::path& path) const {
    SceneOptions options = options_;
    options.file = path.string();
    // What was set on the command line was meant for the scene that it names.
    if (!options_.file.empty() && path != options_.file) options.overrides.clear();
    return options;
}

bool Worker::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        error_ = error;
    } catch (const std::bad_alloc&) {
        error_ = Error(ExitCode::unavailable, "the host is out of memory; use a larger spacing");
    } catch (const std::exception& error) {
        error_ = Error(ExitCode::failure, error.what());
    }
    if (source_ && source_->is_lost()) source_.reset();
    if (!source_) set_phase(Phase::empty);
    if (source_ && source_->has_diverged()) set_phase(Phase::diverged);
    return false;
}

bool Worker::alter(const std::function<void(Source&)>& action) {
    if (!source_) return false;
    is_stale_ = true;
    const double before = source_->time();
    const bool is_done = attempt([&] { action(*source_); });
    if (is_done) error_.reset();
    if (!source_ || source_->has_diverged()) return is_done;
    const bool has_moved = source_->time() != before;
    if (phase_ == Phase::diverged || (phase_ == Phase::ended && has_moved)) set_phase(Phase::paused);
    if (has_moved) next_picture_ = source_->time();
    return is_done;
}

void Worker::set_phase(Phase phase) {
    phase_ = phase;
    played_wall_ = {};
    played_time_ = 0;
}

void Worker::open(const fs::path& path, bool play) {
    const SceneOptions options = options_for(path);
    // A run that fails to open may only lack its first frame, so watch the folder for that. Once it is open,
    // watch its scene.yaml, which a new run in that folder replaces.
    broken_ = Watch(options, ".");
    const Watch opened(options, run_files::scene);
    is_stale_ = true;
    attempt([&] {
        take_up(options);
        open_ = opened;
        set_phase(play ? Phase::playing : Phase::paused);
    });
}

void Worker::create(const std::string& text) {
    SceneOptions options = options_for("untitled");
    options.text = text;
    is_stale_ = true;
    attempt([&] {
        take_up(options);
        open_ = {};
        set_phase(Phase::paused);
    });
}

void Worker::take_up(const SceneOptions& options) {
    if (!options.text && fs::is_directory(options.file)) {
        source_ = std::make_unique<Playback>(options);
    } else if (auto* live = dynamic_cast<Live*>(source_.get())) {
        live->open(options);
    } else {
        source_ = std::make_unique<Live>(options);
    }
    broken_ = {};
    error_.reset();
    next_picture_ = real_time_factor_ = 0;
}

void Worker::pause() {
    if (phase_ == Phase::playing) set_phase(Phase::paused);
}

void Worker::reload() {
    if (std::exchange(mended_, false)) return open(fs::path(broken_.path()), true);
    const Phase before = phase_;
    if (std::error_code unknown; fs::is_directory(open_.path(), unknown))
        return open(fs::path(open_.path()), before != Phase::paused);
    bool starts_over = false;
    open_ = Watch(options_for(open_.path()), run_files::scene);
    alter([&](Source& source) { starts_over = source.reload(); });
    if (starts_over && before != Phase::paused) set_phase(Phase::playing);
}

void Worker::toggle_play() {
    if (!source_ || phase_ == Phase::diverged) return;
    if (phase_ != Phase::playing && source_->is_exhausted()) reset();
    set_phase(phase_ == Phase::playing ? Phase::paused : Phase::playing);
}

void Worker::step(int direction) {
    if (!source_ || phase_ == Phase::diverged) return;
    set_phase(Phase::paused);
    is_stale_ = true;
    attempt([&] {
        source_->stir(controls_.stirrer);
        source_->step(direction);
    });
}

void Worker::reset() {
    alter([](Source& source) { source.rewind(); });
}

void Worker::seek(double time) {
    if (alter([time](Source& source) { source.seek(time); })) set_phase(Phase::paused);
}

void Worker::change(const std::string& assignment) {
    alter([&](Source& source) { source.change({assignment}); });
}

void Worker::edit(const Edit& edit) {
    alter([&](Source& source) {
        if (const edit::Assignments assignments = edit(source.scene()); !assignments.empty())
            source.change(assignments);
    });
}

void Worker::undo(int direction) {
    alter([&](Source& source) { source.undo(direction); });
}

void Worker::set_controls(const Controls& controls) {
    if (controls.cloud != controls_.cloud) is_stale_ = true;
    if (controls.speed != controls_.speed) next_advance_ = {};
    if (controls.filming != controls_.filming) owes_picture_ = controls.filming;
    if (owes_picture_) is_stale_ = true;
    controls_ = controls;
}

bool Worker::work() {
    if (may_advance() && Clock::now() >= next_advance_) {
        is_stale_ = true;
        if (!attempt([this] { advance(); }) && phase_ == Phase::playing) set_phase(Phase::paused);
    }
    if (source_ && source_->has_chores()) attempt([this] { source_->do_chore(); });
    if (Clock::now() < next_look_) return false;
    next_look_ = Clock::now() + 250ms;
    mended_ = broken_.has_changed();
    if (mended_ || open_.has_changed()) return true;
    attempt([this] {
        if (source_ && source_->has_grown() && phase_ == Phase::ended) set_phase(Phase::playing);
    });
    return false;
}

void Worker::advance() {
    const Clock::time_point start = Clock::now();
    const double before = source_->time();
    source_->stir(controls_.stirrer);
    const bool goes_on =
        source_->advance(controls_.filming ? next_picture_ : std::numeric_limits<double>::infinity());
    const double gone = source_->time() - before;
    owes_picture_ = controls_.filming && source_->time() >= next_picture_ * (1 - 1e-9);

    // Catch up on at most 2 ms, which covers a late wake-up by the system but not a slow step.
    const std::chrono::duration<double> allowance(std::min(gone / controls_.speed, 1.0));
    next_advance_ =
        std::max(next_advance_, start - 2ms) + std::chrono::duration_cast<Clock::duration>(allowance);
    played_time_ += gone;
    if (played_wall_.seconds() > 0.5) {
        real_time_factor_ = played_time_ / played_wall_.seconds();
        set_phase(phase_);
    }
    if (!goes_on) set_phase(Phase::ended);
}

Worker::Clock::time_point Worker::next_due() const {
    if (source_ && source_->has_chores()) return Clock::now();
    return may_advance() ? std::min(next_advance_, next_look_) : next_look_;
}

std::optional<Offer> Worker::make_offer() {
    if (!source_ || !std::exchange(is_stale_, false)) return std::nullopt;
    const bool for_film = std::exchange(owes_picture_, false);
    if (for_film) next_picture_ = source_->time() + std::min(controls_.speed, 1.0) / film_rate;
    std::optional<Offer> offer;
    attempt([&] { offer = {source_->cloud(controls_.cloud), for_film}; });
    return offer;
}

void Worker::take_back(const Offer& offer) {
    is_stale_ = true;
    owes_picture_ = owes_picture_ || offer.for_film;
}

void Worker::report(Status& status, NewSamples& samples) {
    status = {.phase = phase_, .path = open_.path(), .real_time_factor = real_time_factor_, .error = error_};
    if (!source_) return;
    status.busy = (is_stale_ || source_->has_chores()) && phase_ != Phase::playing;
    status.time = source_->time();
    status.end = source_->end();
    source_->report(status, samples);
}

}  // namespace spume
