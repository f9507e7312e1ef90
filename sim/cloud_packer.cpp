#include "sim/cloud_packer.hpp"

#include "sim/equation_of_state.hpp"

namespace spume {

namespace {

real4 recipe_for(Quantity quantity, const Scene& scene) {
    switch (quantity) {
        case Quantity::speed:
            return {1, 0, 0, 0};
        case Quantity::pressure:
            return {0, pressure_at(1, scene), 0, 0};
        case Quantity::density:
            return {0, scene.material().density, 0, scene.material().density};
        case Quantity::vorticity:
            return {0, 0, 1, 0};
        case Quantity::material:
            break;
    }
    return {0, 0, 0, scene.fluids.front().material};
}

}  // namespace

Cloud CloudPacker::take(DeviceState& state, Submitter& submitter, const CloudRequest& request, double time) {
    if (prepared_ != request) prepare(state, request);
    const Sizes& sizes = state.sizes();
    DeviceMemory& memory = state.memory();
    memory.upload(state.fields().watched, {real4(0), real4(0)});
    if (request.quantity == Quantity::vorticity) submitter.run_alone({"vorticity", fluid_items(sizes)});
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
        if (!prepared_) {
            state.memory().allocate(fields.cloud_dots, sizes.first_wall, Placement::host);
            state.memory().allocate(fields.cloud_ids, sizes.first_wall, Placement::host);
            state.memory().allocate(fields.watched, 2, Placement::host);
        }
        constants.cloud_recipe = recipe_for(request.quantity, scene_);
        sizes.watched_id = request.watched.value_or(~0U);
    });
    prepared_ = request;
}

std::optional<ParticleReading> CloudPacker::read_watched(const DeviceState& state) const {
    const std::vector<real4> watched = state.memory().download(state.fields().watched, 2);
    if (watched[1].w == 0) return std::nullopt;
    return ParticleReading{.id = state.sizes().watched_id,
                           .position = origin_ + Vec3(watched[0]),
                           .velocity = Vec3(watched[1]),
                           .pressure = pressure_at(watched[0].w, scene_),
                           .density = density_at(watched[0].w, scene_)};
}

}  // namespace spume
