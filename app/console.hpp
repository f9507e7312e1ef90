#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/core/stopwatch.hpp"

namespace spume {

// What a command says on standard error while it works. When quiet, it gives warnings alone.
class Console {
  public:
    explicit Console(bool quiet);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() { clear_progress(); }

    void note(std::string_view text);
    void warn(std::string_view text);
    void warn(const std::vector<std::string>& warnings);
    // All so far.
    const std::vector<std::string>& warnings() const { return warnings_; }

    // A terminal gets one line that is rewritten; a log gets a new one now and then.
    bool progress_is_due() const;
    void progress(std::string_view text);
    void clear_progress() noexcept;

  private:
    bool quiet_;
    bool terminal_;
    std::vector<std::string> warnings_;
    bool line_is_shown_ = false;
    Stopwatch stopwatch_;
    double next_progress_ = 0.25;
};

}  // namespace spume
