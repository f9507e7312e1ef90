#pragma once

namespace spume::vulkan {

// Opens the system's Vulkan loader, once. False if there is none; no Vulkan function may be called then.
bool open_loader();

}  // namespace spume::vulkan
