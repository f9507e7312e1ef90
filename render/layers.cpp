#include "render/layers.hpp"

namespace spume::render {

void Layers::attach(Parameters& parameters) {
    const auto sized = [](DynamicBuffer& layer, glm::ivec2 size) {
        layer.reserve(sizeof(uint) * size.x * size.y);
        return layer->address();
    };
    auto& [camera, light, coarse] = parameters.views;
    camera.solid_depth = sized(solid_depth, camera.size);
    camera.fluid_depth = sized(fluid_depth, camera.size);
    light.solid_depth = sized(solid_shadow, light.size);
    light.fluid_depth = sized(fluid_shadow, light.size);
    parameters.solid_index = sized(solid_index, camera.size);
    parameters.fluid_index = sized(fluid_index, camera.size);
    parameters.veil_before = sized(veil_before, camera.size);
    parameters.veil_behind = sized(veil_behind, camera.size);
    parameters.thickness = sized(thickness, coarse.size);
    parameters.backdrop = sized(backdrop, camera.size);
    parameters.picture = sized(picture, camera.size / static_cast<int>(parameters.samples));
}

void Layers::clear(VkCommandBuffer commands) const {
    for (const DynamicBuffer* layer :
         {&solid_depth, &fluid_depth, &solid_index, &fluid_index, &solid_shadow, &fluid_shadow}) {
        layer->fill(commands, nothing);
    }
    for (const DynamicBuffer* layer : {&veil_before, &veil_behind, &thickness}) layer->fill(commands, 0);
}

}  // namespace spume::render
