// A simulation in a checkpoint: where it stands in time, and its particles.
#include "sim/analysis/walls/wall_map.hpp"
#include "sim/api/checkpoint/blocks.hpp"
#include "sim/api/simulation.hpp"
#include "sim/sph/schedule.h"

namespace spume {
namespace {

// Calls visit(name, number) for each that lasts from one step to the next.
template <class SomeLeg, class SomeClock, class SomeTally, class Visit>
void for_each_number(SomeLeg& leg, SomeClock& clock, SomeTally& tally, Visit visit) {
#define SPUME_NUMBER(member) visit(#member, member)
    SPUME_NUMBER(leg.start), SPUME_NUMBER(leg.end), SPUME_NUMBER(leg.seconds), SPUME_NUMBER(leg.steps);
    SPUME_NUMBER(leg.steps_before), SPUME_NUMBER(leg.rebuilds_before), SPUME_NUMBER(leg.rounds_before);
    visit("leg.iterations_before", leg.effort_before.iterations);
    visit("leg.residual_before", leg.effort_before.residual);

    SPUME_NUMBER(clock.step), SPUME_NUMBER(clock.remaining), SPUME_NUMBER(clock.travel),
        SPUME_NUMBER(clock.speed), SPUME_NUMBER(clock.since_slow_step);

    SPUME_NUMBER(tally.particles), SPUME_NUMBER(tally.entered), SPUME_NUMBER(tally.left),
        SPUME_NUMBER(tally.lost);
    SPUME_NUMBER(tally.steps), SPUME_NUMBER(tally.rebuilds);
    SPUME_NUMBER(tally.rebuild_due), SPUME_NUMBER(tally.steps_since_rebuild);
    SPUME_NUMBER(tally.speed_bits), SPUME_NUMBER(tally.compression_bits), SPUME_NUMBER(tally.viscosity_bits);
    SPUME_NUMBER(tally.leg_rounds), SPUME_NUMBER(tally.leg_iterations), SPUME_NUMBER(tally.leg_residual_bits);
    SPUME_NUMBER(tally.leg_viscous_rounds), SPUME_NUMBER(tally.leg_viscous_iterations);
}

}  // namespace

void Simulation::save(Archive& archive) const {
    archive.put("least_end", leg_.end);
    archive.put<uint>("solves_viscosity", solves_viscosity(scene_) ? 1 : 0);
    Tally of_all = submitter_.tally();
    const auto [particles, entered, left, lost] = submitter_.census();
    std::tie(of_all.particles, of_all.entered, of_all.left, of_all.lost) =
        std::tuple(particles, entered, left, lost);
    if (lockstep_) lockstep_->subdomain().partition().save(archive);
    for_each_number(leg_, submitter_.clock(), of_all,
                    [&](const char* name, auto number) { archive.put(name, number); });
    archive.put("is_sorted", submitter_.tally().is_sorted);
    save_particles(state_, submitter_.tally().particles, archive);
    ground_.save(archive);
    paddles_.save(archive);
    bodies_.save(archive);
    links_.save(archive);
    wall_map_->save(archive);
}

void Simulation::restore(const Archive& archive, const Rebasing& rebasing) {
    archive.format() == 1 ? restore_format_2(migrated_from_format_1(archive), rebasing)
                          : restore_format_2(archive, rebasing);
}

void Simulation::restore_format_2(const Archive& archive, const Rebasing& rebasing) {
    Clock clock{};
    Tally tally{};
    for_each_number(leg_, clock, tally, [&]<class Number>(const char* name, Number& number) {
        number = archive.get<Number>(name);
        if (!std::isfinite(static_cast<double>(number))) Archive::refuse(name);
    });
    if (clock.remaining < 0) Archive::refuse("clock.remaining");

    tally.is_sorted = archive.has("is_sorted") ? archive.get<uint>("is_sorted") : 0;

    if (ground_.restore(archive)) wall_map_->renew([&] { ground_.upload(state_); });
    const auto inflow = [&](std::size_t emitter) {
        return inlets_.velocity_of(emitter, leg_.end - clock.remaining);
    };
    if (!restore_particles(archive, rebasing, scene_.materials.size(), inflow,
                           {state_, submitter_, lockstep_ ? &lockstep_->subdomain() : nullptr}, tally)) {
        tally.is_sorted = 0;
        tally.steps_since_rebuild = most_steps_between_rebuilds;
        schedule_rebuild(state_.constants(), clock, tally);
    }
    // The room that lists and matrix need depends on the backend.
    for (uint Tally::* need : {&Tally::side_groups, &Tally::wet_groups, &Tally::longest_list,
                               &Tally::longest_long_list, &Tally::row_capacity})
        tally.*need = submitter_.tally().*need;
    submitter_.restart(clock, tally, leg_.seconds);

    paddles_.restore(archive);
    bodies_.restore(archive);
    links_.restore(archive);
    wall_map_->restore(archive);
    inlets_.restore(state_);
    if (!archive.has("ground.tiles")) keep_ground_ahead();
    if (clock.remaining > 0) upload_leg();
}

}  // namespace spume
