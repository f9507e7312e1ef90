#include "sim/api/checkpoint/stored_particles.hpp"

#include <tbb/task_group.h>

#include <mutex>
#include <numeric>

#include "sim/api/checkpoint/blocks.hpp"
#include "sim/api/checkpoint/dealt_out.hpp"
#include "sim/api/checkpoint/stored_bodies.hpp"

namespace spume {
namespace {

// What changes of an emitter. The scene gives the rest.
const Members emitter_members{SPUME_STORED(Emitter, lead, 1), SPUME_STORED(Emitter, emitted, 1),
                              SPUME_STORED(Emitter, is_fresh, 1)};

constexpr std::array<std::string_view, 6> required_fields{"state", "velocity",   "position_remainder",
                                                          "id",    "properties", "heat"};

// The entries of a field, or of an array of the same type.
template <class T>
std::vector<T> stored(const Archive& archive, std::string_view prefix, std::string_view field, Array<T> array,
                      std::size_t count) {
    return get_entries<T>(archive, prefix, count, members_of(field, array));
}

// An old checkpoint lacks their velocity, which the first rebuild needs.
std::vector<Emitter> stored_emitters(const Archive& archive, const std::function<Vec3(std::size_t)>& inflow,
                                     const DeviceState& state) {
    std::vector<Emitter> emitters =
        state.memory().download(state.arguments().openings.emitters, state.sizes().emitters);
    const std::size_t pistons = state.sizes().pistons;
    const auto saved = get_entries<Emitter>(archive, "emitters", pistons, emitter_members);
    const bool has_velocity = archive.has("emitters.velocity");
    const auto velocities = stored(archive, "emitters", "velocity", Real4Array{}, has_velocity ? pistons : 0);
    for (std::size_t index = 0; index < pistons; ++index) {
        Emitter& emitter = emitters[index];
        std::tie(emitter.lead, emitter.emitted, emitter.is_fresh) =
            std::tie(saved[index].lead, saved[index].emitted, saved[index].is_fresh);
        emitter.velocity = has_velocity ? velocities[index] : real4(inflow(index), 0);
    }
    if (pistons == emitters.size()) return emitters;
    // One whose outlets let nothing in numbered its particles otherwise, so all counts go on from the
    // highest.
    const double highest = std::ranges::max(emitters, {}, &Emitter::emitted).emitted;
    const std::vector<double> counts =
        archive.has("reservoirs.emitted")
            ? stored(archive, "reservoirs", "emitted", RealArray{}, emitters.size())
            : std::vector(emitters.size(), highest);
    for (std::size_t index = 0; index < emitters.size(); ++index) emitters[index].emitted = counts[index];
    return emitters;
}

// `order` has the stored particle for each place, unless they are in order.
template <class T>
void put_in_order(const std::vector<uint>& order, std::vector<T>& values) {
    if (order.empty()) return;
    const std::vector<T> as_stored = values;
    std::ranges::transform(order, values.begin(), [&](uint index) { return as_stored[index]; });
}

void upload_fluid(const Archive& archive, uint particles, const std::vector<uint>& order,
                  const Rebasing& rebasing, DeviceState& state) {
    for_each_field(
        [&]<class T>(const FieldInfo& field, Array<T> array) {
            if (!field.is_in_checkpoints() || !state.sizes().has(field.exists)) return;
            // A checkpoint may be older than a field, which then starts as in a new run.
            if (std::ranges::count(required_fields, field.name) == 0 &&
                !archive.has("fluid." + std::string(members_of(field.name, array).front().name))) {
                if (field.name == "part") state.memory().upload(array, std::vector<T>(particles));
                return;
            }
            std::vector<T> values = stored(archive, "fluid", field.name, array, particles);
            if constexpr (std::is_same_v<T, uint>) {
                // Passes use it as an index.
                if (field.name == "part" &&
                    std::ranges::any_of(values, [&](uint part) { return part >= state.sizes().parts; }))
                    Archive::refuse("fluid.part");
            }
            if constexpr (std::is_same_v<T, State>) {
                for (State& each : values)
                    each = {each.position + rebasing.shift, rebasing.compression_scale * each.compression};
            }
            if constexpr (std::is_same_v<T, real>) {
                if (field.name.starts_with("compression_"))
                    for (real& each : values) each *= rebasing.compression_scale;
            }
            put_in_order(order, values);
            state.memory().upload(array, values);
        },
        state.fields());
}

std::vector<uint> order_by_id(const std::vector<uint>& ids) {
    std::vector<uint> order(ids.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](uint index) { return ids[index]; });
    return order;
}

// Gives the `order` for upload_fluid, which other ranks or another device's rounding can change. None if a
// rank has not kept its particles.
std::optional<std::vector<uint>> rebuild_as_listed(const Archive& archive, uint particles, DeviceState& state,
                                                   Submitter& submitter) {
    const Fields& fields = state.fields();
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
    submitter.restart({}, {.particles = particles, .rebuild_due = 1, .relisting = 1}, 0);
    while (submitter.tally().rebuild_due != 0) submitter.submit();
    const std::vector<uint> sorted = memory.download(fields.id, submitter.tally().particles);
    std::vector<uint> order;
    bool are_kept = sorted.size() == particles;
    if (are_kept && sorted != ids) {
        order.resize(particles);
        const std::vector<uint> places = order_by_id(sorted);
        for (auto place = places.begin(); const uint index : order_by_id(ids)) {
            are_kept = are_kept && sorted[*place] == ids[index];
            order[*place++] = index;
        }
    }
    return state.ranks().any(!are_kept) ? std::nullopt : std::optional(std::move(order));
}

// Passes use a material as an index.
void check_fluid(const Archive& archive, uint particles, std::size_t materials, const Sizes& sizes) {
    if (!sizes.has(feature_heterogeneous)) return;
    for (const double material : stored(archive, "fluid", "material", RealArray{}, particles)) {
        if (material < 0 || material >= static_cast<double>(materials)) Archive::refuse("fluid.material");
    }
}

// Touching fresh memory takes most of the time, so each field has a task.
void save_fluid(const DeviceState& state, uint particles, Archive& archive) {
    const DeviceMemory& memory = state.memory();
    std::mutex turn;
    tbb::task_group tasks;
    for_each_field(
        [&]<class T>(const FieldInfo& field, Array<T> array) {
            if (!field.is_in_checkpoints() || !state.sizes().has(field.exists)) return;
            tasks.run([&, field, array] {
                std::vector<std::byte> bytes(particles * device_size<T>(memory.precision()));
                std::unique_lock lock(turn);
                if (particles > 0) memory.backend().download(array.at.first, bytes);
                lock.unlock();
                Archive part;
                put_entries<T>(part, "fluid", bytes, memory.precision(), members_of(field.name, array));
                lock.lock();
                archive.merge(std::move(part));
            });
        },
        state.fields());
    tasks.wait();
}

}  // namespace

