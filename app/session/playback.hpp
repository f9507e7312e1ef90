#pragma once

#include "app/session/source.hpp"
#include "sim/api/replay.hpp"
#include "sim/api/scene_options.hpp"

namespace spume {

// The frames of a run's folder.
class Playback : public Source {
  public:
    explicit Playback(const SceneOptions& options);

    double time() const override { return replay_->frames()[frame_].time; }
    double end() const override { return replay_->frames().back().time; }
    bool advance(double limit) override;
    void step(int direction) override;
    void rewind() override { frame_ = 0; }
    void seek(double time) override { frame_ = replay_->frame_nearest(time); }
    bool has_grown() override;

    Cloud cloud(const CloudRequest& request) override { return replay_->cloud(frame_, request); }
    void report(Status& status, NewSamples& samples) override;
    bool is_exhausted() const override { return frame_ + 1 == replay_->frames().size(); }

  private:
    void read_records();

    std::unique_ptr<Replay> replay_;
    std::shared_ptr<const Scene> scene_;
    std::size_t frame_ = 0;
    NewSamples samples_;
    std::vector<std::vector<EnergySpectrum>> spectra_;
    std::vector<std::string> warnings_;
};

}  // namespace spume
