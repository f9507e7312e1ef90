#include "sim/api/checkpoint/stored_bodies.hpp"

#include "sim/api/checkpoint/blocks.hpp"

namespace spume {
namespace {

// What lasts from one step to the next. The scene gives the rest.
const Members body_members{SPUME_STORED(Rigid, centre, 3),
                           SPUME_STORED(Rigid, remainder, 3),
                           SPUME_STORED(Rigid, orientation, 4),
                           SPUME_STORED(Rigid, velocity, 3),
                           SPUME_STORED(Rigid, spin, 3),
                           SPUME_STORED(Rigid, last_velocity, 3),
                           SPUME_STORED(Rigid, last_step, 1),
                           SPUME_STORED(Rigid, last_spin, 3),
                           SPUME_STORED(Rigid, acceleration, 3),
                           SPUME_STORED(Rigid, spin_rate, 3),
                           SPUME_STORED(Rigid, angular_momentum, 3),
                           SPUME_STORED(Rigid, force, 3),
                           SPUME_STORED(Rigid, torque, 3),
                           SPUME_STORED(Rigid, impulse, 3),
                           SPUME_STORED(Rigid, angular_impulse, 3)};
// A checkpoint may be older than these, which then start at 0.
const Members held_members{SPUME_STORED(Rigid, twisting, 1), SPUME_STORED(Rigid, seep_head, 1),
                           SPUME_STORED(Rigid, seep_share, 1), SPUME_STORED(Rigid, seep_density, 1)};
const Members contact_members{SPUME_STORED(Contact, other, 1), SPUME_STORED(Contact, element, 1),
                              SPUME_STORED(Contact, friction, 3), SPUME_STORED(Contact, impulse, 1),
                              SPUME_STORED(Contact, held, 1)};

const Members row_members{SPUME_STORED(RowState, jacobian.value, 1), SPUME_STORED(RowState, pushed, 3),
                          SPUME_STORED(RowState, work, 1),           SPUME_STORED(RowState, force, 1),
                          SPUME_STORED(RowState, rate, 1),           SPUME_STORED(RowState, side, 1),
                          SPUME_STORED(RowState, drift, 1)};
const Members node_members{SPUME_STORED(LineNode, place, 3),     SPUME_STORED(LineNode, remainder, 3),
                           SPUME_STORED(LineNode, velocity, 3),  SPUME_STORED(LineNode, inverse_mass, 12),
                           SPUME_STORED(LineNode, flow, 3),      SPUME_STORED(LineNode, density, 1),
                           SPUME_STORED(LineNode, flow_rate, 3), SPUME_STORED(LineNode, tautness, 1)};

// The device's records, with those members as they were stored.
template <class Record>
std::vector<Record> with_stored(std::vector<Record> records, const Archive& archive, std::string_view prefix,
                                const Members& members) {
    const std::vector<double> numbers =
        get_members(archive, prefix, records.size(), reals_in<Record>, members);
    for (std::size_t index = 0; index < records.size(); ++index) {
        for (const Member& member : members)
            std::copy_n(&numbers[index * reals_in<Record> + member.first], member.count,
                        reinterpret_cast<real*>(&records[index]) + member.first);
    }
    return records;
}

}  // namespace

void save_bodies(const DeviceState& state, Archive& archive) {
    const Arguments& arguments = state.arguments();
    const Sizes& sizes = state.sizes();
    const auto save = [&](std::string_view prefix, auto array, std::size_t count, const Members& members) {
        if (count > 0) put_entries(archive, prefix, state.memory(), array, count, members);
    };
    if (sizes.has(feature_moving_walls))
        save("listed_bodies", arguments.bodies.listed_states, sizes.bodies, body_members);
    save("bodies", arguments.bodies.states, sizes.bodies, body_members);
    save("bodies", arguments.bodies.states, sizes.bodies, held_members);
    save("contacts", arguments.bodies.contacts, std::size_t{contact_slots} * floating_bodies(sizes),
         contact_members);
    save("links", arguments.links.states, sizes.link_rows, row_members);
    save("lines", arguments.links.nodes, sizes.line_nodes, node_members);
}

void restore_listed_bodies(const Archive& archive, DeviceState& state) {
    state.memory().upload(state.arguments().bodies.states,
                          get_entries<Rigid>(archive, "listed_bodies", state.sizes().bodies, body_members));
}

void restore_bodies(const Archive& archive, const Vec3& shift, DeviceState& state) {
    const Arguments& arguments = state.arguments();
    const Sizes& sizes = state.sizes();
    DeviceMemory& memory = state.memory();
    std::vector<Rigid> bodies = get_entries<Rigid>(archive, "bodies", sizes.bodies, body_members);
    for (Rigid& body : bodies) body.centre += real4(shift, 0);
    if (archive.has("contacts.held")) {
        bodies = with_stored(bodies, archive, "bodies", held_members);
        memory.upload(
            arguments.bodies.contacts,
            get_entries<Contact>(archive, "contacts", std::size_t{contact_slots} * floating_bodies(sizes),
                                 contact_members));
    }
    memory.upload(arguments.bodies.states, bodies);

    memory.upload(arguments.links.states,
                  get_entries<RowState>(archive, "links", sizes.link_rows, row_members));
    std::vector<LineNode> nodes =
        with_stored(memory.download(arguments.links.nodes, sizes.line_nodes), archive, "lines", node_members);
    for (LineNode& node : nodes) node.place += real4(shift, 0);
    memory.upload(arguments.links.nodes, nodes);
}

}  // namespace spume
