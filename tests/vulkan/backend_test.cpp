#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "backends/vulkan/shader_table.hpp"
#include "sim/analysis/device/arithmetic.hpp"
#include "sim/analysis/device/trial.hpp"
#include "tests/support/backends.hpp"
#include "tests/vulkan/errors.hpp"

namespace spume {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

// Numbers that start as 1 and that each launch halves, so that they count the launches that reached them.
class Halving {
  public:
    Halving(Backend& backend, std::size_t count, Placement placement = Placement::device)
        : trial_(backend, 0, 0, function_divide), count_(count) {
        std::vector<double> operands(2 * count, 1);
        for (std::size_t i = 0; i < count; ++i) operands[2 * i + 1] = 2;
        trial_.memory.allocate(trial_.job.operands, operands.size(), placement);
        trial_.memory.upload(trial_.job.results = trial_.job.operands, operands);
        trial_.memory.upload(trial_.job_place, {trial_.job});
    }

    Launch first(std::uint32_t items) const { return {"evaluate", items, trial_.job_place.at.first}; }
    Address buffer() const { return trial_.job.operands.at.first; }

    std::vector<double> values() const {
        std::vector<double> operands = trial_.memory.download(trial_.job.operands, 2 * count_);
        for (std::size_t i = 0; i < count_; ++i) operands[i] = operands[2 * i];
        operands.resize(count_);
        return operands;
    }

  private:
    DeviceTrial trial_;
    std::size_t count_;
};

TEST(VulkanMemory, IsZeroedAlignedAndCopiedInPieces) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp32);
    std::vector<std::uint32_t> words(5 * mebibyte);
    std::iota(words.begin(), words.end(), 1U);
    const auto pattern = std::as_bytes(std::span(words)).subspan(3);

    for (const Placement placement : {Placement::device, Placement::host, Placement::device}) {
        Address buffer = backend.allocate(pattern.size(), placement);
        EXPECT_EQ(std::bit_cast<std::uintptr_t>(buffer) % 64, 0U);
        std::vector<std::byte> read(pattern.size(), std::byte{1});
        backend.download(buffer, read);
        EXPECT_TRUE(read == std::vector<std::byte>(pattern.size()));
        backend.upload(buffer, pattern);
        backend.download(buffer, read);
        EXPECT_EQ(std::memcmp(read.data(), pattern.data(), pattern.size()), 0);
        backend.release(buffer);
    }
}

TEST(VulkanMemory, TooMuchIsRefusedWithTheBytesAskedAndFree) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp32);
    const std::size_t bytes = 2 * backend.free_bytes();
    const Error error = error_from([&] { backend.allocate(bytes, Placement::device); });
    EXPECT_EQ(error.code(), ExitCode::unavailable);
    EXPECT_TRUE(mentions(error, std::to_string(bytes)));
    EXPECT_TRUE(mentions(error, "bytes free"));
    EXPECT_NE(backend.allocate(0, Placement::device), nullptr);
}

TEST(VulkanMemory, MisuseIsAnError) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp32);
    Address buffer = backend.allocate(64, Placement::device);
    std::vector<std::byte> bytes(65);
    EXPECT_THROW(backend.upload(buffer, bytes), Error);
    EXPECT_THROW(backend.download(buffer, bytes), Error);
    EXPECT_THROW(backend.mapped(buffer), Error);
    backend.release(buffer);
    EXPECT_THROW(backend.upload(buffer, {}), Error);
}

TEST(VulkanPrograms, RepeatWithinOneRunAndKeepToTheirItems) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp32);
    const Halving numbers(backend, 3);
    const Program twice = backend.record(std::array{numbers.first(2), numbers.first(0), numbers.first(1)});
    const Program once = backend.record(std::array{numbers.first(1)});
    backend.run(std::array{twice, twice, once, twice});
    EXPECT_EQ(numbers.values(), (std::vector{1.0 / 128, 1.0 / 8, 1.0}));
}

TEST(VulkanPrograms, AreDiscardedByBind) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp32);
    const Program program = backend.record({});
    const Halving numbers(backend, 1);
    EXPECT_THROW(backend.run(std::array{program}), Error);
}

TEST(VulkanPrograms, ShareHostMemoryWithTheHost) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp32);
    const Halving numbers(backend, 1, Placement::host);
    const Program program = backend.record(std::array{numbers.first(1)});
    std::byte* view = backend.mapped(numbers.buffer());
    for (const float written : {3.0F, 5.0F}) {
        std::memcpy(view, &written, sizeof(float));
        backend.run(std::array{program});
        float read = 0;
        std::memcpy(&read, view, sizeof(float));
        EXPECT_EQ(read, written / 2);
    }
}

TEST(VulkanPrograms, ReachMoreItemsThanOneRowOfGroups) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp32);
    const std::uint32_t items = 65'536 * workgroup_size + 1;
    const Halving numbers(backend, items + 1);
    backend.run(std::array{backend.record(std::array{numbers.first(items)})});
    const std::vector<double> values = numbers.values();
    EXPECT_EQ(std::ranges::count(values, 0.5), items);
    EXPECT_EQ(values.back(), 1);
}

TEST(VulkanPrograms, TimedLaunchesRunAndEachGetsATime) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp32);
    const Halving numbers(backend, 100'000);
    const auto seconds =
        backend.run_timed(std::array{numbers.first(100'000), numbers.first(0), numbers.first(1)});
    ASSERT_EQ(seconds.size(), 3U);
    EXPECT_GT(seconds[0], 0);
    EXPECT_EQ(numbers.values().front(), 0.25);
    EXPECT_TRUE(backend.run_timed({}).empty());
}

TEST(VulkanBackends, WorkSideBySide) {
    SPUME_OPEN_OR_SKIP(outer, BackendKind::vulkan, Precision::fp32);
    const Halving numbers(outer, 1);
    const Program program = outer.record(std::array{numbers.first(1)});
    {
        SPUME_OPEN_OR_SKIP(inner, BackendKind::vulkan, Precision::fp32);
        outer.run(std::array{program});
        EXPECT_NEAR(evaluate(inner, function_sqrt, std::array{9.0}).at(0), 3, 1e-6);
    }
    outer.run(std::array{program});
    EXPECT_EQ(numbers.values().front(), 0.25);
}

}  // namespace
}  // namespace spume
