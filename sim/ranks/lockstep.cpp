#include "sim/ranks/lockstep.hpp"

#include <algorithm>
#include <utility>

#include "sim/particles/neighbours/search.hpp"
#include "sim/schemes/passes.hpp"
#include "sim/sph/schedule.h"

namespace spume {

Lockstep::Lockstep(const Scene& scene, DeviceState& state, DeviceMatrix& matrix)
    : scene_(scene), state_(state), matrix_(matrix) {
    state.set_runner([this](const Stages& stages) {
        enqueue(stages);
        flush();
    });
}

void Lockstep::drive(const Stages& opening, uint steps, const Stages& closing) {
    const Step step = step_for(scene_, state_.constants(), state_.sizes());
    state_.run(opening);
    Tally tally = state_.tally();
    const uint last_step = tally.steps + steps;
    for (const Stages* stages = nullptr;;) {
        // Within a solve, all ranks work out the same.
        flush();
        if (stages != &step.round) agree();
        const uint steps_before = std::exchange(tally, state_.tally()).steps;
        const Clock clock = state_.clock();
        if (tally.unstable != 0 || tally.stage == solve_failed || tally.steps == last_step) break;
        if (tally.rebuild_due != 0) {
            rebuild(*(stages = &step.rebuild));
        } else if (clock.remaining > 0) {
            stages =
                &next_stages(step, clock, tally, stages == &step.quick_motion && tally.steps == steps_before);
            enqueue(*stages);
        } else {
            break;
        }
    }
    state_.run(closing);
}

const Stages& Lockstep::next_stages(const Step& step, Clock clock, Tally tally, bool has_waited) {
    if (!state_.sizes().has(feature_solve)) {
        // The device rounds otherwise, and may then have waited for the slow terms.
        plan_step(state_.constants(), state_.sizes(), clock, tally);
        return has_waited || tally.is_slow_step != 0 ? step.motion : step.quick_motion;
    }
    if (is_solving(tally.stage)) return step.round;
    if (tally.stage == solve_done) return step.motion;
    if (tally.stage == solve_halfway) return step.pressure_assembly;
    state_.make_room(tally);
    matrix_.prepare();
    return step.viscous_assembly.empty() ? step.pressure_assembly : step.viscous_assembly;
}

void Lockstep::rebuild(const Stages& stages) {
    const Stages search = neighbour_search();
    const auto first = std::ranges::find(stages, search.front().name, &Stage::name);
    Stages part;
    part.assign(stages.begin(), first);
    state_.run(part);
    subdomain_.rebuild();
    part.assign(first + std::ssize(search), stages.end());
    state_.run(part);

    Clock clock = state_.clock();
    Tally tally = state_.tally();
    commit_rebuild(state_.sizes(), clock, tally);
    state_.set_clock(clock);
    state_.set_tally(tally);
}

void Lockstep::enqueue(const Stages& stages) {
    static const std::array schedulers{pass::begin_step({}).name, pass::begin_solve().name};
    for (const Stage& stage : stages) {
        // Whether a rank has any pairs to sum is its own affair, and the others may need its halo.
        if (stage.pairs_of.empty() && stage.items(state_.sizes()) == 0) continue;
        if (std::ranges::count(schedulers, stage.name) > 0) agree();
        reduce(reductions_.before(), stage);
        enqueue_with_halo(stage);
        subdomain_.mark_stale(stage.writes);
        is_agreed_ = false;
        reduce(reductions_.after(), stage);
    }
}

void Lockstep::enqueue_with_halo(const Stage& stage) {
    Launch launch = state_.launch_of(stage);
    if (const std::vector<Strip> stale = subdomain_.take_stale(stage.nearby); !stale.empty()) {
        Courier& courier = subdomain_.courier();
        std::ranges::copy(courier.packing(stale), std::back_inserter(pending_));
        flush();
        // Only the groups in the side slots have neighbours in the halo, so the others are summed meanwhile.
        Launch inner = launch;
        inner.first = launch.items =
            stage.pairs_of == "fluid" ? state_.sizes().side_slots * group_size : launch.items;
        state_.memory().backend().run_beside({&inner, 1}, [&] { courier.carry(stale); });
        pending_ = courier.unpacking(stale);
    }
    pending_.push_back(launch);
}

void Lockstep::reduce(const Reductions::Table& table, const Stage& stage) {
    const auto found = table.find(stage.name);
    if (found == table.end()) return;
    flush();
    found->second();
}

void Lockstep::agree() {
    if (std::exchange(is_agreed_, true)) return;
    flush();
    reductions_.agree_on_tally();
}

void Lockstep::flush() {
    if (!pending_.empty()) state_.memory().backend().run_once(std::exchange(pending_, {}));
}

}  // namespace spume
