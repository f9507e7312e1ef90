// The box of each entry of the solids' index, as it stands now.

PASS(bound_solids)
ITEMS(sizes.barriers + sizes.bodies)

FN void run(uint entry) {
    uint carrier = entry + 1U - sizes.barriers;
    real3 middle;
    real3 half_sides;
    if (entry < sizes.barriers) {
        Barrier piece = shapes.barriers.at[entry];
        carrier = uint(piece.body);
        middle = is_room(piece) ? real3(R(0.0)) : R(0.5) * (piece.low + piece.high);
        half_sides = is_room(piece) ? real3(R(1.0e20)) : R(0.5) * (piece.high - piece.low);
    } else {
        middle = real3(bodies.plans.at[carrier - 1U].drawn_centre + bodies.plans.at[carrier - 1U].middle);
        half_sides = real3(bodies.plans.at[carrier - 1U].half_sides);
    }
    if (carrier != 0U) {
        BodyFrame frame = frame_of(bodies.states, bodies.plans, carrier - 1U, constants.period);
        middle = frame.centre + turned(frame.orientation, middle - frame.drawn_centre);
        half_sides = abs(turned(frame.orientation, real3(half_sides.x, R(0.0), R(0.0)))) +
                     abs(turned(frame.orientation, real3(R(0.0), half_sides.y, R(0.0)))) +
                     abs(turned(frame.orientation, real3(R(0.0), R(0.0), half_sides.z)));
    }
    shapes.bounds.at[2U * entry] = real4(middle, R(0.0));
    shapes.bounds.at[2U * entry + 1U] = real4(half_sides, R(0.0));
}
