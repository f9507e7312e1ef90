#pragma once

#include "app/session/revisions.hpp"
#include "app/session/source.hpp"
#include "sim/api/meter.hpp"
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
    // Only probes can be added, which are then read from the frames.
    const Scene& scene() const override { return *scene_; }
    void change(const edit::Assignments& assignments) override;
    void undo(int direction) override;
    bool has_chores() const override { return meter_ && measured_.size() < replay_->frames().size(); }
    void do_chore() override;

    Cloud cloud(const CloudRequest& request) override;
    void report(Status& status, NewSamples& samples) override;
    bool is_exhausted() const override { return frame_ + 1 == replay_->frames().size(); }

  private:
    void read_records();
    void revise(const SceneOptions& options);

    std::unique_ptr<Replay> replay_;
    std::shared_ptr<const Scene> scene_;
    Revisions revisions_;
    std::shared_ptr<const Draft> draft_;
    std::unique_ptr<Meter> meter_;
    std::vector<Sample> measured_;
    std::shared_ptr<const std::vector<Sample>> reported_;
    std::size_t frame_ = 0;
    NewSamples samples_;
    std::vector<std::vector<EnergySpectrum>> spectra_;
    std::vector<std::string> warnings_;
    std::optional<std::string> why_no_loads_;
};

}  // namespace spume
