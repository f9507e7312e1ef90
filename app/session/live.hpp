#pragma once

#include "app/session/pass_times.hpp"
#include "app/session/revisions.hpp"
#include "app/session/source.hpp"
#include "sim/api/scene_options.hpp"
#include "sim/core/stopwatch.hpp"

namespace spume {

// A scene that is being simulated. It may go on past the scene's end.
class Live : public Source {
  public:
    explicit Live(const SceneOptions& options);

    // Replaces the scene, and frees the old one's device memory first.
    void open(const SceneOptions& options);

    double time() const override { return simulation_->time(); }
    double end() const override { return scene_->time.end; }
    bool advance(double limit) override;
    void step(int direction) override;
    void rewind() override { replace(options_, *scene_, false); }
    const Scene& scene() const override { return *scene_; }
    void change(const edit::Assignments& assignments) override;
    void undo(int direction) override;
    void stir(const std::optional<Stirrer>& stirrer) override { simulation_->stir(stirrer); }
    bool reload() override;

    Cloud cloud(const CloudRequest& request) override { return simulation_->cloud(request); }
    void report(Status& status, NewSamples& samples) override;
    bool has_diverged() const override { return health_ == Health::diverged; }
    bool is_lost() const override { return !simulation_; }

  private:
    enum class Health { well, diverged, device_failed };

    void revise(const SceneOptions& options, const edit::Assignments& difference);
    void replace(const SceneOptions& options, const Scene& scene, bool keep_fluid);
    void start(const SceneOptions& options, const Scene& scene, Backend& backend, const Frame* fluid);
    bool submit(double limit, const Pace& pace);
    void read_walls();
    void update_spectra(bool is_playing);

    SceneOptions options_;  // with the file's text when it was last valid, and the user's changes since
    Revisions revisions_{options_};
    std::shared_ptr<const Draft> draft_;
    std::shared_ptr<const Scene> scene_;
    std::vector<std::string> warnings_;
    std::unique_ptr<Backend> backend_;
    std::unique_ptr<Simulation> simulation_;

    std::optional<double> leg_end_;
    double last_sample_ = 0;  // s
    std::vector<Pose> poses_before_;
    LinkPlaces links_before_;
    std::uint64_t steps_before_ = 0;  // by the simulations that this one replaced
    std::uint64_t lost_before_ = 0;
    Health health_ = Health::well;
    std::vector<Sample> history_;
    NewSamples samples_;
    Archive peaks_before_;
    PassTimes pass_times_;
    Stopwatch since_timed_;

    std::vector<std::shared_ptr<const EnergySpectrum>> spectra_;
    std::optional<std::uint64_t> spectra_step_;
    Stopwatch spectra_age_;
    double spectra_seconds_ = 0;
};

}  // namespace spume
