// Decides whether this step runs, how long it is, and whether the lists must be rebuilt after it.
#include "sim/sph/schedule.h"

PASS(begin_step)
ITEMS(1U)
PARAMETERS(real has_slow_terms;)  // 0 if their passes do not follow; a step that needs them then waits

// An impact can raise a pressure that the step is too long for. Then it is solved again, with a shorter one.
FN bool accept_solve(Clock clock, INOUT(Tally) tally) {
    if (tally.stage != solve_done) return false;
    tally.stage = solve_idle;
    tally.compression_bits = tally.next_compression_bits;
    tally.next_compression_bits = 0U;
    return clock.step <= R(1.5) * longest_step_at(constants, clock, tally);
}

FN void run(uint item) {
    Clock clock = control.clock.at[item];
    Tally tally = control.tally.at[item];

    commit_rebuild(sizes, clock, tally);
    bool is_due = is_ready_to_step(clock, tally);
    if (is_due && !has(feature_solve)) {
        Clock planned_clock = clock;
        Tally planned = tally;
        plan_step(constants, sizes, planned_clock, planned);
        is_due = planned.is_slow_step == 0U || parameters().has_slow_terms > R(0.0);
        if (is_due) {
            clock = planned_clock;
            tally = planned;
        }
    }
    if (is_due && has(feature_solve)) is_due = accept_solve(clock, tally);
    tally.stepping = uint(is_due);
    if (is_due) {
        take_step(constants, clock, tally);
        // Starting just under the last maximum spares nearly all particles their atomic operation.
        tally.speed_bits = float_bits(R(0.9375) * clock.speed);
    }

    control.clock.at[item] = clock;
    control.tally.at[item] = tally;
}
