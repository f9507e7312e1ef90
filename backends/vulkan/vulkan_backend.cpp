#include "backends/vulkan/vulkan_backend.hpp"

#include <fmt/format.h>

#include <utility>

#include "backends/vulkan/dispatcher.hpp"
#include "backends/vulkan/requirements.hpp"
#include "backends/vulkan/storage.hpp"
#include "backends/vulkan/timestamps.hpp"
#include "vulkan/search.hpp"

namespace spume {
namespace vulkan {
namespace {

constexpr VkDeviceSize argument_bytes = 4096;

void throw_validation_reports() {
    Instance::get().validation().throw_reports();
}

class VulkanBackend final : public Backend {
  public:
    VulkanBackend(const PhysicalDevice& physical, Precision precision)
        : info_{.backend = BackendKind::vulkan,
                .precision = precision,
                .name = physical.name,
                .driver = physical.driver,
                .software = physical.software(),
                // Drivers may reach an element by a 32-bit offset.
                .largest_buffer = std::min<std::size_t>(physical.largest_allocation, INT32_MAX),
                .has_timer = physical.compute_family && physical.compute_family->timestamp_bits > 0},
          device_(physical, require(physical, precision)),
          heaps_(device_),
          queue_(device_),
          storage_(heaps_, queue_),
          arguments_(heaps_, argument_bytes, MemoryKind::device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT),
          dispatcher_(device_, precision, arguments_) {
        throw_validation_reports();
    }

    const DeviceInfo& info() const override { return info_; }

    std::size_t free_bytes() const override {
        const std::size_t bytes = heaps_.free_bytes(MemoryKind::device);
        throw_validation_reports();
        return bytes;
    }

    Address allocate(std::size_t bytes, Placement placement) override {
        Address buffer = storage_.allocate(bytes, placement);
        throw_validation_reports();
        return buffer;
    }

    // Destructors call this, so it leaves any report to the next call.
    void release(Address buffer) override { storage_.release(buffer); }

    void upload(Address buffer, std::span<const std::byte> bytes) override {
        storage_.upload(storage_.at(buffer), bytes);
        throw_validation_reports();
    }

    void download(Address buffer, std::span<std::byte> bytes) override {
        storage_.download(storage_.at(buffer), bytes);
        throw_validation_reports();
    }

    std::byte* mapped(Address buffer) override {
        std::byte* view = storage_.at(buffer).mapped();
        if (!view) throw Error(ExitCode::failure, "The host cannot view a Vulkan buffer in device memory");
        return view;
    }

    void bind(std::span<const std::byte> arguments) override {
        programs_.clear();
        storage_.upload(arguments_, arguments);
        throw_validation_reports();
    }

    Program record(std::span<const Launch> launches) override {
        programs_.push_back(
            queue_.record([&](VkCommandBuffer commands) { dispatch_all(commands, launches); }));
        throw_validation_reports();
        return programs_.size() - 1;
    }

    void run(std::span<const Program> programs) override {
        sequence_.clear();
        for (const Program program : programs) sequence_.push_back(commands_of(program));
        queue_.run(sequence_);
        throw_validation_reports();
    }

    void run_once(std::span<const Launch> launches) override { run_beside(launches, {}); }

    void run_beside(std::span<const Launch> launches, const std::function<void()>& meanwhile) override {
        queue_.run_once([&](VkCommandBuffer commands) { dispatch_all(commands, launches); }, meanwhile);
        throw_validation_reports();
    }

    std::vector<double> run_timed(std::span<const Launch> launches) override {
        queue_.run_once([&](VkCommandBuffer commands) {
            dispatcher_.bind_arguments(commands);
            timestamps_.start(commands, launches.size());
            for (const Launch& launch : launches) {
                dispatcher_.dispatch(commands, launch);
                timestamps_.stamp(commands);
            }
        });
        std::vector<double> seconds = timestamps_.seconds();
        throw_validation_reports();
        return seconds;
    }

  private:
    void dispatch_all(VkCommandBuffer commands, std::span<const Launch> launches) {
        dispatcher_.bind_arguments(commands);
        for (const Launch& launch : launches) dispatcher_.dispatch(commands, launch);
    }

    VkCommandBuffer commands_of(Program program) const {
        if (program < programs_.size()) return programs_[program].get();
        throw Error(ExitCode::failure,
                    fmt::format("Program {} was not recorded since the arguments were last bound", program));
    }

    DeviceInfo info_;
    LogicalDevice device_;
    Heaps heaps_;
    Queue queue_;
    Storage storage_;
    Buffer arguments_;
    Dispatcher dispatcher_;
    Timestamps timestamps_{device_};
    std::vector<Commands> programs_;
    std::vector<VkCommandBuffer> sequence_;  // kept, so that run() allocates nothing
};

}  // namespace
}  // namespace vulkan

std::unique_ptr<Backend> open_vulkan(int device, Precision precision) {
    const vulkan::Search search = vulkan::search_devices();
    if (search.problem) throw vulkan::refusal(*search.problem);
    if (device < 0 || std::cmp_greater_equal(device, search.devices.size())) {
        throw vulkan::refusal(
            {fmt::format("There is no Vulkan device {}", device),
             fmt::format("Choose from 0 to {}; `spume doctor` lists them", search.devices.size() - 1)});
    }
    auto backend =
        std::make_unique<vulkan::VulkanBackend>(search.devices[static_cast<std::size_t>(device)], precision);
    vulkan::check_quads(vulkan::quad_partners(*backend), backend->info().name);
    return backend;
}

}  // namespace spume
