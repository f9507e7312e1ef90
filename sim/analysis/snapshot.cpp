#include "sim/analysis/snapshot.hpp"

#include <atomic>

#include "sim/analysis/passes.hpp"
#include "sim/scene/equation_of_state.hpp"
#include "sim/scene/material_laws.hpp"
#include "sim/sph/passes.hpp"

namespace spume {
namespace {

// Calls take(entry) for each. A piece at a time stays in the cache.
template <class T, class Take>
void read_entries(Array<T> array, std::size_t count, Precision precision, Take take) {
    constexpr std::size_t piece = 4096;
    const auto* bytes = reinterpret_cast<const std::byte*>(array.at.first);
    for (std::size_t first = 0; bytes != nullptr && first < count; first += piece) {
        for (const T& entry : from_device_bytes<T>(bytes + first * device_size<T>(precision),
                                                   std::min(piece, count - first), precision))
            take(entry);
    }
}

}  // namespace

Frame Snapshot::decode() const {
    const auto read = [this](auto array, auto take) { read_entries(array, particles_, precision_, take); };
    Frame frame{.time = time_};
    for (auto* vectors : {&frame.position, &frame.velocity}) vectors->reserve(particles_);
    for (auto* scalars : {&frame.pressure, &frame.density}) scalars->reserve(particles_);

    read(fields_.id, [&](uint id) { frame.id.push_back(id); });
    read(fields_.velocity, [&](const real4& velocity) { frame.velocity.emplace_back(velocity); });
    read(fields_.properties,
         [&](const Properties& own) { frame.material.push_back(static_cast<uint>(own.material)); });
    frame.material.resize(particles_, static_cast<uint>(scene_->used_materials().front()));
    const std::vector<MaterialLaw> laws = material_laws_of(*scene_);
    read(fields_.state, [&, stiffness = pressure_at(1, *scene_)](const State& state) {
        frame.position.push_back(origin_ + state.position);
        frame.pressure.push_back(stiffness * state.compression);
        const uint material = frame.material[frame.density.size()];
        frame.density.push_back(
            density_at(laws[material].softness * state.compression, scene_->materials[material]));
    });

    constexpr std::array<std::string_view, 4> read_above{"id", "velocity", "properties", "state"};
    for_each_field(
        [&]<class T>(const FieldInfo& field, Array<T> array) {
            if (array.at.first == nullptr || std::ranges::count(read_above, field.name) > 0) return;
            const Member first = members_of(field.name, array).front();
            FrameArray& added = frame.arrays.emplace_back(FrameArray{std::string(first.name), first.count});
            read(array, [&](const T& entry) {
                using Number = std::conditional_t<holds_reals<T>, real, T>;
                std::copy_n(reinterpret_cast<const Number*>(&entry), first.count,
                            std::back_inserter(added.values));
            });
        },
        fields_);
    return frame;
}

struct SnapshotPool::Buffer {
    Fields target{};
    Array<Fields> job{};
    uint places = 0;
    Snapshot snapshot;
    std::atomic<bool> held = false;
};

std::shared_ptr<const Snapshot> SnapshotPool::take(DeviceState& state, double time, uint particles) {
    DeviceMemory& memory = state.memory();
    auto found = std::ranges::find_if(buffers_, [](const auto& buffer) { return !buffer->held; });
    if (found == buffers_.end()) found = buffers_.insert(found, std::make_shared<Buffer>());
    const std::shared_ptr<Buffer> buffer = *found;
    Snapshot& snapshot = buffer->snapshot;

    const Sizes& sizes = state.sizes();
    if (buffer->places != sizes.places) {
        buffer->places = sizes.places;
        for_each_field(
            [&]<class T>(const FieldInfo& field, Array<T>& target, Array<T>& view) {
                if (!sizes.has(field.framed)) return;
                memory.allocate(target, buffer->places, Placement::host);
                view.at.first = reinterpret_cast<T*>(memory.backend().mapped(target.at.first));
            },
            buffer->target, snapshot.fields_);
        memory.assign(buffer->job, {buffer->target});
    }
    state.run({when(sizes.has(feature_shear_rate_output | feature_viscosity_output), pass::find_shear_rate()),
               when(sizes.has(feature_viscosity_output), pass::find_viscosity()),
               pass::copy_frame(particles, buffer->job)});

    snapshot.scene_ = &scene_;
    snapshot.origin_ = origin_;
    snapshot.precision_ = memory.precision();
    snapshot.time_ = time;
    snapshot.particles_ = particles;
    buffer->held = true;
    return {&snapshot, [buffer](const Snapshot*) { buffer->held = false; }};
}

}  // namespace spume
