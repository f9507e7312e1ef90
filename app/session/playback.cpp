#include "app/session/playback.hpp"

namespace spume {

Playback::Playback(const SceneOptions& options)
    : replay_(options.replay()),
      scene_(std::make_shared<Scene>(replay_->scene())),
      samples_{true, replay_->read_samples()} {}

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
    samples_ = {true, replay_->read_samples()};
    return true;
}

void Playback::report(Status& status, NewSamples& samples) {
    status.scene = scene_;
    status.frames = replay_->frames().size();
    samples_.move_to(samples);
}

}  // namespace spume
