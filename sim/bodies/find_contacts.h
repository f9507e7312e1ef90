// Finds the solid that a floating body's wall particle, taken as a ball, would run deepest into in this step.
#include "sim/particles/arguments.h"
#include "sim/sph/terms/viscosity.h"
#include "sim/sph/walls/impenetrable.h"

BEGIN_PASS(find_contacts)

#include "sim/bodies/stances.h"
#include "sim/sph/walls/solids.h"

// Overlap is undone gently.
FN real least_parting_speed(real gap, real step) {
    return gap > R(0.0) ? -gap / step : min(R(-0.1) * gap / step, R(0.002) * constants.diverged_speed);
}

FN void offer(uint wall, uint body, real3 normal, real depth) {
    real3 side =
        real3(fields.wall_seats.at[wall - sizes.first_body_wall]) - real3(fields.body_plans.at[body].middle);
    uint octant = uint(side.x > R(0.0)) + 2U * uint(side.y > R(0.0)) + 4U * uint(side.z > R(0.0));
    real3 size = abs(normal);
    uint axis = size.x > max(size.y, size.z) ? 0U : 1U + uint(size.z > size.y);
    uint rank = 1U + uint(min(R(1000.0) * depth / constants.spacing, R(510.0)));
    uint key = rank << contact_index_bits | (wall - fields.body_ranges.at[body].first_wall);
    atomic_raise(fields.contact_keys.at[body * contact_stride + 3U * octant + axis], key);
    atomic_raise(fields.contact_keys.at[body * contact_stride + contact_slots], 1U);
}

FN void run(uint item) {
    uint wall = sizes.first_floating_wall + item;
    real radius = w_of(fields.wall_slides.at[wall - sizes.first_body_wall]);
    if (!is_stepping(fields.tally) || radius == R(0.0)) return;
    Seat seat = seat_of(wall);
    Solids solids = all_solids(true);
    Move move = move_from(nearest_image(seat.stance.centre + seat.arm, constants.period),
                          velocity_at(seat.stance, seat.arm));

    Contact contact;
    contact.normal = real4(R(0.0));
    contact.friction = real4(R(0.0));
    uint other = 0U;
    real deepest = R(0.0);
    NO_UNROLL
    for (uint index = 0U; index < solids.count; ++index) {
        if (carrier_of(solids, index) == seat.body + 1U) continue;
        Move relative = seen_from(solids, index, move);
        real reach = radius + range_of(relative);
        real4 surface = surface_near(solids, index, relative.start, reach);
        real gap = surface.w - radius;
        real depth = move.clearance - gap - move.step * dot(relative.velocity, real3(surface));
        if (surface.w >= reach || depth <= deepest) continue;
        deepest = depth;
        other = carrier_of(solids, index);
        contact.normal = real4(real3(surface), least_parting_speed(gap, move.step));
    }
    if (deepest == R(0.0)) return;

    real3 normal = real3(contact.normal);
    contact.other_arm = real4(R(0.0));
    if (other != 0U) {
        Stance stance = stance_of_carrier(solids, other);
        normal = turned(stance.orientation, normal);
        contact.other_arm = real4(arm_to(stance, move.start, constants.period) - radius * normal, R(0.0));
    }
    contact.normal = real4(normal, contact.normal.w);
    contact.arm = real4(seat.arm - radius * normal, real(other));
    fields.contacts.at[item] = contact;
    offer(wall, seat.body, normal, deepest);
}

END_PASS
