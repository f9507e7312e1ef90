#pragma once

#include <volk.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/error.hpp"

namespace spume::vulkan {

// The result's name, and in brackets what it means.
std::string describe(VkResult result);

// A Vulkan function that failed.
class CallError : public Error {
  public:
    CallError(std::string_view call, VkResult result);

    VkResult result() const { return result_; }

  private:
    VkResult result_;
};

inline void check(VkResult result, std::string_view call) {
    if (result != VK_SUCCESS) throw CallError(call, result);
}

// Calls one of the functions that give a count first and then fill an array.
template <class Element, class Function, class... Leading>
std::vector<Element> enumerate(std::string_view call, Function function, Leading... leading) {
    std::vector<Element> elements;
    VkResult result = VK_INCOMPLETE;
    while (result == VK_INCOMPLETE) {
        std::uint32_t count = 0;
        check(function(leading..., &count, nullptr), call);
        if (count == 0) return {};
        elements.resize(count);
        result = function(leading..., &count, elements.data());
        elements.resize(count);
    }
    check(result, call);
    return elements;
}

}  // namespace spume::vulkan
