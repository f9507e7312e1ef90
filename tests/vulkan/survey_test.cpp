#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "backends/vulkan/vulkan_backend.hpp"
#include "tests/support/backends.hpp"
#include "tests/vulkan/errors.hpp"
#include "vulkan/instance.hpp"
#include "vulkan/logical_device.hpp"
#include "vulkan/validation.hpp"

namespace spume::vulkan {
namespace {

// The environment is read once a process, so these tests start a new one.
class VulkanEnvironment : public ::testing::Test {
  protected:
    void SetUp() override {
        if (!open_loader()) GTEST_SKIP() << "The Vulkan loader is not installed";
        GTEST_FLAG_SET(death_test_style, "threadsafe");
    }
};

[[noreturn]] void exit_with(const Error& error) {
    std::cerr << "thrown: " << error.what() << '\n';
    std::_Exit(static_cast<int>(error.code()));
}

[[noreturn]] void open_with_a_broken_driver() {
    for (const char* name : {"VK_ICD_FILENAMES", "VK_DRIVER_FILES"}) setenv(name, "/dev/null", 1);
    unsetenv("SPUME_VULKAN_VALIDATION");
    const Survey survey = survey_vulkan();
    if (!survey.devices.empty() || !survey.problem) exit_with({ExitCode::done, "the survey saw no problem"});
    exit_with(error_from([] { open_vulkan(0, Precision::fp32); }));
}

[[noreturn]] void validate_without_the_layer() {
    setenv("VK_LAYER_PATH", "/dev/null", 1);
    setenv("SPUME_VULKAN_VALIDATION", "1", 1);
    exit_with(error_from([] { open_vulkan(0, Precision::fp32); }));
}

TEST_F(VulkanEnvironment, ABrokenDriverIsAProblemWithARemedy) {
    EXPECT_EXIT(open_with_a_broken_driver(), ::testing::ExitedWithCode(3),
                "thrown: .*no working driver.*install");
}

TEST_F(VulkanEnvironment, ValidationNeedsItsLayer) {
    EXPECT_EXIT(validate_without_the_layer(), ::testing::ExitedWithCode(3),
                "thrown: .*vulkan-validationlayers");
}

TEST(VulkanLoader, OneThatDoesNotLoadIsAProblemWithARemedy) {
    // Empty files hide the real library from the process that the death test starts.
    const std::filesystem::path folder = ::testing::TempDir() + "spume_empty_vulkan_loader";
    std::filesystem::create_directories(folder);
    for (const char* name : {"libvulkan.so.1", "libvulkan.so"}) std::ofstream(folder / name).close();
    const char* inherited = std::getenv("LD_LIBRARY_PATH");
    const std::string path = inherited ? inherited : "";
    setenv("LD_LIBRARY_PATH", (folder.string() + ":" + path).c_str(), 1);

    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(exit_with(error_from([] { open_vulkan(0, Precision::fp32); })), ::testing::ExitedWithCode(3),
                "thrown: the Vulkan loader, .*libvulkan1");

    setenv("LD_LIBRARY_PATH", path.c_str(), 1);
    std::filesystem::remove_all(folder);
}

TEST(VulkanValidation, AReportFailsTheNextCallAndNoOther) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp32);
    if (!validation_requested()) GTEST_SKIP() << "SPUME_VULKAN_VALIDATION is not 1";
    const LogicalDevice device(list_devices(Instance::get()).front(), {});
    const VkFenceCreateInfo mislabelled{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    error_from([&] { SPUME_VK_CREATE(device, Fence, mislabelled); });

    const Error error = error_from([&] { backend.run({}); });
    EXPECT_EQ(error.code(), ExitCode::failure);
    EXPECT_TRUE(mentions(error, "VUID-VkFenceCreateInfo-sType"));
    EXPECT_NO_THROW(backend.run({}));
}

TEST(VulkanSurvey, ListsDevicesOrSaysWhyNot) {
    const Survey survey = survey_vulkan();
    EXPECT_EQ(survey.devices.empty(), survey.problem.has_value());
    EXPECT_TRUE(std::ranges::is_sorted(survey.devices, {}, &Device::software));
    for (const Device& device : survey.devices) EXPECT_GT(device.memory_bytes, 0U) << device.name;
}

TEST(VulkanSurvey, ADeviceThatItDoesNotListIsRefused) {
    for (const int device : {-1, static_cast<int>(survey_vulkan().devices.size())}) {
        EXPECT_EQ(error_from([&] { open_vulkan(device, Precision::fp32); }).code(), ExitCode::unavailable);
    }
}

}  // namespace
}  // namespace spume::vulkan
