#include "sim/analysis/cloud_packer.hpp"

#include "sim/analysis/passes.hpp"
#include "sim/scene/equation_of_state.hpp"
#include "sim/sph/passes.hpp"

namespace spume {

Cloud CloudPacker::take(DeviceState& state, const CloudRequest& request, double time, uint particles) {
    DeviceMemory& memory = state.memory();
    if (places_ != state.sizes().places) {
        places_ = state.sizes().places;
        memory.allocate(job_.dots, places_, Placement::host);
        memory.allocate(job_.ids, places_, Placement::host);
        memory.allocate(job_.watched, 1, Placement::host);
        memory.allocate(job_place_, 1);
    }
    job_.quantity = static_cast<uint>(request.quantity);
    job_.watched_id = request.watched.value_or(~0U);
    memory.upload(job_place_, {job_});
    memory.upload(job_.watched, {WatchedParticle{}});

    const bool needs_vorticity = request.quantity == Quantity::vorticity;
    const bool needs_shear_rate =
        request.quantity == Quantity::shear_rate || request.quantity == Quantity::viscosity;
    if (needs_vorticity) state.switch_feature(feature_vorticity, true);
    if (needs_shear_rate) state.switch_feature(feature_shear_rate, true);
    state.run({when(needs_vorticity, pass::vorticity()), when(needs_shear_rate, pass::find_shear_rate()),
               pass::pack_cloud(particles, job_place_)});
    return {.time = time,
            .quantity = request.quantity,
            .origin = origin_,
            .dots = {reinterpret_cast<const single4*>(memory.mapped(job_.dots)), particles},
            .ids = {reinterpret_cast<const uint*>(memory.mapped(job_.ids)), particles},
            .watched = read_watched(state)};
}

std::optional<ParticleReading> CloudPacker::read_watched(const DeviceState& state) const {
    const WatchedParticle watched = state.memory().download(job_.watched, 1).front();
    if (watched.is_found == 0) return std::nullopt;
    return ParticleReading{
        .id = job_.watched_id,
        .position = origin_ + Vec3(watched.position),
        .velocity = Vec3(watched.velocity),
        .pressure = pressure_at(watched.compression, scene_),
        .density =
            density_at(watched.compression, scene_.materials[static_cast<std::size_t>(watched.material)]),
        .temperature =
            state.sizes().has(feature_thermal) ? std::optional(watched.temperature) : std::nullopt};
}

}  // namespace spume
