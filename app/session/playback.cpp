#include "app/session/playback.hpp"

#include "sim/core/message.hpp"
#include "sim/files/run_files.hpp"
#include "sim/scene_file/load.hpp"

namespace spume {
namespace {

SceneOptions scene_of_run(SceneOptions options) {
    options.file = (std::filesystem::path(options.file) / run_files::scene).string();
    options.text = read_scene_text(options.file);
    return options;
}

}  // namespace

Playback::Playback(const SceneOptions& options)
    : replay_(options.replay()),
      scene_(std::make_shared<Scene>(replay_->scene())),
      revisions_(scene_of_run(options)) {
    read_records();
}

void Playback::change(const edit::Assignments& assignments) {
    for (const std::string& assignment : assignments) {
        if (assignment.starts_with("probes.") &&
            std::stoul(assignment.substr(assignment.find('.') + 1)) >= replay_->scene().probes.size())
            continue;
        scene_file::refuse(scene_->name,
                           "a run that is on disk cannot be changed; save its scene, and open that");
    }
    const SceneOptions options = revisions_.now().with(assignments);
    revise(options);
    revisions_.add(options, assignments);
}

void Playback::undo(int direction) {
    if (!revisions_.has(direction)) return;
    revise(revisions_.next(direction));
    revisions_.move(direction);
}

void Playback::revise(const SceneOptions& options) {
    Scene scene = options.load();
    scene.name = scene_->name;
    Scene placed = scene;
    placed.probes.erase(placed.probes.begin(), placed.probes.begin() + std::ssize(replay_->scene().probes));
    meter_ = placed.probes.empty() ? nullptr : std::make_unique<Meter>(*replay_, placed);
    scene_ = std::make_shared<Scene>(std::move(scene));
    measured_.clear();
    reported_.reset();
    draft_.reset();
}

// A frame that cannot be read ends the history there.
void Playback::do_chore() {
    std::unique_ptr<Meter> meter = std::move(meter_);
    measured_.push_back(meter->read(measured_.size()));
    meter_ = std::move(meter);
    reported_.reset();
}

// The frames are worth seeing even if the tables are damaged.
void Playback::read_records() {
    warnings_.clear();
    samples_ = {true};
    try {
        if (const std::string reason = replay_->stop_message(); !reason.empty())
            warnings_.push_back("The run stopped early: " + reason);
        samples_.samples = replay_->read_samples();
    } catch (const Error& error) {
        warnings_.push_back(std::string("There is nothing to plot: ") + error.what());
    }
    spectra_.assign(scene_->spectra.size(), {});
    for (std::size_t index = 0; index < spectra_.size(); ++index) {
        try {
            if (scene_->spectra[index].is_of_field())
                spectra_[index] = replay_->read_spectra(scene_->spectra[index]);
        } catch (const Error& error) {
            warnings_.push_back(std::string("A spectrum is missing: ") + error.what());
        }
    }
}

// The fluid is worth seeing even if the run has no loads.
Cloud Playback::cloud(const CloudRequest& request) {
    why_no_loads_.reset();
    try {
        if (request.has_wall_loads) return replay_->cloud(frame_, request);
    } catch (const Error& error) {
        why_no_loads_ = error.what();
    }
    return replay_->cloud(frame_, {request.quantity, request.watched});
}

bool Playback::advance(double /*limit*/) {
    step(1);
    return !is_exhausted();
}

void Playback::step(int direction) {
    frame_ = std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(frame_) + direction, 0,
                                        std::ssize(replay_->frames()) - 1);
}

bool Playback::has_grown() {
    if (!replay_->refresh()) return false;
    step(0);
    read_records();
    return true;
}

void Playback::report(Status& status, NewSamples& samples) {
    status.scene = scene_;
    const SceneOptions& options = revisions_.now();
    if (!draft_)
        draft_ =
            std::make_shared<Draft>(Draft{options.text.value_or(""), options.file, options.changes, true});
    if (!reported_) reported_ = std::make_shared<std::vector<Sample>>(measured_);
    status.draft = draft_;
    status.can_undo = revisions_.has(-1);
    status.can_redo = revisions_.has(1);
    status.recorded_probes = replay_->scene().probes.size();
    status.measured = reported_;
    status.warnings = warnings_;
    if (why_no_loads_) status.warnings.push_back(*why_no_loads_);
    status.frames = replay_->frames().size();
    for (const std::vector<EnergySpectrum>& record : spectra_) {
        const auto nearest = std::ranges::min_element(
            record, {}, [&](const EnergySpectrum& spectrum) { return std::abs(spectrum.time - time()); });
        status.spectra.push_back(record.empty() ? nullptr : std::make_shared<EnergySpectrum>(*nearest));
    }
    samples_.move_to(samples);
}

}  // namespace spume
