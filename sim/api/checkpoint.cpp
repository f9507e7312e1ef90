// A simulation in a checkpoint. The neighbour lists are not stored, but built again from where everything
// stood when they were last built. So a checkpoint is small, fits any backend, and leaves the schedule alone.
#include <algorithm>

#include <cmath>
#include "sim/api/simulation.hpp"
#include "sim/files/archive.hpp"
#include "sim/sph/schedule.h"

namespace spume {

namespace {

// These are stored as they lie in memory. A change to one needs a new format, and a migration.
static_assert(sizeof(Tally) == 128 && reals_in<Clock> == 4 && reals_in<Emitter> == 12 &&
              reals_in<Rigid> == 68);

struct Leg {
    double start, end, seconds, steps;
    std::uint64_t steps_before, rebuilds_before, rounds_before;
    SolveEffort effort_before;
};

// Calls visit(name, array, count) for what a fluid particle carries besides its position and its velocity.
template <class Visit>
void for_each_carried_array(const DeviceState& state, uint particles, Visit visit) {
    const Fields& fields = state.fields();
    visit("remainder", fields.remainder, particles);
    visit("id", fields.id, particles);
    if (state.sizes().rich != 0) visit("matter", fields.matter, particles);
    if (state.sizes().thermal != 0) visit("heat", fields.heat, particles);
}

bool walls_move(const Sizes& sizes) {
    return sizes.first_driven_body < sizes.bodies || sizes.emitters > 0;
}

// The same for all that one step hands to the next.
template <class Visit>
void for_each_lasting_array(const DeviceState& state, uint particles, Visit visit) {
    const Sizes& sizes = state.sizes();
    const Fields& fields = state.fields();
    visit("position", fields.position, sizes.end_wall);
    visit("velocity", fields.velocity, walls_move(sizes) ? sizes.end_wall : particles);
    for_each_carried_array(state, particles, visit);
    if (walls_move(sizes)) visit("kicked", fields.kicked, sizes.end_wall);
    if (sizes.bodies > 0) visit("bodies", fields.bodies, sizes.bodies);
    if (sizes.emitters > 0) visit("spouts", fields.emitters, sizes.emitters);
}

// The device's arrays, in whichever precision they were saved.
class Stored {
  public:
    explicit Stored(const Archive& archive)
        : archive_(archive),
          precision_(archive.text("precision") == "fp32" ? Precision::fp32 : Precision::fp64) {}

    template <class T>
    std::size_t length(const std::string& name) const {
        return archive_.text(name).size() / device_size<T>(precision_);
    }

    template <class T>
    std::vector<T> array(const std::string& name, std::size_t count) const {
        if (archive_.text(name).size() != count * device_size<T>(precision_)) Archive::refuse(name);
        return first_of<T>(name, count);
    }

    template <class T>
    std::vector<T> first_of(const std::string& name, std::size_t count) const {
        const std::string& bytes = archive_.text(name);
        if (length<T>(name) < count) Archive::refuse(name);
        const auto* first = reinterpret_cast<const std::byte*>(bytes.data());
        if constexpr (holds_reals<T>) {
            const auto is_finite = [](double value) { return std::isfinite(value); };
            if (!std::ranges::all_of(from_device_bytes<real>(first, count * reals_in<T>, precision_),
                                     is_finite))
                Archive::refuse(name);
        }
        return from_device_bytes<T>(first, count, precision_);
    }

