// Runs one pass. The build compiles this once for each variant and precision, each time with another pass.h.
#version 460

#include "sim/core/dialect/dialect.h"
#if SPUME_FP64
#include "backends/vulkan/shaders/double_math.glsl"
#endif
#include "backends/one_lane_lists.h"
#include "sim/particles/arguments.h"

layout(local_size_x = SPUME_WORKGROUP_SIZE) in;

layout(set = 0, binding = 0, std140) uniform Arguments {
    SPUME_ARGUMENTS(SPUME_MEMBER)
};

layout(push_constant) uniform Launch {
    UintArray job_address;
    uint first_launched;
    uint items;
};

#include "pass.h"

void main() {
    uint workgroup = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint item = first_launched + workgroup * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (item < items) run(item);
}
