// Finds the solid that the ball behind a floating body's element would run deepest into in this step.
#include "sim/bodies/seepage.h"
#include "sim/sph/walls/impenetrable.h"

PASS(find_contacts)
ITEMS(sizes.walls - sizes.first_floating_wall)

#include "sim/bodies/body_walls.h"
#include "sim/sph/walls/solids.h"

// Of the contacts that fall into one of a body's slots, the deepest is kept. Among equals, the outermost
// steadies it best, and one that already bears a load stays.
FN void offer(uint wall, uint body, real3 normal, real depth) {
    real3 side = bodies.walls.at[wall - sizes.first_body_wall].arm - real3(bodies.plans.at[body].middle);
    uint octant = uint(side.x > R(0.0)) + 2U * uint(side.y > R(0.0)) + 4U * uint(side.z > R(0.0));
    real3 size = abs(normal);
    uint slot = 3U * octant + (size.x > max(size.y, size.z) ? 0U : 1U + uint(size.z > size.y));
    uint floating = body - sizes.first_floating_body;
    uint element = wall - bodies.ranges.at[body].first_wall;
    bool stays = uint(bodies.contacts.at[floating * contact_slots + slot].element) == element + 1U &&
                 bodies.contacts.at[floating * contact_slots + slot].impulse > R(0.0);
    real favour = length(side) / length(real3(bodies.plans.at[body].half_sides)) + R(0.25) * real(stays);
    uint rank = 1U + uint(min(R(2000.0) * (depth / constants.spacing + contact_slop * favour), R(1022.0)));
    atomic_raise(bodies.contact_keys.at[floating * contact_stride + slot],
                 rank << contact_index_bits | element);
}

// The balls of a thin part are too small to close the gaps between them, so each slides along the part to
// where the other solid is nearest. That is seen from further back, where a rod's side does not mislead.
FN real3 slide_to(Solids solids, uint index, Move move, real3 normal, real play) {
    move.start -= constants.spacing * normal;
    move.reach += constants.spacing;
    Proximity surface = surface_near(solids, index, seen_from(solids, index, move).start, move.reach);
    real3 way = -surface.distance * in_scene(solids, index, surface.normal);
    way -= dot(way, normal) * normal;
    return way * (play / max(length(way), play));
}

// On a round body, the ball rolls across its element to face the other solid. Else the body would be bumpy.
FN real3 roll_to(real3 other_normal, real3 normal, real radius) {
    real3 way = -max(radius, R(0.0)) * (other_normal + normal);
    return length(way) < R(0.5) * constants.spacing ? way : real3(R(0.0));
}

// The parts of a mechanism lie side by side, which a drawing in 2D cannot show.
FN bool are_jointed(uint number, uint other) {
    if (sizes.link_rows == 0U) return false;
    bool is_found = false;
    NO_UNROLL
    for (uint place = links.end_starts.at[number]; place < links.end_starts.at[number + 1U]; ++place) {
        LinkRow row = links.rows.at[links.end_rows.at[place] / 2U];
        is_found =
            is_found || (int(row.measure) != distance_row && uint(row.end + row.other) == number + other);
    }
    return is_found;
}

// A slide stays within the body's bounds, or a rod would seem wider than it is.
FN real3 within_bounds(real3 slide, BodyWall drawn, real4 orientation) {
    real3 ball =
        drawn.arm - drawn.contact_radius * drawn.normal - real3(bodies.plans.at[uint(drawn.body)].middle);
    real3 room =
        max(real3(bodies.plans.at[uint(drawn.body)].half_sides) - constants.spacing - drawn.contact_radius,
            abs(ball));
    return turned(orientation, clamp(ball + turned_back(orientation, slide), -room, room) - ball);
}

FN void run(uint item) {
    uint wall = sizes.first_floating_wall + item;
    BodyWall drawn = bodies.walls.at[wall - sizes.first_body_wall];
    real radius = drawn.contact_radius;
    if (!is_stepping() || radius == R(0.0)) return;
    PlacedWall placed = place_wall(wall);
    placed.arm -= radius * placed.normal;
    Solids solids = all_solids(true);
    Move move = move_from(nearest_image(placed.frame.centre + placed.arm, constants.period),
                          velocity_at(placed.frame, placed.arm));
    // Nothing seeps under a dry body.
    bool is_wet = bodies.states.at[placed.body].force != real4(R(0.0));
    real approach = move.clearance + R(2.5) * move.step * control.clock.at[0].speed + drawn.contact_play;
    real widest = widest_seep * constants.spacing;
    move.reach = radius + (is_wet ? widest : min(approach, widest));

    Touch touch;
    touch.normal = real3(R(0.0));
    real deepest = R(0.0);
    real cover = R(0.0);
    FOR_PIECES_NEAR(index, solids, move) {
        if (carrier_of(solids, index) == placed.body + 1U) continue;
        Move relative = seen_from(solids, index, move);
        Proximity surface = surface_near(solids, index, relative.start, move.reach);
        if (surface.distance >= move.reach) continue;
        real3 slide = drawn.contact_play > R(0.0)
                          ? within_bounds(slide_to(solids, index, move, placed.normal, drawn.contact_play),
                                          drawn, placed.frame.orientation)
                          : roll_to(in_scene(solids, index, surface.normal), placed.normal,
                                    bodies.plans.at[placed.body].round_radius - radius);
        if (slide != real3(R(0.0))) {
            Move slid = move;
            slid.start += slide;
            surface = surface_near(solids, index, seen_from(solids, index, slid).start, move.reach);
        }
        if (surface.distance >= move.reach) continue;
        real gap = surface.distance - radius;
        real3 normal = in_scene(solids, index, surface.normal);
        real covered =
            cover_of(gap / constants.spacing, radius / constants.spacing, -dot(normal, placed.normal));
        if (cover == R(0.0) || covered > max(cover, R(0.0))) cover = covered;
        real depth = move.clearance - gap - move.step * dot(relative.velocity, surface.normal);
        uint other = carrier_of(solids, index);
        if (depth <= deepest) continue;
        if (other > sizes.first_driven_body ? are_jointed(placed.body + 1U, other)
                                            : drawn.spares_ground > R(0.0))
            continue;
        deepest = depth;
        touch.normal = normal;
        touch.gap = gap;
        touch.arm = placed.arm + slide - radius * normal;
        touch.other = real(other);
    }
    if (cover != R(0.0)) bodies.wettings.at[wall - sizes.first_body_wall].cover = cover;
    if (deepest == R(0.0)) return;
    bodies.touches.at[item] = touch;
    offer(wall, placed.body, touch.normal, deepest);
}
