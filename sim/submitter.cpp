#include "sim/submitter.hpp"

#include <algorithm>

#include "sim/neighbours/search.hpp"
#include "sim/schemes/explicit_scheme.hpp"
#include "sim/schemes/schedule.h"
#include "sim/stopwatch.hpp"

namespace spume {

Submitter::Submitter(Backend& backend, DeviceState& state, const Gauges& gauges)
    : backend_(backend),
      state_(state),
      gauges_(gauges),
      tally_(state.memory().download(state.fields().tally, 1)[0]) {}

void Submitter::begin_leg(double seconds) {
    state_.memory().upload(state_.fields().leg_length, {seconds});
    start_leg(state_.constants(), seconds, clock_, tally_);
    leg_is_new_ = true;
}

void Submitter::submit() {
    const Stopwatch stopwatch;
    const uint steps_before = tally_.steps;
    const std::vector<Piece> pieces = plan();
    profiling_ ? run_timed(pieces) : replay(pieces);
    leg_is_new_ = false;
    clock_ = state_.memory().download(state_.fields().reported_clock, 1)[0];
    tally_ = state_.memory().download(state_.fields().reported_tally, 1)[0];

    // Short enough for a desktop's watchdog, the progress line and Ctrl-C.
    constexpr double submission_seconds = 0.1;
    if (const uint steps = tally_.steps - steps_before; steps > 0) {
        most_steps_ = std::clamp(steps * submission_seconds / stopwatch.seconds(), 1.0, 4 * most_steps_);
        most_steps_ = std::min(most_steps_, 250.0);
    }
    if (!lists_fit(state_.sizes(), tally_)) {
        state_.grow_lists(tally_);
        programs_.clear();
    }
}

std::vector<Submitter::Piece> Submitter::plan() const {
    Clock clock = clock_;
    Tally tally = tally_;
    std::vector<Piece> pieces;
    if (leg_is_new_) pieces.push_back({Piece::begin_leg});
    uint steps = 0;
    do {
        if (tally.rebuild_due != 0) {
            pieces.push_back({Piece::rebuild});
            accept_rebuild(clock, tally);
        }
        if (clock.remaining > 0) take_step(state_.constants(), clock, tally);
        if (pieces.empty() || pieces.back().kind != Piece::steps) pieces.push_back({Piece::steps});
        ++pieces.back().count;
    } while (clock.remaining > 0 && ++steps < most_steps_);
    pieces.push_back({Piece::report});
    return pieces;
}

std::vector<Launch> Submitter::launches_of(const Piece& piece) const {
    if (piece.kind == Piece::begin_leg) return {{"begin_leg", 1}};
    if (piece.kind == Piece::rebuild) return rebuild_lists(state_.sizes());
    std::vector<Launch> launches;
    if (piece.kind == Piece::report) {
        launches = gauges_.launches(state_.sizes());
        launches.push_back({"report", 1});
    }
    const std::vector<Launch> step = explicit_step(state_.constants(), state_.sizes());
    for (uint count = 0; count < piece.count; ++count)
        launches.insert(launches.end(), step.begin(), step.end());
    return launches;
}

void Submitter::replay(const std::vector<Piece>& pieces) {
    std::vector<Program> programs;
    for (const Piece& piece : pieces) {
        if (!programs_.contains(piece)) programs_.emplace(piece, backend_.record(launches_of(piece)));
        programs.push_back(programs_.at(piece));
    }
    backend_.run(programs);
}

void Submitter::run_timed(const std::vector<Piece>& pieces) {
    for (const Piece& piece : pieces) {
        const std::vector<Launch> launches = launches_of(piece);
        const std::vector<double> seconds = backend_.run_timed(launches);
        for (std::size_t index = 0; index < launches.size(); ++index) {
            auto row = std::ranges::find(profile_, launches[index].pass, &PassTime::pass);
            if (row == profile_.end()) row = profile_.insert(row, {launches[index].pass});
            row->seconds += seconds[index];
        }
    }
}

}  // namespace spume
