// Fills a floating body's slots with the contacts that were found. Each begins with the force that its slot
// bore in the last step, so the solve goes on from step to step, and a stack settles where it stands.
#include "sim/particles/neighbours/members.h"

PASS(gather_contacts)
ITEMS(floating_bodies(sizes))
READS(wall_place wall_face wall_slide)

#include "sim/bodies/response.h"

// A gap may close within the step. An overlap is undone over many (Baumgarte stabilisation).
FN real least_parting_speed(real gap) {
    if (gap > R(0.0)) return -gap / time_step();
    real overlap = max(-gap - contact_slop * constants.spacing, R(0.0));
    return min(R(0.02) * overlap / time_step(), R(0.002) * constants.diverged_speed);
}

struct NearestWall {
    real3 point;
    real3 normal;
    uint carrier;
    real distance;
    real3 sliding;
};

FN real3 sliding_of(uint wall) {
    if (wall < sizes.first_body_wall) return fields.wall_slide.at[wall].velocity;
    BodyWall drawn = bodies.walls.at[wall - sizes.first_body_wall];
    return turned(bodies.states.at[uint(drawn.body)].orientation, drawn.slide);
}

FN void search_row(INOUT(NearestWall) nearest, Members UNUSED(members), Stretch row, bool UNUSED(of_walls)) {
    NO_UNROLL
    for (uint wall = row.begin; wall < row.end; ++wall) {
        real distance =
            length(nearest_image(fields.wall_place.at[wall].position - nearest.point, constants.period));
        if (distance >= nearest.distance || dot(fields.wall_face.at[wall].normal, nearest.normal) < R(0.5) ||
            carrier_of_element(wall) != nearest.carrier)
            continue;
        nearest.distance = distance;
        nearest.sliding = sliding_of(wall);
    }
}

#define Finds NearestWall
#include "sim/particles/neighbours/rows_in_reach.h"

// Only a belt's elements know how it slides.
FN real3 sliding_at(real3 point, Touch touch) {
    NearestWall nearest;
    nearest.point = nearest_image(point, constants.period);
    nearest.normal = touch.normal;
    nearest.carrier = uint(touch.other);
    nearest.distance = constants.spacing;
    nearest.sliding = real3(R(0.0));
    search_walls(nearest, member_at(nearest.point), bounds_at(nearest.point));
    return nearest.sliding;
}

FN bool has_joint(uint body) {
    if (sizes.link_rows == 0U) return false;
    bool is_found = false;
    NO_UNROLL
    for (uint place = links.end_starts.at[body + 1U]; place < links.end_starts.at[body + 2U]; ++place)
        is_found = is_found || int(links.rows.at[links.end_rows.at[place] / 2U].role) == rigid_row;
    return is_found;
}

// What a contact that can bounce does in this step.
struct Bounce {
    bool is_struck;
    bool is_idle;  // neither struck nor pressed
};

