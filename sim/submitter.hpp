#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "sim/device_state.hpp"

namespace spume {

struct PassTime {
    std::string_view pass;
    double seconds = 0;
};

// Sends the device as many steps at a time as keep it busy, and brings back where it stands.
class Submitter {
  public:
    Submitter(Backend& backend, DeviceState& state, const Gauges& gauges);

    void begin_leg(double seconds);
    // Takes the leg some steps further: to its end, if that is within about a tenth of a second.
    void submit();

    const Clock& clock() const { return clock_; }
    const Tally& tally() const { return tally_; }

    // From now on, times each pass on the device, which slows the run.
    void start_profile() { profiling_ = true; }
    const std::vector<PassTime>& profile() const { return profile_; }

  private:
    // A part of a submission, recorded once and replayed.
    struct Piece {
        enum Kind { begin_leg, rebuild, steps, report } kind;
        uint count = 0;  // of steps

        auto operator<=>(const Piece&) const = default;
    };

    std::vector<Piece> plan() const;
    std::vector<Launch> launches_of(const Piece& piece) const;
    void replay(const std::vector<Piece>& pieces);
    void run_timed(const std::vector<Piece>& pieces);

    Backend& backend_;
    DeviceState& state_;
    const Gauges& gauges_;
    std::map<Piece, Program> programs_;
    Clock clock_{};
    Tally tally_{};
    bool leg_is_new_ = false;
    double most_steps_ = 1;
    bool profiling_ = false;
    std::vector<PassTime> profile_;
};

}  // namespace spume