  private:
    const Archive& archive_;
    Precision precision_;
};

// Passes use a material as an index.
void check_materials(const Stored& stored, const Sizes& sizes, uint particles, const Scene& scene) {
    const auto is_known = [&](double material) {
        return material >= 0 && material < static_cast<double>(scene.materials.size());
    };
    if (sizes.rich != 0 && !std::ranges::all_of(stored.array<real4>("matter", particles), is_known,
                                                [](const real4& matter) { return matter.z; }))
        Archive::refuse("matter");
    if (sizes.emitters > 0 &&
        !std::ranges::all_of(stored.array<Emitter>("spouts", sizes.emitters), is_known,
                             [](const Emitter& emitter) { return emitter.direction.w; }))
        Archive::refuse("spouts");
}

void upload_as_listed(const Stored& stored, uint particles, DeviceState& state) {
    const Sizes& sizes = state.sizes();
    std::vector<real4> position = stored.array<real4>("position", sizes.end_wall);
    for (int axis = 0; const char* name : {"listed_x", "listed_y", "listed_z"}) {
        for (uint particle = 0; const double place : stored.array<real>(name, particles))
            position[particle++][axis] = place;
        ++axis;
    }
    if (sizes.first_driven_body < sizes.bodies) {
        std::ranges::copy(stored.array<real4>("listed_walls", sizes.end_wall - sizes.first_moving_wall),
                          position.begin() + sizes.first_moving_wall);
        state.memory().upload(state.fields().bodies, stored.array<Rigid>("listed_bodies", sizes.bodies));
    }
    state.memory().upload(state.fields().position, position);
    state.memory().upload(state.fields().id, stored.array<uint>("id", particles));
    if (sizes.emitters == 0) return;
    std::vector<Emitter> emitters = stored.array<Emitter>("spouts", sizes.emitters);
    for (Emitter& emitter : emitters) emitter.lead = emitter.listed_lead;
    state.memory().upload(state.fields().emitters, emitters);
}

// Says whether the particles have kept their order. Another device's rounding can change it.
bool rebuild_as_listed(const Stored& stored, uint particles, DeviceState& state, Submitter& submitter) {
    upload_as_listed(stored, particles, state);
    submitter.restart({}, {.particles = particles, .rebuild_due = 1, .relisting = 1}, 0);
    while (submitter.tally().rebuild_due != 0) submitter.submit();
    return submitter.tally().particles == particles &&
           state.memory().download(state.fields().id, particles) == stored.array<uint>("id", particles);
}

// The walls as this simulation has laid them out, behind places for the fluid.
struct Walls {
    std::vector<real4> position;
    std::vector<real4> velocity;  // none if they stand still
};

// With the moving ones on these bodies.
Walls walls_on(std::vector<Rigid> bodies, const DeviceState& state) {
    const Sizes& sizes = state.sizes();
    const Fields& fields = state.fields();
    const DeviceMemory& memory = state.memory();
    Walls walls{memory.download(fields.position, sizes.end_wall),
                memory.download(fields.velocity, walls_move(sizes) ? sizes.end_wall : 0)};
    std::vector<RigidPlan> plans = memory.download(fields.body_plans, sizes.bodies);
    const std::vector<real4> seats =
        memory.download(fields.wall_seats, sizes.end_wall - sizes.first_body_wall);
    for (uint wall = sizes.first_moving_wall; wall < sizes.end_wall; ++wall) {
        const real4& seat = seats[wall - sizes.first_body_wall];
        const Stance stance = stance_of({{bodies.data()}}, {{plans.data()}}, static_cast<uint>(seat.w),
                                        state.constants().period);
        const Vec3 arm = turned(stance.orientation, Vec3(seat));
        walls.position[wall] = {stance.centre + arm, 0};
        walls.velocity[wall] = {velocity_at(stance, arm), 0};
    }
    return walls;
}

std::vector<uint> emitter_walls_in(const DeviceState& state) {
    const Sizes& sizes = state.sizes();
    std::vector<uint> walls = state.memory().download(state.fields().emitter_walls,
                                                      std::size_t{sizes.emitters} * sizes.emitter_walls);
    for (uint& wall : walls) wall += sizes.first_wall;
    return walls;
}

// A larger domain has other walls, in another order. So may another version of Spume.
bool has_these_walls(const Stored& stored, Walls walls, const DeviceState& state) {
    const Sizes& sizes = state.sizes();
    if (stored.length<real4>("position") != sizes.end_wall) return false;
    const std::vector<real4> position = stored.array<real4>("position", sizes.end_wall);
    for (const uint wall : emitter_walls_in(state)) walls.position[wall] = position[wall];
    for (uint wall = sizes.first_wall; wall < sizes.end_wall; ++wall) {
        const Vec3 offset =
            nearest_image(Vec3(position[wall] - walls.position[wall]), state.constants().period);
        if (glm::length(offset) > 0.1 * state.constants().spacing) return false;
    }
    return true;
}

// Takes the fluid, the bodies and the emitters from the checkpoint, and leaves its walls.
void upload_among(Walls walls, const Stored& stored, uint particles, const Rebasing& rebasing,
                  DeviceState& state) {
    const Sizes& sizes = state.sizes();
    const Fields& fields = state.fields();
    DeviceMemory& memory = state.memory();
    for (uint index = 0; const real4& particle : stored.first_of<real4>("position", particles))
        walls.position[index++] = {Vec3(particle) + rebasing.shift, rebasing.compression_scale * particle.w};
    memory.upload(fields.position, walls.position);
    memory.upload(fields.velocity, walls.velocity);
    memory.upload(fields.velocity, stored.first_of<real4>("velocity", particles));
    for_each_carried_array(state, particles, [&]<class T>(const char* name, Array<T> array, uint count) {
        memory.upload(array, stored.array<T>(name, count));
    });
    if (sizes.emitters == 0) return;
    std::vector<Emitter> emitters = stored.array<Emitter>("spouts", sizes.emitters);
    for (Emitter& emitter : emitters) emitter.mouth += real4(rebasing.shift, 0);
    memory.upload(fields.emitters, emitters);
}

}  // namespace

void Simulation::save(Archive& archive) const {
    const Sizes& sizes = state_.sizes();
    const Fields& fields = state_.fields();
    const uint count = submitter_.tally().particles;
    const auto put = [&](const char* name, auto array, uint elements) {
        archive.put_all(name, state_.memory().download_bytes(array, elements));
    };
    archive.put_text("precision", std::string(name_of(state_.memory().precision())));
    archive.put("places", sizes.first_wall);
    archive.put("least_end", leg_end_);
    archive.put("clock", submitter_.clock());
    archive.put("tally", submitter_.tally());
    archive.put("leg",
                Leg{leg_start_, leg_end_, leg_seconds_, leg_steps_, steps_before_leg_, rebuilds_before_leg_,
                    rounds_before_leg_, last_leg_effort_.value_or(SolveEffort{})});
    for_each_lasting_array(state_, count, put);
    put("listed_x", fields.search_x, count);
    put("listed_y", fields.search_y, count);
    put("listed_z", fields.search_z, count);
    if (sizes.first_driven_body < sizes.bodies) {
        put("listed_bodies", fields.listed_bodies, sizes.bodies);
        put("listed_walls", fields.listed_walls, sizes.end_wall - sizes.first_moving_wall);
    }
    bodies_.save(archive);
}

void Simulation::restore(const Archive& archive, const Rebasing& rebasing) {
    const Stored stored(archive);
    const Sizes& sizes = state_.sizes();
    const auto clock = archive.get<Clock>("clock");
    const auto places = archive.get<uint>("places");
    const auto leg = archive.get<Leg>("leg");
    auto tally = archive.get<Tally>("tally");
    if (places > stored.length<real4>("position")) Archive::refuse("places");
    if (tally.particles > places || tally.stage != solve_idle || tally.unstable != 0)
        Archive::refuse("tally");
    if (!std::isfinite(leg.start + leg.end + leg.seconds + leg.steps + clock.remaining) ||
        clock.remaining < 0)
        Archive::refuse("leg");
    check_materials(stored, sizes, tally.particles, scene_);
    if (places > sizes.first_wall) state_.hold(places);

    std::vector<Rigid> bodies =
        sizes.bodies > 0 ? stored.array<Rigid>("bodies", sizes.bodies) : std::vector<Rigid>{};
    for (Rigid& body : bodies) body.centre += real4(rebasing.shift, 0);
    Walls walls = walls_on(bodies, state_);
    bool has_lists = false;
    if (rebasing == Rebasing{} && places == sizes.first_wall && has_these_walls(stored, walls, state_)) {
        has_lists = tally.rebuild_due != 0 || rebuild_as_listed(stored, tally.particles, state_, submitter_);
        for_each_lasting_array(state_, tally.particles,
                               [&]<class T>(const char* name, Array<T> array, uint count) {
                                   state_.memory().upload(array, stored.array<T>(name, count));
                               });
    } else {
        for (std::size_t place = 0; const uint wall : emitter_walls_in(state_))
            walls.velocity[wall] = {
                inlets_.velocity_of(place++ / sizes.emitter_walls, leg.end - clock.remaining), 0};
        upload_among(std::move(walls), stored, tally.particles, rebasing, state_);
        state_.memory().upload(state_.fields().bodies, bodies);
    }
    if (!has_lists) {
        tally.steps_since_rebuild = most_steps_between_rebuilds;
        schedule_rebuild(state_.constants(), clock, tally);
    }
    // The room that lists and matrix need depends on the backend.
    for (uint Tally::* need :
         {&Tally::split_groups, &Tally::wet_groups, &Tally::longest_list, &Tally::row_capacity})
        tally.*need = submitter_.tally().*need;
    submitter_.restart(clock, tally, leg.seconds);

    leg_start_ = leg.start;
    leg_end_ = leg.end;
    leg_seconds_ = leg.seconds;
    leg_steps_ = leg.steps;
    steps_before_leg_ = leg.steps_before;
    rebuilds_before_leg_ = leg.rebuilds_before;
    rounds_before_leg_ = leg.rounds_before;
    last_leg_effort_ = leg.effort_before;
    bodies_.restore(archive);
    if (sizes.emitters > 0)
        inlets_.count_from(
            std::ranges::max(stored.array<Emitter>("spouts", sizes.emitters), {}, &Emitter::poured).poured);
    if (clock.remaining > 0) aim_leg();
}

}  // namespace spume
