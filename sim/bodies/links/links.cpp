#include "sim/bodies/links/links.hpp"

#include "sim/bodies/links/bearings.hpp"
#include "sim/bodies/passes.hpp"

namespace spume {

Stages constraint_stages(const Sizes& sizes, int rounds, bool with_contacts, double kept_by_lines) {
    const bool has_links = sizes.link_rows > 0;
    const Stages round{when(with_contacts, {pass::resolve_contacts({.sweeps = rounds == 1 ? 8.0 : 4.0}),
                                            pass::apply_contacts()}),
                       when(has_links, {pass::couple_links(), pass::solve_links(), pass::apply_links()})};
    Stages stages{when(with_contacts, {pass::gather_contacts(), pass::apply_contacts()}),
                  when(has_links, {pass::surround_nodes({.kept = kept_by_lines}), pass::aim_links(),
                                   pass::apply_links()})};
    for (int count = 0; count < rounds; ++count) stages = {stages, round};
    return {stages, when(has_links, {pass::tally_links(), pass::move_nodes()})};
}

Links::Links(const Scene& scene, DeviceState& state, const std::vector<Pose>& poses, const LinkPlaces& places)
    : scene_(scene), state_(state) {
    if (scene.links.empty()) return;
    LinkTables tables = lay_out_links(scene, poses);
    ranges_ = tables.ranges;
    are_lines_placed_ = places.nodes.size() == tables.nodes.size();
    for (std::size_t node = 0; are_lines_placed_ && node < tables.nodes.size(); ++node)
        tables.nodes[node].place = {places.nodes[node] - scene.origin(), 0};
    std::vector<RowState> states(tables.rows.size());
    for (std::size_t link = 0; places.angles.size() == ranges_.size() && link < ranges_.size(); ++link) {
        for (std::size_t row = ranges_[link].first; row < ranges_[link].end; ++row)
            states[row].jacobian.value = tables.rows[row].role == rigid_row ? 0 : places.angles[link];
    }
    state.rebind([&, &memory = state.memory()](Arguments& arguments) {
        LinkArrays& links = arguments.links;
        arguments.sizes.link_rows = static_cast<uint>(tables.rows.size());
        arguments.sizes.link_islands = static_cast<uint>(tables.island_starts.size() - 1);
        arguments.sizes.line_nodes = static_cast<uint>(tables.nodes.size());
        memory.assign(links.rows, tables.rows);
        memory.assign(links.states, states);
        memory.assign(links.nodes, tables.nodes);
        memory.assign(links.end_starts, tables.end_starts);
        memory.assign(links.end_rows, tables.end_rows);
        memory.assign(links.island_starts, tables.island_starts);
        memory.assign(links.row_starts, tables.row_starts);
        memory.allocate(links.matrix, tables.row_starts.back());
        memory.allocate(links.factors, tables.row_starts.back());
        memory.allocate(links.unknowns, tables.rows.size());
    });
}

// By dynamic relaxation, which knows any bed and any waterline: the lines fall, critically damped, between
// bodies that are held.
void Links::settle_lines(std::vector<Rigid> bodies) {
    constexpr int steps = 600;
    constexpr double radians_in_step = 0.04;
    const double gravity = glm::length(scene_.gravity);
    if (are_lines_placed_ || gravity == 0) return;
    for (Rigid& body : bodies) {
        body.velocity = body.spin = real4(0);
        body.mass_share = body.inertia_share = 0;
    }
    state_.memory().upload(state_.arguments().bodies.states, bodies);
    double longest = 0;
    double least_weight = 1;  // in the fluid, as a share of that in air
    for (const Link& link : scene_.links) {
        if (link.nodes() == 0) continue;
        longest = std::max(longest, link.length);
        const double displaced =
            scene_.densest().density * std::numbers::pi / 4 * std::pow(link.line.diameter, 2);
        least_weight = std::min(least_weight, std::abs(link.line.mass_per_length - displaced) /
                                                  (link.line.mass_per_length + displaced));
    }
    const Stages stages = constraint_stages(state_.sizes(), 2, false, 1 - 2 * radians_in_step);
    const auto settle = [&](double weight) {
        state_.run_as_step(stages, radians_in_step / (2 * std::sqrt(weight * gravity / longest)), steps);
    };
    settle(1);
    // A fibre rope sinks slowly.
    if (least_weight < 0.5) settle(std::max(least_weight, 0.01));
}

void Links::start(const Stages& loads, double step, double time) {
    if (ranges_.empty()) return;
    DeviceMemory& memory = state_.memory();
    const auto& [sizes, links] = std::tie(state_.sizes(), state_.arguments().links);
    const RigidArray states = state_.arguments().bodies.states;
    const std::vector<Rigid> bodies = memory.download(states, sizes.bodies);
    state_.run_as_step(loads, step);  // which also finds where the air is
    settle_lines(bodies);
    std::vector<LineNode> nodes = memory.download(links.nodes, sizes.line_nodes);
    for (LineNode& node : nodes) node.velocity = {scene_.frame_velocity, 0};
    memory.upload(links.nodes, nodes);

    // A trial of the first step gives the first forces.
    memory.upload(states, bodies);
    state_.run_as_step({loads, constraint_stages(sizes, 4, false)}, step);
    if (scene_.has_probe(ProbeKind::link)) {
        auto [forces, powers] = sums(step);
        forces_.start(time, scene_.output.probes_every, std::move(forces));
        powers_.start(time, scene_.output.probes_every, std::move(powers));
    }
    std::vector<RowState> rows = row_states();
    for (RowState& row : rows) row.jacobian.value -= step * row.rate;
    memory.upload(links.states, rows);
    memory.upload(links.nodes, nodes);
    memory.upload(states, bodies);
}

Links::Sums Links::sums(double seconds) const {
    const std::vector<RowState> rows = row_states();
    const double scale = scene_.particle_mass() / seconds;
    Sums sums;
    std::vector<LinkLoad> loads;
    for (std::size_t link = 0; const auto [first, end] : ranges_) {
        const bool is_line = scene_.links[link++].kind == LinkKind::line;
        const Jacobian& free = rows[end - 1].jacobian;
        LinkLoad& load =
            loads.emplace_back(LinkLoad{.axis = free.push == Vec3(0) ? Vec3(free.turn) : free.push});
        for (std::size_t row = is_line ? end - 1 : first; row < end; ++row)
            (rows[row].jacobian.push == Vec3(0) ? load.moment : load.force) += scale * rows[row].pushed;
        sums.works.push_back(is_line ? 0 : scale * rows[end - 1].work);
    }
    sums.impulses = bearing_forces(scene_, loads);
    return sums;
}

void Links::end_leg(double time) {
    if (forces_.is_empty()) return;
    auto [impulses, works] = sums(1);
    forces_.add_leg(time, std::move(impulses));
    powers_.add_leg(time, std::move(works));
}

void Links::set_damping(std::size_t link, double damping) {
    const LinkRowArray array = state_.arguments().links.rows;
    std::vector<LinkRow> rows = state_.memory().download(array, ranges_.at(link).end);
    rows.back().damping = damping / scene_.particle_mass();
    state_.memory().upload(array, rows);
}

std::vector<LinkReading> Links::readings(const std::vector<Pose>& poses) const {
    if (forces_.is_empty()) return {};
    const std::vector<RowState> rows = row_states();
    std::vector<LinkReading> readings;
    for (const Link& link : scene_.links) {
        const std::size_t index = readings.size();
        const auto [first, end] = ranges_[index];
        double position = 0;
        for (std::size_t row = link.nodes() > 0 ? first : end - 1; row < end; ++row)
            position += rows[row].jacobian.value;
        if (link.kind == LinkKind::ball) {
            const std::optional<std::size_t> held_to = link.other;
            const glm::dquat other = held_to ? poses[*held_to].orientation : Pose{}.orientation;
            const glm::dquat turn = glm::conjugate(other) * poses[link.body].orientation;
            position = 2 * std::atan2(glm::length(Vec3(turn.x, turn.y, turn.z)), std::abs(turn.w));
        }
        if (link.kind == LinkKind::hinge || link.kind == LinkKind::ball) position = glm::degrees(position);
        readings.push_back({glm::length(forces_[index]), position, powers_[index]});
    }
    return readings;
}

std::vector<Vec3> Links::line_nodes() const {
    std::vector<Vec3> places;
    for (const LineNode& node :
         state_.memory().download(state_.arguments().links.nodes, state_.sizes().line_nodes))
        places.push_back(scene_.origin() + Vec3(node.place));
    return places;
}

LinkPlaces Links::places() const {
    const std::vector<RowState> rows = row_states();
    LinkPlaces places{.nodes = line_nodes()};
    for (std::size_t link = 0; link < ranges_.size(); ++link)
        places.angles.push_back(
            scene_.links[link].kind == LinkKind::hinge ? rows[ranges_[link].end - 1].jacobian.value : 0);
    return places;
}

void Links::save(Archive& archive) const {
    if (forces_.is_empty()) return;
    forces_.save(archive, "link_sums", "impulse");
    powers_.save(archive, "link_sums", "work");
}

void Links::restore(const Archive& archive) {
    if (forces_.is_empty()) return;
    forces_.restore(archive, "link_sums", "impulse");
    powers_.restore(archive, "link_sums", "work");
}

}  // namespace spume