FN Contact contact_at(uint body, uint element, Contact last, INOUT(Bounce) bounce) {
    uint wall = bodies.ranges.at[body].first_wall + element;
    Touch touch = bodies.touches.at[wall - sizes.first_floating_wall];
    uint other = uint(touch.other);
    BodyFrame frame = frame_of(bodies.states, bodies.plans, body, constants.period);
    real3 point = frame.centre + touch.arm;

    Contact contact;
    contact.normal = touch.normal;
    // A jointed body has some play. Drawn flush, a joint and a contact would press each other ever harder.
    real play = has_joint(body) ? contact_slop * constants.spacing : R(0.0);
    contact.parting_speed = least_parting_speed(touch.gap + play);
    contact.arm = touch.arm;
    contact.other = touch.other;
    contact.other_arm = real3(R(0.0));
    contact.element = real(element + 1U);
    contact.sliding = has(feature_belts) ? sliding_of(wall) - sliding_at(point, touch) : real3(R(0.0));
    contact.grip = bodies.plans.at[body].friction;
    real restitution = bodies.plans.at[body].restitution;
    real3 relative = velocity_at(frame, touch.arm);
    real3 before_kick = real3(bodies.states.at[body].last_velocity) +
                        cross(real3(bodies.states.at[body].last_spin), touch.arm);
    if (other != 0U) {
        BodyFrame others = frame_of(bodies.states, bodies.plans, other - 1U, constants.period);
        contact.other_arm = arm_to(others, point, constants.period);
        relative -= velocity_at(others, contact.other_arm);
        before_kick -= real3(bodies.states.at[other - 1U].last_velocity) +
                       cross(real3(bodies.states.at[other - 1U].last_spin), contact.other_arm);
    }
    if (floats(other)) {
        contact.grip = min(contact.grip, bodies.plans.at[other - 1U].friction);
        restitution = min(restitution, bodies.plans.at[other - 1U].restitution);
    }

    // An impact is over by the next step, so a force is trusted only as far as it has lasted.
    real last_step = bodies.states.at[body].last_step;
    bool bore_load =
        last.element > R(0.0) && last.other == touch.other && last.impulse > R(0.0) && last_step > R(0.0);
    real force = bore_load ? last.impulse / last_step : R(0.0);
    contact.held = min(force, R(2.0) * last.held + R(0.1) * force);
    contact.impulse = contact.held * time_step();
    contact.friction = bore_load ? contact.impulse / last.impulse * last.friction : real3(R(0.0));
    contact.friction -= dot(contact.friction, touch.normal) * touch.normal;
    contact.change = contact.impulse * touch.normal + contact.friction;

    // Newton's law of impact, unless the bounce would not even clear the slop.
    real approach = -dot(before_kick, touch.normal);
    real gravity = length(real3(constants.gravity));
    real least =
        max(sqrt(R(2.0) * gravity * contact_slop * constants.spacing), R(2.0) * gravity * time_step());
    bool is_pressed = force * bodies.plans.at[body].inverse_mass > R(0.1) * gravity;
    bool can_bounce = restitution > R(0.0) && !is_pressed;
    bounce.is_struck =
        can_bounce && restitution * approach > least && dot(relative, touch.normal) < contact.parting_speed;
    bounce.is_idle = can_bounce && restitution * approach <= least;
    if (bounce.is_struck) contact.parting_speed = restitution * approach;
    return contact;
}

// Tells the other body, once.
FN void announce(uint floating, uint other) {
    uint word = (other - 1U - sizes.first_floating_body) * floating_words(sizes) + floating / 32U;
    uint bit = 1U << (floating % 32U);
    if ((atomic_add(bodies.touched_by.at[word], 0U) & bit) == 0U) atomic_add(bodies.touched_by.at[word], bit);
}

FN void run(uint floating) {
    if (!is_stepping()) return;
    uint used = 0U;
    uint struck = 0U;
    uint idle = 0U;
    NO_UNROLL
    for (uint slot = 0U; slot < contact_slots; ++slot) {
        uint key = bodies.contact_keys.at[floating * contact_stride + slot];
        uint place = floating * contact_slots + slot;
        if (key == 0U) {
            bodies.contacts.at[place].element = R(0.0);
            bodies.contacts.at[place].held = R(0.0);
            continue;
        }
        bodies.contact_keys.at[floating * contact_stride + slot] = 0U;
        Bounce bounce;
        bounce.is_struck = bounce.is_idle = false;
        Contact contact =
            contact_at(sizes.first_floating_body + floating, key & ((1U << contact_index_bits) - 1U),
                       bodies.contacts.at[place], bounce);
        bodies.contacts.at[place] = contact;
        used |= 1U << slot;
        struck |= uint(bounce.is_struck) << slot;
        idle |= uint(bounce.is_idle) << slot;
        if (floats(uint(contact.other))) announce(floating, uint(contact.other));
    }
    bodies.contact_keys.at[floating * contact_stride + contact_slots] = used;
    bodies.contact_keys.at[floating * contact_stride + contact_slots + 1U] = struck;
    bodies.contact_keys.at[floating * contact_stride + contact_slots + 2U] = idle;
}
