#pragma once

#include <chrono>
#include <functional>

#include "app/session/source.hpp"
#include "app/session/watch.hpp"
#include "sim/api/scene_options.hpp"
#include "sim/core/stopwatch.hpp"

namespace spume {

// The work of a session's thread: plays a source at the chosen speed, and reloads it when its files change.
// No call throws: a failure becomes part of the status.
class Worker {
  public:
    using Clock = std::chrono::steady_clock;

    explicit Worker(SceneOptions options) : options_(std::move(options)) {}

    // These may invalidate the last cloud.
    void open(const std::filesystem::path& path, bool play);
    void toggle_play();
    void step(int direction);
    void reset();
    void seek(double time);
    // KEY=VALUE, as for --set.
    void change(const std::string& assignment);
    // It is worked out from the scene as it is by then.
    using Edit = std::function<edit::Assignments(const Scene&)>;
    void edit(const Edit& edit);
    void undo(int direction);
    // Opens a scene that has no file.
    void create(const std::string& text);
    void pause();
    void dismiss_error() { error_.reset(); }
    void reload();

    void set_controls(const Controls& controls);
    // Does what is due. True if a file has changed, and wants reload().
    bool work();
    Clock::time_point next_due() const;

    // None if nothing has changed since the last one.
    std::optional<Offer> make_offer();
    void take_back(const Offer& offer);
    void report(Status& status, NewSamples& samples);

  private:
    void take_up(const SceneOptions& options);
    SceneOptions options_for(const std::filesystem::path& path) const;
    bool attempt(const std::function<void()>& action);
    bool alter(const std::function<void(Source&)>& action);
    void set_phase(Phase phase);
    bool may_advance() const { return phase_ == Phase::playing && !owes_picture_; }
    void advance();

    SceneOptions options_;
    std::unique_ptr<Source> source_;
    Watch open_;
    Watch broken_;  // a file that failed to open, and is tried again when it is saved
    bool mended_ = false;
    Clock::time_point next_look_{};
    Controls controls_;
    Phase phase_ = Phase::empty;
    std::optional<Error> error_;
    bool is_stale_ = false;

    Clock::time_point next_advance_{};
    double next_picture_ = 0;
    bool owes_picture_ = false;
    Stopwatch played_wall_;
    double played_time_ = 0;
    double real_time_factor_ = 0;
};

}  // namespace spume
