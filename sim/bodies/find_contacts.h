// Finds the solid that the ball behind a floating body's element would run deepest into in this step.
#include "sim/sph/walls/impenetrable.h"

PASS(find_contacts)
ITEMS(sizes.walls - sizes.first_floating_wall)

#include "sim/bodies/body_walls.h"
#include "sim/sph/walls/solids.h"

// Overlap is undone over several steps (Baumgarte stabilisation).
FN real least_parting_speed(real gap, real step) {
    return gap > R(0.0) ? -gap / step : min(R(-0.1) * gap / step, R(0.002) * constants.diverged_speed);
}

// Of the contacts that fall into one of a body's slots, the deepest is kept.
FN void offer(uint wall, uint body, real3 normal, real depth) {
    real3 side = bodies.walls.at[wall - sizes.first_body_wall].arm - real3(bodies.plans.at[body].middle);
    uint octant = uint(side.x > R(0.0)) + 2U * uint(side.y > R(0.0)) + 4U * uint(side.z > R(0.0));
    real3 size = abs(normal);
    uint axis = size.x > max(size.y, size.z) ? 0U : 1U + uint(size.z > size.y);
    uint rank = 1U + uint(min(R(1000.0) * depth / constants.spacing, R(510.0)));
    uint key = rank << contact_index_bits | (wall - bodies.ranges.at[body].first_wall);
    atomic_raise(bodies.contact_keys.at[body * contact_stride + 3U * octant + axis], key);
    atomic_raise(bodies.contact_keys.at[body * contact_stride + contact_slots], 1U);
}

FN void run(uint item) {
    uint wall = sizes.first_floating_wall + item;
    real radius = bodies.walls.at[wall - sizes.first_body_wall].contact_radius;
    if (!is_stepping()) return;
    PlacedWall placed = place_wall(wall);
    placed.arm -= radius * placed.normal;
    Solids solids = all_solids(true);
    Move move = move_from(nearest_image(placed.frame.centre + placed.arm, constants.period),
                          velocity_at(placed.frame, placed.arm));

    Contact contact;
    contact.normal = real3(R(0.0));
    contact.parting_speed = R(0.0);
    contact.impulse = R(0.0);
    contact.friction = real4(R(0.0));
    uint other = 0U;
    real deepest = R(0.0);
    NO_UNROLL
    for (uint index = 0U; index < solids.count; ++index) {
        if (carrier_of(solids, index) == placed.body + 1U) continue;
        Move relative = seen_from(solids, index, move);
        real reach = radius + range_of(relative);
        Proximity surface = surface_near(solids, index, relative.start, reach);
        real gap = surface.distance - radius;
        real depth = move.clearance - gap - move.step * dot(relative.velocity, surface.normal);
        if (surface.distance >= reach || depth <= deepest) continue;
        deepest = depth;
        other = carrier_of(solids, index);
        contact.normal = surface.normal;
        contact.parting_speed = least_parting_speed(gap, move.step);
    }
    if (deepest == R(0.0)) return;

    real3 normal = contact.normal;
    contact.other_arm = real3(R(0.0));
    if (other != 0U) {
        BodyFrame frame = frame_of_carrier(solids, other);
        normal = turned(frame.orientation, normal);
        contact.other_arm = arm_to(frame, move.start, constants.period) - radius * normal;
    }
    contact.normal = normal;
    contact.arm = placed.arm - radius * normal;
    contact.other = real(other);
    bodies.contacts.at[item] = contact;
    offer(wall, placed.body, normal, deepest);
}
