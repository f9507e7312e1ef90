#include "backends/vulkan/requirements.hpp"

#include <gtest/gtest.h>

#include "tests/vulkan/errors.hpp"
#include "vulkan/group_grid.hpp"
#include "vulkan/result.hpp"

namespace spume::vulkan {
namespace {

PhysicalDevice capable_device() {
    return {
        .name = "Some GPU",
        .version = VK_API_VERSION_1_2,
        .type = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        .features = {.buffer_device_address = true, .shader_float64 = true},
        .compute_family = QueueFamily{},
        .quad_operations = true,
    };
}

void expect_refusal(const PhysicalDevice& device, Precision precision, std::string_view cause) {
    const Error error = error_from([&] { require(device, precision); });
    EXPECT_EQ(error.code(), ExitCode::unavailable);
    EXPECT_TRUE(mentions(error, device.name));
    EXPECT_TRUE(mentions(error, cause));
    EXPECT_TRUE(mentions(error, "--backend cpu"));
}

TEST(VulkanRequirements, OnlyFp64EnablesDoubles) {
    EXPECT_FALSE(require(capable_device(), Precision::fp32).shader_float64);
    EXPECT_TRUE(require(capable_device(), Precision::fp64).shader_float64);
}

TEST(VulkanRequirements, ADeviceWithoutDoublesIsRefusedForFp64Alone) {
    PhysicalDevice device = capable_device();
    device.features.shader_float64 = false;
    expect_refusal(device, Precision::fp64, "shaderFloat64");
    EXPECT_NO_THROW(require(device, Precision::fp32));
    EXPECT_FALSE(assess(device).problem);
    EXPECT_TRUE(assess(device).fp64_problem);
}

TEST(VulkanRequirements, QuadsMustBeFourItemsInARow) {
    const std::vector<std::uint32_t> rows{1, 2, 0, 3, 3, 0, 2, 1, 5, 6, 4, 7, 7, 4, 6, 5};
    EXPECT_NO_THROW(check_quads(rows, "Some GPU"));
    // Tiles of two by two, in a workgroup that is laid out four wide.
    const std::vector<std::uint32_t> tiles{1, 4, 0, 5, 3, 6, 2, 7, 5, 0, 4, 1, 7, 2, 6, 3};
    const Error error = error_from([&] { check_quads(tiles, "Some GPU"); });
    EXPECT_EQ(error.code(), ExitCode::unavailable);
    EXPECT_TRUE(mentions(error, "Some GPU does not form its quads"));
}

TEST(VulkanRequirements, AnOldDeviceIsRefused) {
    PhysicalDevice device = capable_device();
    device.version = VK_API_VERSION_1_1;
    expect_refusal(device, Precision::fp32, "Vulkan 1.1");
    expect_refusal(device, Precision::fp64, "Vulkan 1.1");
}

TEST(VulkanRequirements, ADeviceWithoutAddressesIsRefused) {
    PhysicalDevice device = capable_device();
    device.features.buffer_device_address = false;
    expect_refusal(device, Precision::fp32, "bufferDeviceAddress");
}

TEST(VulkanRequirements, ASoftwareDeviceIsLabelled) {
    PhysicalDevice device = capable_device();
    EXPECT_TRUE(assess(device).integrated);
    EXPECT_FALSE(assess(device).software);
    device.type = VK_PHYSICAL_DEVICE_TYPE_CPU;
    EXPECT_TRUE(assess(device).software);
}

TEST(VulkanResults, ALostDeviceNamesTheCallAndTheWatchdog) {
    const Error error = error_from([] { check(VK_ERROR_DEVICE_LOST, "vkQueueSubmit"); });
    EXPECT_EQ(error.code(), ExitCode::failure);
    for (const char* text : {"vkQueueSubmit", "VK_ERROR_DEVICE_LOST", "watchdog"})
        EXPECT_TRUE(mentions(error, text));
}

TEST(VulkanGroupGrid, CoversTheItemsWithinTheGuaranteedLimit) {
    constexpr std::uint32_t size = 128;
    for (const std::uint32_t items :
         {1U, size, size + 1, 65'535 * size, 65'535 * size + 1, 40'000'000U, ~0U}) {
        const GroupGrid grid = group_grid(items, size);
        const std::uint64_t needed = (std::uint64_t{items} + size - 1) / size;
        const std::uint64_t launched = std::uint64_t{grid.columns} * grid.rows;
        EXPECT_LE(grid.columns, 65'535U) << items;
        EXPECT_GE(launched, needed) << items;
        EXPECT_LT(launched, needed + grid.rows) << items;
    }
}

}  // namespace
}  // namespace spume::vulkan