void save_particles(const DeviceState& state, uint particles, Archive& archive) {
    const Sizes& sizes = state.sizes();
    const DeviceMemory& memory = state.memory();
    archive.put_text("precision", std::string(name_of(memory.precision())));
    archive.put("places", sizes.places);
    save_fluid(state, particles, archive);

    save_bodies(state, archive);
    const EmitterArray emitters = state.arguments().openings.emitters;
    if (sizes.emitters > sizes.pistons)
        put_entries(archive, "reservoirs", memory, emitters, sizes.emitters,
                    {SPUME_STORED(Emitter, emitted, 1)});
    if (sizes.pistons == 0) return;
    put_entries(archive, "emitters", memory, emitters, sizes.pistons, emitter_members);
    put_entries(archive, "emitters", memory, emitters, sizes.pistons, {SPUME_STORED(Emitter, velocity, 3)});
}

bool restore_particles(const Archive& archive, const Rebasing& rebasing, std::size_t materials,
                       const std::function<Vec3(std::size_t)>& inflow, const RestoredInto& into,
                       Tally& tally) {
    const auto& [state, submitter, subdomain] = into;
    const Sizes& sizes = state.sizes();
    const Ranks& ranks = state.ranks();
    const bool is_on_same_ranks = subdomain != nullptr
                                      ? rebasing == Rebasing{} && subdomain->restore_cuts(archive)
                                      : !archive.has("cuts");
    std::optional<Archive> dealt;
    if (subdomain != nullptr && !is_on_same_ranks)
        dealt = dealt_out(archive, rebasing.shift, ranks, *subdomain);
    const Archive& fluid = dealt ? *dealt : archive;
    const auto particles = static_cast<uint>(fluid.all<uint>("fluid.id").size());
    if (ranks.sum_of(std::uint64_t{particles}) != tally.particles) Archive::refuse("fluid.id");
    check_fluid(fluid, particles, materials, sizes);

    // A solve's sums go by the number of places, so it is kept for the run to repeat bit for bit.
    if (const uint places = is_on_same_ranks ? archive.get<uint>("places") : 0; places > sizes.places) {
        // Only inlets and halos add places, by half of the fluid at a time.
        if (places > 1.5 * (1.0 * sizes.places * ranks.count() + tally.entered + 1) + 8.0 * sizes.emitters)
            Archive::refuse("places");
        state.reserve_fluid(places);
    }
    state.make_room_for(particles);
    // An earlier version may have started with another number of particles.
    const uint first_id = tally.particles + tally.left + tally.lost - tally.entered;
    if (sizes.emitters > 0 && first_id > sizes.first_emitter_id)
        state.rebind([&](Arguments& arguments) { arguments.sizes.first_emitter_id = first_id; });

    // The lists are of no use without the slow terms. If a rebuild is due, only emitters need their cells.
    const bool may_have_lists = rebasing == Rebasing{} && archive.has("fluid.open_share");
    const bool needs_lists = tally.rebuild_due == 0 || (tally.is_sorted != 0 && sizes.emitters > 0);
    if (subdomain != nullptr) subdomain->drop_halo();
    std::optional<std::vector<uint>> order;
    if (may_have_lists && needs_lists) {
        if (sizes.has(feature_moving_walls)) restore_listed_bodies(archive, state);
        order = rebuild_as_listed(fluid, particles, state, submitter);
    }
    upload_fluid(fluid, particles, order.value_or(std::vector<uint>()), rebasing, state);
    if (subdomain != nullptr) order ? subdomain->mark_all_stale() : subdomain->drop_halo();
    restore_bodies(archive, rebasing.shift, state);
    state.memory().upload(state.arguments().openings.emitters, stored_emitters(archive, inflow, state));

    tally.particles = particles;
    tally.halo = order ? submitter.tally().halo : 0;
    if (!ranks.is_first()) tally.entered = tally.left = tally.lost = 0;
    return order || (may_have_lists && !needs_lists);
}

}  // namespace spume
