#include "app/session/playback.hpp"

namespace spume {

Playback::Playback(const SceneOptions& options)
    : replay_(options.replay()), scene_(std::make_shared<Scene>(replay_->scene())) {
    read_records();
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
    status.warnings = warnings_;
    status.frames = replay_->frames().size();
    for (const std::vector<EnergySpectrum>& record : spectra_) {
        const auto nearest = std::ranges::min_element(
            record, {}, [&](const EnergySpectrum& spectrum) { return std::abs(spectrum.time - time()); });
        status.spectra.push_back(record.empty() ? nullptr : std::make_shared<EnergySpectrum>(*nearest));
    }
    samples_.move_to(samples);
}

}  // namespace spume
