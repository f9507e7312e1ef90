#pragma once

#include "app/interruption.hpp"
#include "sim/api/observer.hpp"
#include "sim/core/stopwatch.hpp"

namespace spume {

// Prints notes, warnings and progress on standard error, and lets signals stop a run. When quiet, it prints
// only warnings.
class Console : public Observer {
  public:
    explicit Console(bool quiet);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() override { clear_progress(); }

    // Of warnings too.
    void silence() { quiet_ = silent_ = true; }

    void note(std::string_view text) override;
    void on_start() override { catch_interruptions(); }
    void on_progress(const Progress& run) override;
    bool stop_requested() const override { return is_interrupted(); }

    // A terminal gets one line that is rewritten; a log gets a new one now and then.
    bool progress_is_due() const;
    void progress(std::string_view text);
    void clear_progress() noexcept;

  private:
    void on_warning(std::string_view text) override;

    bool quiet_;
    bool silent_ = false;
    bool terminal_;
    bool line_is_shown_ = false;
    Stopwatch stopwatch_;
    double next_progress_ = 0.25;
};

}  // namespace spume
