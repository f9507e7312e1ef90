#include "sim/analysis/cloud_packer.hpp"

#include "sim/scene/equation_of_state.hpp"
#include "sim/scene/quantities.h"
#include "sim/schemes/steps.hpp"

namespace spume {

Cloud CloudPacker::take(DeviceState& state, Submitter& submitter, const CloudRequest& request, double time) {
    if (prepared_ != request || capacity_ != state.sizes().first_wall) prepare(state, request);
    const Sizes& sizes = state.sizes();
    DeviceMemory& memory = state.memory();
    memory.upload(state.fields().watched, {real4(0), real4(0)});
    if (request.quantity == Quantity::vorticity) submitter.run_alone({"vorticity", fluid_items(sizes)});
    if (request.quantity == Quantity::shear_rate || request.quantity == Quantity::viscosity) {
        for (const Launch& launch : strain_passes(state.constants(), sizes)) submitter.run_alone(launch);
    }
    submitter.run_alone({"pack_cloud", sizes.first_wall});

    const std::size_t particles = submitter.tally().particles;
    return {.time = time,
            .quantity = request.quantity,
            .origin = origin_,
            .dots = {reinterpret_cast<const single4*>(memory.mapped(state.fields().cloud_dots)), particles},
            .ids = {reinterpret_cast<const uint*>(memory.mapped(state.fields().cloud_ids)), particles},
            .watched = read_watched(state)};
}

void CloudPacker::prepare(DeviceState& state, const CloudRequest& request) {
    state.rebind([&](Arguments& arguments) {
        auto& [constants, sizes, fields] = arguments;
        if (std::exchange(capacity_, sizes.first_wall) != sizes.first_wall) {
            state.memory().allocate(fields.cloud_dots, sizes.first_wall, Placement::host);
            state.memory().allocate(fields.cloud_ids, sizes.first_wall, Placement::host);
            state.memory().allocate(fields.watched, 3, Placement::host);
        }
        sizes.cloud_quantity = static_cast<uint>(request.quantity);
        sizes.watched_id = request.watched.value_or(~0U);
    });
    prepared_ = request;
}

std::optional<ParticleReading> CloudPacker::read_watched(const DeviceState& state) const {
    const std::vector<real4> watched = state.memory().download(state.fields().watched, 3);
    if (watched[1].w == 0) return std::nullopt;
    return ParticleReading{
        .id = state.sizes().watched_id,
        .position = origin_ + Vec3(watched[0]),
        .velocity = Vec3(watched[1]),
        .pressure = pressure_at(watched[0].w, scene_),
        .density = density_at(watched[0].w, scene_.materials[static_cast<std::size_t>(watched[2].w)]),
        .temperature = state.sizes().thermal != 0 ? std::optional(watched[2].z) : std::nullopt};
}

}  // namespace spume
