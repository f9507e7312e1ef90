#include "vulkan/instance.hpp"

#define VOLK_IMPLEMENTATION
#include <volk.h>

namespace spume::vulkan {

bool open_loader() {
    static const bool opened = volkInitialize() == VK_SUCCESS;
    return opened;
}

}  // namespace spume::vulkan
