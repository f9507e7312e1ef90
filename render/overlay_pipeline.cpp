#include "render/overlay_pipeline.hpp"

#include <imgui.h>

#include <array>

#include "render/shaders/overlay.h"
#include "render/spirv.hpp"
#include "vulkan/pipelines.hpp"

namespace spume::render {
namespace {

using namespace vulkan;

Owned<VkRenderPass> create_render_pass(const LogicalDevice& device) {
    const VkAttachmentDescription image{
        .format = canvas_format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .initialLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
    };
    const VkAttachmentReference colour{.layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &colour};
    constexpr VkPipelineStageFlags copying = VK_PIPELINE_STAGE_TRANSFER_BIT;
    constexpr VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    constexpr VkAccessFlags blending =
        VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
    const std::array dependencies{
        VkSubpassDependency{VK_SUBPASS_EXTERNAL, 0, copying, drawing, VK_ACCESS_TRANSFER_WRITE_BIT, blending},
        VkSubpassDependency{0, VK_SUBPASS_EXTERNAL, drawing, copying, blending, VK_ACCESS_TRANSFER_READ_BIT},
    };
    const VkRenderPassCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &image,
        .subpassCount = 1,
        .pSubpasses = &subpass,
        .dependencyCount = dependencies.size(),
        .pDependencies = dependencies.data(),
    };
    return SPUME_VK_CREATE(device, RenderPass, info);
}

constexpr VkVertexInputBindingDescription vertex_binding{.stride = sizeof(ImDrawVert)};
constexpr std::array<VkVertexInputAttributeDescription, 3> vertex_attributes{{
    {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, pos)},
    {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, uv)},
    {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(ImDrawVert, col)},
}};
constexpr VkPipelineVertexInputStateCreateInfo vertices{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    .vertexBindingDescriptionCount = 1,
    .pVertexBindingDescriptions = &vertex_binding,
    .vertexAttributeDescriptionCount = vertex_attributes.size(),
    .pVertexAttributeDescriptions = vertex_attributes.data(),
};
constexpr VkPipelineInputAssemblyStateCreateInfo triangle_list{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
};
constexpr VkPipelineViewportStateCreateInfo viewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1,
};
constexpr VkPipelineRasterizationStateCreateInfo rasteriser{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
    .lineWidth = 1,
};
constexpr VkPipelineMultisampleStateCreateInfo one_sample{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
};
constexpr VkPipelineColorBlendAttachmentState over{
    .blendEnable = VK_TRUE,
    .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
    .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT,
};
constexpr VkPipelineColorBlendStateCreateInfo blending{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
    .attachmentCount = 1,
    .pAttachments = &over,
};
constexpr std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo dynamic{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = changing.size(),
    .pDynamicStates = changing.data(),
};

}  // namespace

OverlayPipeline::OverlayPipeline(const LogicalDevice& device)
    : render_pass(create_render_pass(device)), layout(pipeline_layout(device, sizeof(Overlay))) {
    const Owned<VkShaderModule> vertex = shader_module(device, overlay_vert);
    const Owned<VkShaderModule> fragment = shader_module(device, overlay_frag);
    const std::array stages{shader_stage(VK_SHADER_STAGE_VERTEX_BIT, *vertex),
                            shader_stage(VK_SHADER_STAGE_FRAGMENT_BIT, *fragment)};
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = stages.size(),
        .pStages = stages.data(),
        .pVertexInputState = &vertices,
        .pInputAssemblyState = &triangle_list,
        .pViewportState = &viewport,
        .pRasterizationState = &rasteriser,
        .pMultisampleState = &one_sample,
        .pColorBlendState = &blending,
        .pDynamicState = &dynamic,
        .layout = *layout,
        .renderPass = *render_pass,
    };
    VkPipeline handle = VK_NULL_HANDLE;
    check(device.api().vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &handle),
          "vkCreateGraphicsPipelines");
    pipeline = {device.handle(), handle, device.api().vkDestroyPipeline};
}

}  // namespace spume::render
