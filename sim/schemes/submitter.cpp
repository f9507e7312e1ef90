#include "sim/schemes/submitter.hpp"

#include <algorithm>

#include "sim/core/stopwatch.hpp"
#include "sim/schemes/passes.hpp"
#include "sim/schemes/steps.hpp"
#include "sim/sph/schedule.h"

namespace spume {

namespace {

constexpr uint rounds_in_piece = 4;
constexpr double most_seconds_of_rounds = 0.5;  // for a desktop's watchdog

// A round too many costs little; a round too few costs those that were meant for the next step.
void adapt_rounds(double& allowed, uint rounds, uint steps, double affordable) {
    if (rounds == 0) return;
    const double needed = steps > 0 ? 1.0 * rounds / steps : 2.0 * rounds;
    allowed = std::max(1.2 * needed + 2, 0.8 * allowed);
    allowed = std::max(std::min(allowed, affordable), 1.0 * rounds_in_piece);
}

}  // namespace

void add_time(std::vector<PassTime>& times, const PassTime& time) {
    auto row = std::ranges::find(times, time.pass, &PassTime::pass);
    if (row == times.end()) row = times.insert(row, {time.pass});
    row->seconds += time.seconds;
}

Submitter::Submitter(const Scene& scene, DeviceState& state, DeviceMatrix& matrix, Stages readings,
                     Drive drive)
    : scene_(scene),
      state_(state),
      matrix_(matrix),
      readings_(std::move(readings)),
      drive_(std::move(drive)),
      tally_(state.tally()) {}

void Submitter::begin_leg(double seconds) {
    state_.memory().upload(state_.arguments().control.leg_length, {seconds});
    start_leg(state_.constants(), seconds, clock_, tally_);
    leg_is_new_ = true;
}

void Submitter::restart(const Clock& clock, const Tally& tally, double seconds) {
    state_.memory().upload(state_.arguments().control.leg_length, {seconds});
    state_.set_clock(clock_ = clock);
    state_.set_tally(tally_ = tally);
    leg_is_new_ = false;
    take_census();
}

void Submitter::take_census() {
    std::array<double, 4> counts{1.0 * tally_.particles, 1.0 * tally_.entered, 1.0 * tally_.left,
                                 1.0 * tally_.lost};
    state_.ranks().sum(counts);
    const auto whole = [&](std::size_t index) { return static_cast<std::uint64_t>(counts.at(index)); };
    census_ = {whole(0), whole(1), whole(2), whole(3)};
}

void Submitter::forget_lists() {
    tally_.steps_since_rebuild = most_steps_between_rebuilds;
    if (clock_.remaining > 0) tally_.rebuild_due = 1;
    state_.set_tally(tally_);
}

void Submitter::submit(const Pace& pace) {
    matrix_.prepare();
    const Stopwatch stopwatch;
    const Tally before = tally_;
    // The allowance grows by degrees, since a short submission tells little of the speed.
    steps_allowed_ = std::min({steps_per_second_ * pace.seconds, 4 * steps_allowed_, 1.0 * pace.steps});
    steps_allowed_ = std::max(steps_allowed_, 1.0);
    if (drive_) {
        drive_(when(leg_is_new_, stages_of(Piece::new_leg)), static_cast<uint>(steps_allowed_),
               stages_of(Piece::report));
    } else {
        profiling_ ? run_timed(plan(steps_allowed_)) : replay(plan(steps_allowed_));
    }
    leg_is_new_ = false;
    clock_ = state_.memory().download(state_.arguments().control.reported_clock, 1)[0];
    tally_ = state_.memory().download(state_.arguments().control.reported_tally, 1)[0];

    const uint steps = tally_.steps - before.steps;
    if (steps > 0) steps_per_second_ = steps / state_.ranks().max_of(stopwatch.seconds());
    const uint rounds = tally_.leg_rounds - before.leg_rounds;
    const uint viscous_rounds = tally_.leg_viscous_rounds - before.leg_viscous_rounds;
    const double affordable = most_seconds_of_rounds * rounds / stopwatch.seconds();
    adapt_rounds(viscous_rounds_allowed_, viscous_rounds, steps, affordable);
    adapt_rounds(pressure_rounds_allowed_, rounds - viscous_rounds, steps, affordable);
    state_.make_room(tally_);
    take_census();
}

std::vector<Submitter::Piece> Submitter::plan(double most_steps) const {
    Clock clock = clock_;
    Tally tally = tally_;
    std::vector<Piece> pieces;
    if (leg_is_new_) pieces.push_back({Piece::new_leg});
    const auto add_solve = [&](Piece::Kind assembly, double rounds) {
        pieces.push_back({assembly});
        pieces.insert(pieces.end(), std::lround(rounds / rounds_in_piece), {Piece::rounds, rounds_in_piece});
    };
    uint steps = 0;
    do {
        if (tally.rebuild_due != 0) {
            pieces.push_back({Piece::rebuild});
            accept_rebuild(clock, tally);
        }
        if (clock.remaining > 0) {
            if (state_.sizes().has(feature_implicit_viscosity))
                add_solve(Piece::viscous_assembly, viscous_rounds_allowed_);
            if (state_.sizes().has(feature_implicit_pressure))
                add_solve(Piece::pressure_assembly, pressure_rounds_allowed_);
            size_step(state_.constants(), clock, tally);
            plan_slow_terms(state_.constants(), state_.sizes(), clock, tally);
            take_step(state_.constants(), clock, tally);
        }
        // The first can be either, so that each submission gets on.
        const Piece::Kind kind = steps == 0 || tally.is_slow_step != 0 ? Piece::steps : Piece::quick_steps;
        if (pieces.empty() || pieces.back().kind != kind) pieces.push_back({kind, 0});
        ++pieces.back().count;
    } while (clock.remaining > 0 && ++steps < most_steps);
    pieces.push_back({Piece::report});
    return pieces;
}

Stages Submitter::stages_of(Piece::Kind kind) const {
    if (kind == Piece::new_leg) return pass::begin_leg();
    if (kind == Piece::report) return {readings_, pass::report()};
    const Step step = step_for(scene_, state_.constants(), state_.sizes());
    if (kind == Piece::rebuild) return step.rebuild;
    if (kind == Piece::viscous_assembly) return step.viscous_assembly;
    if (kind == Piece::pressure_assembly) return step.pressure_assembly;
    if (kind == Piece::quick_steps) return step.quick_motion;
    return kind == Piece::rounds ? step.round : step.motion;
}

std::vector<Launch> Submitter::launches_of(const Piece& piece, std::vector<std::string_view>& names) {
    const Stages stages = stages_of(piece.kind);
    std::vector<Launch> launches;
    for (uint count = 0; count < piece.count; ++count) {
        for (const Stage& stage : stages) {
            if (stage.items(state_.sizes()) == 0) continue;
            launches.push_back(state_.launch_of(stage));
            names.push_back(stage.name);
        }
    }
    return launches;
}

void Submitter::replay(const std::vector<Piece>& pieces) {
    Backend& backend = state_.memory().backend();
    if (std::exchange(programs_binding_, state_.bindings()) != state_.bindings()) {
        programs_.clear();
        // While gravity changes, a program would serve one leg alone.
        if (scene_.varying_gravity) return run_unrecorded(pieces);
    }
    std::vector<Program> programs;
    for (const Piece& piece : pieces) {
        std::vector<std::string_view> names;
        if (!programs_.contains(piece)) programs_.emplace(piece, backend.record(launches_of(piece, names)));
        programs.push_back(programs_.at(piece));
    }
    backend.run(programs);
}

void Submitter::run_unrecorded(const std::vector<Piece>& pieces) {
    std::vector<Launch> launches;
    std::vector<std::string_view> names;
    for (const Piece& piece : pieces)
        std::ranges::copy(launches_of(piece, names), std::back_inserter(launches));
    state_.memory().backend().run_once(launches);
}

void Submitter::run_timed(const std::vector<Piece>& pieces) {
    for (const Piece& piece : pieces) {
        std::vector<std::string_view> names;
        const std::vector<double> seconds = state_.memory().backend().run_timed(launches_of(piece, names));
        for (std::size_t index = 0; index < names.size(); ++index)
            add_time(profile_, {names[index], seconds[index]});
    }
}

}  // namespace spume
