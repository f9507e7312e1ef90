// Tells the host where the run stands.

PASS(report)
ITEMS(1U)

FN void run(uint item) {
    control.reported_clock.at[item] = control.clock.at[item];
    control.reported_tally.at[item] = control.tally.at[item];
}
