#include "sim/analysis/snapshot.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "sim/scene/equation_of_state.hpp"
#include "sim/schemes/steps.hpp"

namespace spume {

Frame Snapshot::decode() const {
    Frame frame{.time = time_, .id = from_device_bytes<uint>(id_, particles_, precision_)};
    if (properties_ == nullptr)
        frame.material.assign(particles_, static_cast<std::uint32_t>(scene_->used_materials().front()));
    const double stiffness = pressure_at(1, *scene_);
    const double densest = scene_->densest().density;
    const bool is_thermal = scene_->is_thermal();
    for (auto* vectors : {&frame.position, &frame.velocity}) vectors->reserve(particles_);
    for (auto* scalars : {&frame.pressure, &frame.density}) scalars->reserve(particles_);

    // A piece at a time stays in the cache.
    constexpr std::size_t piece = 4096;
    for (std::size_t first = 0; first < particles_; first += piece) {
        const auto read = [&](const std::byte* array) {
            return from_device_bytes<real4>(array + first * device_size<real4>(precision_),
                                            std::min(piece, particles_ - first), precision_);
        };
        if (properties_ != nullptr) {
            for (const real4& properties : read(properties_))
                add_properties(properties, densest, is_thermal, frame);
        }
        for (const real4& velocity : read(velocity_)) frame.velocity.emplace_back(velocity);
        for (const real4& state : read(position_)) {
            frame.position.push_back(origin_ + Vec3(state));
            frame.pressure.push_back(stiffness * state.w);
            frame.density.push_back(
                density_at(state.w, scene_->materials[frame.material[frame.density.size()]]));
        }
    }
    return frame;
}

void Snapshot::add_properties(const real4& properties, double densest, bool is_thermal, Frame& frame) const {
    const auto [has_shear_rate, has_viscosity] = scene_->output.fields;
    if (has_shear_rate) frame.shear_rate.push_back(properties.x);
    if (has_viscosity) frame.viscosity.push_back(densest * properties.y);
    if (is_thermal) frame.temperature.push_back(properties.z);
    frame.material.push_back(static_cast<std::uint32_t>(properties.w));
}

struct SnapshotPool::Buffer {
    SnapshotTarget target{};
    uint capacity = 0;
    Snapshot snapshot;
    std::atomic<bool> held = false;
};

std::shared_ptr<const Snapshot> SnapshotPool::take(Backend& backend, DeviceState& state, double time,
                                                   uint particles) {
    DeviceMemory& memory = state.memory();
    auto found = std::ranges::find_if(buffers_, [](const auto& buffer) { return !buffer->held; });
    if (found == buffers_.end()) found = buffers_.insert(found, std::make_shared<Buffer>());
    const std::shared_ptr<Buffer> buffer = *found;
    const Sizes& sizes = state.sizes();
    if (std::exchange(buffer->capacity, sizes.first_wall) != sizes.first_wall) {
        memory.allocate(buffer->target.position, sizes.first_wall, Placement::host);
        memory.allocate(buffer->target.velocity, sizes.first_wall, Placement::host);
        memory.allocate(buffer->target.id, sizes.first_wall, Placement::host);
        if (sizes.frames_have_properties != 0)
            memory.allocate(buffer->target.properties, sizes.first_wall, Placement::host);
    }
    memory.upload(state.fields().snapshot, {buffer->target});
    std::vector<Launch> launches;
    if (std::ranges::count(scene_.output.fields, true) > 0)
        launches = strain_passes(state.constants(), sizes);
    launches.push_back({"copy_frame", particles});
    backend.run_once(launches);

    Snapshot& snapshot = buffer->snapshot;
    snapshot.scene_ = &scene_;
    snapshot.origin_ = origin_;
    snapshot.precision_ = memory.precision();
    snapshot.time_ = time;
    snapshot.particles_ = particles;
    snapshot.position_ = memory.mapped(buffer->target.position);
    snapshot.velocity_ = memory.mapped(buffer->target.velocity);
    if (sizes.frames_have_properties != 0) snapshot.properties_ = memory.mapped(buffer->target.properties);
    snapshot.id_ = memory.mapped(buffer->target.id);
    buffer->held = true;
    return {&snapshot, [buffer](const Snapshot*) { buffer->held = false; }};
}

}  // namespace spume
