#include "backends/cpu/cpu_backend.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>

#include "backends/cpu/kernels.hpp"
#include "backends/kernel_table.hpp"
#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/core/stopwatch.hpp"
#include "sim/core/units.hpp"
#include "sim/linalg/fft/host_transform.hpp"

namespace spume {

namespace {

struct InstructionSet {
    std::string_view name;
    const CpuKernel* fp32;
    const CpuKernel* fp64;
};

std::vector<InstructionSet> supported_sets() {
    using namespace cpu_kernels;
    std::vector<InstructionSet> sets;
#ifdef SPUME_AVX
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl")) {
        sets.push_back({"avx512", avx512_fp32, avx512_fp64});
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        sets.push_back({"avx2", avx2_fp32, avx2_fp64});
    }
#endif
    sets.push_back({"portable", portable_fp32, portable_fp64});
    sets.push_back({"scalar", scalar_fp32, scalar_fp64});
    return sets;
}

InstructionSet choose_set(std::string_view name) {
    if (const char* wanted = std::getenv("SPUME_CPU_ISA"); name.empty() && wanted != nullptr) name = wanted;
    for (const InstructionSet& set : supported_sets()) {
        if (name.empty() || set.name == name) return set;
    }
    throw Error(
        ExitCode::unavailable,
        fmt::format("this processor has no instruction set '{}'; set SPUME_CPU_ISA to one of {}, or unset it",
                    name, fmt::join(cpu_instruction_sets(), ", ")));
}

std::string describe(std::string_view instruction_set, int threads) {
    return fmt::format("{}, {} thread{}", instruction_set, threads, threads == 1 ? "" : "s");
}

int default_threads() {
    const std::size_t limit = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return static_cast<int>(std::min<std::size_t>(usable_cores(), limit));
}

class HostTransform final : public Routine {
  public:
    HostTransform(Address data, const TransformShape& shape, Precision precision)
        : data_(data), shape_(shape), precision_(precision) {}

    void enqueue() override { transform_on_host(data_, shape_, precision_); }

  private:
    Address data_;
    TransformShape shape_;
    Precision precision_;
};

class CpuBackend final : public Backend {
  public:
    CpuBackend(Precision precision, int threads, const InstructionSet& set)
        : info_{BackendKind::cpu, precision, processor_name(), describe(set.name, threads)},
          kernels_(precision == Precision::fp32 ? set.fp32 : set.fp64),
          thread_limit_(tbb::global_control::max_allowed_parallelism,
                        std::max(threads, tbb::info::default_concurrency())),
          arena_(threads) {}

    const DeviceInfo& info() const override { return info_; }
    std::size_t free_bytes() const override { return available_host_bytes(); }

    Address allocate(std::size_t bytes, Placement /*placement*/) override {
        // calloc leaves pages untouched until they are used, which the ends of most lists never are.
        std::size_t space = bytes + alignment;
        Block block(std::calloc(space, 1), std::free);
        void* address = block.get();
        if (address == nullptr) {
            throw Error(ExitCode::unavailable,
                        fmt::format("out of memory: {} more is needed and {} is free; use a larger spacing",
                                    format_bytes(static_cast<double>(bytes)),
                                    format_bytes(static_cast<double>(free_bytes()))));
        }
        std::align(alignment, bytes, address, space);
        blocks_.emplace(address, std::move(block));
        return address;
    }

    void release(Address buffer) override { blocks_.erase(buffer); }

    void upload(Address buffer, std::span<const std::byte> bytes) override {
        std::memcpy(buffer, bytes.data(), bytes.size());
    }

    void download(Address buffer, std::span<std::byte> bytes) override {
        std::memcpy(bytes.data(), buffer, bytes.size());
    }

    std::byte* mapped(Address buffer) override { return static_cast<std::byte*>(buffer); }

    void bind(std::span<const std::byte> arguments) override {
        arguments_.assign(arguments.begin(), arguments.end());
        programs_.clear();
    }

    std::unique_ptr<Routine> plan_transform(Address data, const TransformShape& shape) override {
        return std::make_unique<HostTransform>(data, shape, info_.precision);
    }

    Program record(std::span<const Launch> launches) override {
        std::vector<Task>& tasks = programs_.emplace_back();
        for (const Launch& launch : launches) tasks.push_back(task_for(launch));
        return programs_.size() - 1;
    }

    void run(std::span<const Program> programs) override {
        for (const Program program : programs) {
            for (const Task& task : programs_.at(program)) execute(task);
        }
    }

    void run_once(std::span<const Launch> launches) override {
        for (const Launch& launch : launches) {
            if (launch.routine != nullptr) {
                arena_.execute([&] { launch.routine->enqueue(); });
            } else {
                execute(task_for(launch));
            }
        }
    }

    std::vector<double> run_timed(std::span<const Launch> launches) override {
        std::vector<double> seconds;
        for (const Launch& launch : launches) {
            const Stopwatch stopwatch;
            run_once({&launch, 1});
            seconds.push_back(stopwatch.seconds());
        }
        return seconds;
    }

  private:
    using Block = std::unique_ptr<void, void (*)(void*)>;
    static constexpr std::size_t alignment = 64;

    struct Task {
        const CpuKernel* kernel;
        std::uint32_t first;
        std::uint32_t items;
        Address job;
    };

    Task task_for(const Launch& launch) const {
        return {&find_kernel(kernels_, launch.pass), launch.first, launch.items, launch.job};
    }

    void execute(const Task& task) {
        constexpr std::uint32_t grain = 64;
        const auto run_range = [&](const tbb::blocked_range<std::uint32_t>& range) {
            task.kernel->run(arguments_.data(), task.job, range.begin(), range.end());
        };
        const tbb::blocked_range<std::uint32_t> all(task.first, task.items, grain);
        if (task.items <= grain || arena_.max_concurrency() == 1) {
            run_range(all);
        } else {
            arena_.execute([&] { tbb::parallel_for(all, run_range); });
        }
    }

    DeviceInfo info_;
    const CpuKernel* kernels_;
    tbb::global_control thread_limit_;
    tbb::task_arena arena_;
    std::map<Address, Block> blocks_;
    std::vector<std::byte> arguments_;
    std::vector<std::vector<Task>> programs_;
};

}  // namespace

std::vector<std::string_view> cpu_instruction_sets() {
    std::vector<std::string_view> names;
    for (const InstructionSet& set : supported_sets()) names.push_back(set.name);
    return names;
}

void limit_threads(int threads) {
    // Of several limits the least would hold, so there is only ever one.
    static std::optional<tbb::global_control> limit;
    limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

Survey survey_cpu() {
    Device device;
    device.name = processor_name();
    device.driver = describe(cpu_instruction_sets().front(), default_threads());
    device.memory_bytes = available_host_bytes();
    return {.devices = {device}};
}

std::unique_ptr<Backend> open_cpu(Precision precision, int threads, std::string_view instruction_set) {
    if (threads == 0) threads = default_threads();
    return std::make_unique<CpuBackend>(precision, threads, choose_set(instruction_set));
}

}  // namespace spume
