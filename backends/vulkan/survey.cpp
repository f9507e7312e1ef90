#include "backends/vulkan/requirements.hpp"
#include "backends/vulkan/vulkan_backend.hpp"
#include "vulkan/search.hpp"

namespace spume {

Survey survey_vulkan() {
    const vulkan::Search search = vulkan::search_devices();
    Survey survey{.problem = search.problem};
    for (const vulkan::PhysicalDevice& device : search.devices)
        survey.devices.push_back(vulkan::assess(device));
    return survey;
}

}  // namespace spume
