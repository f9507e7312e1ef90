#include "sim/api/checkpoint/stored_particles.hpp"

#include <cstddef>

#include "sim/api/checkpoint/blocks.hpp"

namespace spume {
namespace {

// What changes of a body and of an emitter. The scene gives the rest.
#define SPUME_STORED(Record, name, count)                   \
    Member {                                                \
        #name, offsetof(Record, name) / sizeof(real), count \
    }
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
const Members emitter_members{SPUME_STORED(Emitter, lead, 1), SPUME_STORED(Emitter, emitted, 1),
                              SPUME_STORED(Emitter, is_fresh, 1), SPUME_STORED(Emitter, listed_lead, 1)};

constexpr std::array<std::string_view, 6> required_fields{"state", "velocity",   "position_remainder",
                                                          "id",    "properties", "heat"};

bool walls_move(const Sizes& sizes) {
    return sizes.has(feature_moving_walls) || sizes.emitters > 0;
}

// The entries of a field, or of an array of the same type.
template <class T>
std::vector<T> stored(const Archive& archive, std::string_view prefix, std::string_view field, Array<T> array,
                      std::size_t count) {
    return get_entries<T>(archive, prefix, count, members_of(field, array));
}

template <class T>
void overwrite(DeviceMemory& memory, Array<T> array, std::size_t first, const std::vector<T>& values) {
    std::vector<T> all = memory.download(array, values.empty() ? 0 : first);
    all.insert(all.end(), values.begin(), values.end());
    memory.upload(array, all);
}

std::vector<Emitter> stored_emitters(const Archive& archive, const DeviceState& state) {
    std::vector<Emitter> emitters =
        state.memory().download(state.arguments().openings.emitters, state.sizes().emitters);
    for (std::size_t index = 0;
         const Emitter& saved : get_entries<Emitter>(archive, "emitters", emitters.size(), emitter_members)) {
        Emitter& emitter = emitters[index++];
        std::tie(emitter.lead, emitter.emitted, emitter.is_fresh, emitter.listed_lead) =
            std::tie(saved.lead, saved.emitted, saved.is_fresh, saved.listed_lead);
    }
    return emitters;
}

void upload_fluid(const Archive& archive, uint particles, const Rebasing& rebasing, DeviceState& state) {
    for_each_field(
        [&]<class T>(const FieldInfo& field, Array<T> array) {
            if (field.role != FieldInfo::carried || !state.sizes().has(field.exists)) return;
            // A checkpoint may be older than a field, which then starts at 0.
            const bool is_new =
                std::ranges::count(required_fields, field.name) == 0 &&
                !archive.has("fluid." + std::string(members_of(field.name, array).front().name));
            std::vector<T> values = is_new ? std::vector<T>(particles, T{})
                                           : stored(archive, "fluid", field.name, array, particles);
            if constexpr (std::is_same_v<T, State>) {
                for (State& each : values)
                    each = {each.position + rebasing.shift, rebasing.compression_scale * each.compression};
            }
            state.memory().upload(array, values);
        },
        state.fields());
}

// Says whether the particles have kept their order. Another device's rounding can change it.
bool rebuild_as_listed(const Archive& archive, uint particles, DeviceState& state, Submitter& submitter) {
    const auto& [fields, sizes, bodies] = std::tie(state.fields(), state.sizes(), state.arguments().bodies);
    DeviceMemory& memory = state.memory();
    std::vector<State> fluid(particles, State{});
    for (int axis = 0; const char* name : {"listed_x", "listed_y", "listed_z"}) {
        for (uint particle = 0; const double place : stored(archive, "fluid", name, RealArray{}, particles))
            fluid[particle++].position[axis] = place;
        ++axis;
    }
    memory.upload(fields.state, fluid);
    const std::vector<uint> ids = stored(archive, "fluid", "id", fields.id, particles);
    memory.upload(fields.id, ids);
    if (sizes.has(feature_moving_walls)) {
        overwrite(memory, fields.state, sizes.first_moving_wall,
                  stored(archive, "listed_walls", "state", fields.state,
                         sizes.walls.end - sizes.first_moving_wall));
        memory.upload(bodies.states,
                      get_entries<Rigid>(archive, "listed_bodies", sizes.bodies, body_members));
    }
    std::vector<Emitter> emitters = stored_emitters(archive, state);
    for (Emitter& emitter : emitters) emitter.lead = emitter.listed_lead;
    memory.upload(state.arguments().openings.emitters, emitters);

    submitter.restart({}, {.particles = particles, .rebuild_due = 1, .relisting = 1}, 0);
    while (submitter.tally().rebuild_due != 0) submitter.submit();
    return submitter.tally().particles == particles && memory.download(fields.id, particles) == ids;
}

struct Walls {
    std::vector<State> state;
    std::vector<real4> velocity;
};

std::vector<uint> emitter_walls_in(const DeviceState& state) {
    return state.memory().download(state.arguments().openings.emitter_walls,
                                   std::size_t{state.sizes().emitters} * state.sizes().emitter_walls);
}

// As this simulation has laid them out, with the moving ones on these bodies.
Walls walls_on(std::vector<Rigid> bodies, const DeviceState& state) {
    const Sizes& sizes = state.sizes();
    const DeviceMemory& memory = state.memory();
    Walls walls{memory.download(state.fields().state, sizes.walls.end),
                memory.download(state.fields().velocity, sizes.walls.end)};
    std::vector<RigidPlan> plans = memory.download(state.arguments().bodies.plans, sizes.bodies);
    const auto drawn =
        memory.download(state.arguments().bodies.walls, sizes.walls.end - sizes.first_body_wall);
    for (uint wall = sizes.first_moving_wall; wall < sizes.walls.end; ++wall) {
        const BodyWall& own = drawn[wall - sizes.first_body_wall];
        const BodyFrame frame = frame_of({{bodies.data()}}, {{plans.data()}}, static_cast<uint>(own.body),
                                         state.constants().period);
        const Vec3 arm = turned(frame.orientation, own.arm);
        walls.state[wall] = {frame.centre + arm, 0};
        walls.velocity[wall] = {velocity_at(frame, arm), 0};
    }
    walls.state.erase(walls.state.begin(), walls.state.begin() + sizes.walls.first);
    walls.velocity.erase(walls.velocity.begin(), walls.velocity.begin() + sizes.walls.first);
    return walls;
}

// A larger domain has other walls, in another order. So may another version of Spume.
bool has_these_walls(const Archive& archive, std::vector<State> walls, const DeviceState& state) {
    if (archive.text("walls.compression").size() != walls.size() * real_bytes(precision_of(archive)))
        return false;
    const std::vector<State> saved = stored(archive, "walls", "state", StateArray{}, walls.size());
    for (const uint wall : emitter_walls_in(state)) walls[wall] = saved[wall];
    return std::ranges::equal(
        walls, saved, [&constants = state.constants()](const State& own, const State& other) {
            return glm::length(nearest_image(own.position - other.position, constants.period)) <=
                   0.1 * constants.spacing;
        });
}

// Passes use a material as an index.
void check_fluid(const Archive& archive, uint particles, std::size_t materials, const Sizes& sizes) {
    if (archive.all<uint>("fluid.id").size() != particles) Archive::refuse("fluid.id");
    if (!sizes.has(feature_heterogeneous)) return;
    for (const double material : stored(archive, "fluid", "material", RealArray{}, particles)) {
        if (material < 0 || material >= static_cast<double>(materials)) Archive::refuse("fluid.material");
    }
}

}  // namespace

void save_particles(const DeviceState& state, uint particles, Archive& archive) {
    const auto& [fields, sizes, bodies] = std::tie(state.fields(), state.sizes(), state.arguments().bodies);
    const DeviceMemory& memory = state.memory();
    const auto put = [&](std::string_view prefix, std::string_view field, auto array, uint first, uint end) {
        put_entries(archive, prefix, memory, array, first, end, members_of(field, array));
    };
    archive.put_text("precision", std::string(name_of(memory.precision())));
    archive.put("places", owned(sizes.fluid));
    for_each_field(
        [&](const FieldInfo& field, auto array) {
            if (field.role != FieldInfo::scratch && sizes.has(field.exists))
                put("fluid", field.name, array, 0, particles);
        },
        fields);

    put("walls", "state", fields.state, sizes.walls.first, sizes.walls.end);
    if (walls_move(sizes)) {
        put("walls", "velocity", fields.velocity, sizes.walls.first, sizes.walls.end);
        put("walls.kicked", "kicked", fields.kicked, sizes.walls.first, sizes.walls.end);
    }
    if (sizes.has(feature_moving_walls)) {
        put("listed_walls", "state", bodies.listed_walls, 0, sizes.walls.end - sizes.first_moving_wall);
        put_entries(archive, "listed_bodies", memory, bodies.listed_states, 0, sizes.bodies, body_members);
    }
    if (sizes.bodies > 0)
        put_entries(archive, "bodies", memory, bodies.states, 0, sizes.bodies, body_members);
    if (sizes.emitters > 0)
        put_entries(archive, "emitters", memory, state.arguments().openings.emitters, 0, sizes.emitters,
                    emitter_members);
}

bool restore_particles(const Archive& archive, const Rebasing& rebasing, const Tally& tally,
                       std::size_t materials, const std::function<Vec3(std::size_t)>& inflow,
                       DeviceState& state, Submitter& submitter) {
    const auto& [fields, sizes] = std::tie(state.fields(), state.sizes());
    DeviceMemory& memory = state.memory();
    const auto places = archive.get<uint>("places");
    // Only inlets add places, by half of the fluid at a time.
    const double most_places = 1.5 * (owned(sizes.fluid) + 1.0 * tally.entered + 1) + 8.0 * sizes.emitters;
    if (tally.particles > places || places > most_places) Archive::refuse("places");
    check_fluid(archive, tally.particles, materials, sizes);
    if (places > owned(sizes.fluid)) state.reserve_fluid(places);

    std::vector<Rigid> bodies = get_entries<Rigid>(archive, "bodies", sizes.bodies, body_members);
    for (Rigid& body : bodies) body.centre += real4(rebasing.shift, 0);
    Walls walls = walls_on(bodies, state);

    bool has_lists = false;
    if (rebasing == Rebasing{} && places == owned(sizes.fluid) &&
        has_these_walls(archive, walls.state, state)) {
        has_lists = tally.rebuild_due != 0 || rebuild_as_listed(archive, tally.particles, state, submitter);
        const std::size_t count = walls.state.size();
        walls.state = stored(archive, "walls", "state", fields.state, count);
        if (walls_move(sizes)) {
            walls.velocity = stored(archive, "walls", "velocity", fields.velocity, count);
            overwrite(memory, fields.kicked, sizes.walls.first,
                      stored(archive, "walls.kicked", "kicked", fields.kicked, count));
        }
    } else {
        for (std::size_t place = 0; const uint wall : emitter_walls_in(state))
            walls.velocity[wall] = {inflow(place++ / sizes.emitter_walls), 0};
    }
    overwrite(memory, fields.state, sizes.walls.first, walls.state);
    overwrite(memory, fields.velocity, sizes.walls.first, walls.velocity);
    upload_fluid(archive, tally.particles, rebasing, state);
    memory.upload(state.arguments().bodies.states, bodies);
    memory.upload(state.arguments().openings.emitters, stored_emitters(archive, state));
    return has_lists;
}

}  // namespace spume
