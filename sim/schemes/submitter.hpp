#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/linalg/device_matrix.hpp"

namespace spume {

struct PassTime {
    std::string_view pass;
    double seconds = 0;
};

// To the row of its pass, which it makes if need be.
void add_time(std::vector<PassTime>& times, const PassTime& time);

// The most that one submission may take.
struct Pace {
    double seconds = 0.1;  // short enough for a desktop's watchdog, the progress line and Ctrl-C
    uint steps = 250;
};

// Particles of all ranks; the last three since the start.
struct Census {
    std::uint64_t particles = 0;
    std::uint64_t entered = 0;
    std::uint64_t left = 0;
    std::uint64_t lost = 0;
};

// Runs `opening`, then up to so many steps, and then `closing`.
using Drive = std::function<void(const Stages& opening, uint steps, const Stages& closing)>;

// Sends the device as many steps at a time as keep it busy, and brings back where it stands.
class Submitter {
  public:
    // `readings` end each submission. Several ranks cannot submit ahead, and need a `drive` that keeps them
    // in step.
    Submitter(const Scene& scene, DeviceState& state, DeviceMatrix& matrix, Stages readings, Drive drive);

    void begin_leg(double seconds);
    // They are rebuilt before the next step.
    void forget_lists();
    // Goes on from there, in a leg of that length.
    void restart(const Clock& clock, const Tally& tally, double seconds);
    // Takes the leg some steps further: to its end, if the pace allows.
    void submit(const Pace& pace = {});
    const Clock& clock() const { return clock_; }
    const Tally& tally() const { return tally_; }
    const Census& census() const { return census_; }

    // Timing each pass on the device slows the run.
    void set_profiling(bool on) { profiling_ = on; }
    // The times since the last call.
    std::vector<PassTime> take_profile() { return std::exchange(profile_, {}); }

  private:
    // A part of a submission, recorded once and replayed.
    struct Piece {
        enum Kind {
            new_leg,
            rebuild,
            viscous_assembly,
            pressure_assembly,
            rounds,
            steps,
            quick_steps,
            report
        } kind;
        uint count = 1;  // of steps or rounds

        auto operator<=>(const Piece&) const = default;
    };

    void take_census();
    std::vector<Piece> plan(double most_steps) const;
    Stages stages_of(Piece::Kind kind) const;
    // `names` gets that of the stage of each.
    std::vector<Launch> launches_of(const Piece& piece, std::vector<std::string_view>& names);
    void replay(const std::vector<Piece>& pieces);
    void run_unrecorded(const std::vector<Piece>& pieces);
    void run_timed(const std::vector<Piece>& pieces);

    const Scene& scene_;
    DeviceState& state_;
    DeviceMatrix& matrix_;
    Stages readings_;
    Drive drive_;
    std::map<Piece, Program> programs_;
    std::size_t programs_binding_ = 0;
    Clock clock_{};
    Tally tally_{};
    Census census_;
    bool leg_is_new_ = false;
    double steps_per_second_ = 0;
    double steps_allowed_ = 1;
    // For the solves of each step.
    double viscous_rounds_allowed_ = 16;
    double pressure_rounds_allowed_ = 16;
    bool profiling_ = false;
    std::vector<PassTime> profile_;
};

}  // namespace spume
