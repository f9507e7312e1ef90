// The ends of the links' rows. Include after PASS, since these use its arguments.

#include "sim/bodies/response.h"

FN bool is_node(uint number) {
    return number > sizes.bodies;
}

FN End end_of(uint number) {
    End end;
    end.orientation = real4(R(0.0), R(0.0), R(0.0), R(1.0));
    end.centre = real3(R(0.0));
    end.remainder = real3(R(0.0));
    end.velocity = real3(R(0.0));
    end.spin = real3(R(0.0));
    if (is_node(number)) {
        uint node = number - sizes.bodies - 1U;
        end.centre = real3(links.nodes.at[node].place);
        end.remainder = real3(links.nodes.at[node].remainder);
        end.velocity = real3(links.nodes.at[node].velocity);
    } else if (number != 0U) {
        end.orientation = bodies.states.at[number - 1U].orientation;
        end.centre = real3(bodies.states.at[number - 1U].centre);
        end.remainder = real3(bodies.states.at[number - 1U].remainder);
        end.velocity = real3(bodies.states.at[number - 1U].velocity);
        end.spin = real3(bodies.states.at[number - 1U].spin);
    }
    return end;
}

// Over the step. Taken halfway through it, the rate is right for a curved path too, so a joint neither
// drifts nor takes energy (SHAKE: Ryckaert, Ciccotti and Berendsen 1977).
FN real rate_over_step(LinkRow row) {
    End end = end_of(uint(row.end));
    End other = end_of(uint(row.other));
    return rate_of(jacobian_of(row, end, other, R(0.5) * time_step()), end, other);
}

// What a unit of a row's impulse gives one of its ends.
struct Wrench {
    real3 impulse;
    real3 moment;
};

// `entry` is as in end_rows.
FN Wrench wrench_of(uint entry) {
    Jacobian jacobian = links.states.at[entry / 2U].jacobian;
    real side = links.states.at[entry / 2U].side;
    Wrench wrench;
    wrench.impulse = (entry % 2U == 0U ? side : -side) * jacobian.push;
    wrench.moment = side * real3(entry % 2U == 0U ? jacobian.turn : jacobian.other_turn);
    return wrench;
}

// The velocity and the spin that it gives that end, in the places of its impulse and its moment.
FN Wrench response_to(Wrench wrench, uint number) {
    Wrench response;
    response.impulse = is_node(number)
                           ? applied(links.nodes.at[number - sizes.bodies - 1U].inverse_mass, wrench.impulse)
                           : velocity_from(number, wrench.impulse);
    response.moment = is_node(number) ? real3(R(0.0)) : spin_from(number, wrench.moment);
    return response;
}

FN real coupling_of(Wrench wrench, Wrench response) {
    return dot(wrench.impulse, response.impulse) + dot(wrench.moment, response.moment);
}
