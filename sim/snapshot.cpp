#include "sim/snapshot.hpp"

#include <algorithm>
#include <atomic>

#include "sim/equation_of_state.hpp"

namespace spume {

Frame Snapshot::decode() const {
    Frame frame{.time = time_, .id = from_device_bytes<uint>(id_, particles_, precision_)};
    frame.material.assign(particles_, static_cast<std::uint32_t>(scene_->fluids.front().material));
    for (auto* vectors : {&frame.position, &frame.velocity}) vectors->reserve(particles_);
    for (auto* scalars : {&frame.pressure, &frame.density}) scalars->reserve(particles_);

    // A piece at a time stays in the cache.
    constexpr std::size_t piece = 4096;
    for (std::size_t first = 0; first < particles_; first += piece) {
        const auto read = [&](const std::byte* array) {
            return from_device_bytes<real4>(array + first * device_size<real4>(precision_),
                                            std::min(piece, particles_ - first), precision_);
        };
        for (const real4& velocity : read(velocity_)) frame.velocity.emplace_back(velocity);
        for (const real4& state : read(position_)) {
            frame.position.push_back(origin_ + Vec3(state));
            frame.pressure.push_back(pressure_at(state.w, *scene_));
            frame.density.push_back(density_at(state.w, *scene_));
        }
    }
    return frame;
}

struct SnapshotPool::Buffer {
    SnapshotTarget target{};
    Snapshot snapshot;
    std::atomic<bool> held = false;
};

std::shared_ptr<const Snapshot> SnapshotPool::take(Backend& backend, DeviceState& state, double time,
                                                   uint particles) {
    DeviceMemory& memory = state.memory();
    auto found = std::ranges::find_if(buffers_, [](const auto& buffer) { return !buffer->held; });
    if (found == buffers_.end()) {
        auto buffer = std::make_shared<Buffer>();
        memory.allocate(buffer->target.position, particles, Placement::host);
        memory.allocate(buffer->target.velocity, particles, Placement::host);
        memory.allocate(buffer->target.id, particles, Placement::host);
        found = buffers_.insert(buffers_.end(), std::move(buffer));
    }
    const std::shared_ptr<Buffer> buffer = *found;
    memory.upload(state.fields().snapshot, {buffer->target});
    const Launch copy{"snapshot", particles};
    backend.run_timed({&copy, 1});

    Snapshot& snapshot = buffer->snapshot;
    snapshot.scene_ = &scene_;
    snapshot.origin_ = origin_;
    snapshot.precision_ = memory.precision();
    snapshot.time_ = time;
    snapshot.particles_ = particles;
    snapshot.position_ = memory.mapped(buffer->target.position);
    snapshot.velocity_ = memory.mapped(buffer->target.velocity);
    snapshot.id_ = memory.mapped(buffer->target.id);
    buffer->held = true;
    return {&snapshot, [buffer](const Snapshot*) { buffer->held = false; }};
}

}  // namespace spume
