#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/compute.hpp"

namespace spume {

struct DeviceInfo {
    BackendKind backend = BackendKind::cpu;
    Precision precision = Precision::fp32;
    std::string name;
    std::string driver;
    bool software = false;  // a Vulkan driver that runs on the CPU
    std::size_t largest_buffer = SIZE_MAX;
    bool has_timer = true;            // for run_timed
    bool has_sparse_library = false;  // for delegate
    bool copies_beside = false;       // upload and download may be called within run_beside
    int cuda_device = 0;
};

// Where passes find a buffer. Only Backend::mapped makes it something the host may follow.
using Address = void*;

enum class Placement {
    device,
    host,  // the host's memory, which passes reach over the bus: for what goes in or out while a run steps
};

// image = matrix × operand, as a library can make it in the place of a pass. All pointers are addresses on
// the device. The matrix is laid out as matrix.h says, and its pattern may change between products.
struct SparseProduct {
    struct Page {
        std::uint32_t first_row = 0;
        std::uint32_t rows = 0;
        std::size_t capacity = 0;  // entries
        void* columns = nullptr;
        void* values = nullptr;
    };

    std::string_view pass;
    std::uint32_t rows = 0;
    std::uint32_t slice_rows = 1;
    const std::uint32_t* slice_start = nullptr;
    const std::uint32_t* is_due = nullptr;  // while it is 0, the matrix may be unfinished
    std::vector<Page> pages;
    void* operand = nullptr;
    void* image = nullptr;  // with room for one row more
};

// Forward Fourier transforms of `count` complex grids that lie end to end, with no factor in front.
struct TransformShape {
    std::array<std::size_t, 3> points{1, 1, 1};  // the first axis runs fastest
    std::size_t count = 1;

    std::size_t size() const { return points[0] * points[1] * points[2] * count; }
};

// A library's work, which takes its turn among the passes.
class Routine {
  public:
    virtual ~Routine() = default;
    virtual void enqueue() = 0;
};

// One pass, run once for each index from `first` up to `items`.
struct Launch {
    std::string_view pass;
    std::uint32_t items = 0;
    Address job = nullptr;       // for a pass that works on more than the arguments
    Routine* routine = nullptr;  // in the place of a pass; it cannot be recorded
    std::uint32_t first = 0;
};

// A recorded sequence of launches.
using Program = std::size_t;

// Memory and submission on one device, in one precision. It knows no fluid dynamics.
// Every call returns once the device has finished it, and throws Error on failure.
class Backend {
  public:
    virtual ~Backend() = default;

    virtual const DeviceInfo& info() const = 0;
    virtual std::size_t free_bytes() const = 0;

    // Zeroed, and aligned to 64 bytes. It lives until it is released or the backend is destroyed.
    virtual Address allocate(std::size_t bytes, Placement placement) = 0;
    virtual void release(Address buffer) = 0;
    // These two copy to and from the start of a buffer.
    virtual void upload(Address buffer, std::span<const std::byte> bytes) = 0;
    virtual void download(Address buffer, std::span<std::byte> bytes) = 0;
    // The host's view of a buffer with Placement::host.
    virtual std::byte* mapped(Address buffer) = 0;

    // Sets what every pass sees: an Arguments in this precision. It discards the programs recorded so far.
    virtual void bind(std::span<const std::byte> arguments) = 0;
    // Until the next bind, a library makes this product in the place of its pass. If that throws, the pass
    // stays.
    virtual void delegate(const SparseProduct& /*product*/) {}
    // In place, with a library. None if the backend has no library for it.
    virtual std::unique_ptr<Routine> plan_transform(Address /*data*/, const TransformShape& /*shape*/) {
        return nullptr;
    }
    // Each launch sees all that the ones before it wrote.
    virtual Program record(std::span<const Launch> launches) = 0;
    virtual void run(std::span<const Program> programs) = 0;
    virtual void run_once(std::span<const Launch> launches) = 0;
    // The same, while the host does other work, which must not call the backend. Where the host runs the
    // launches itself, that work comes first, since other ranks may wait for it.
    virtual void run_beside(std::span<const Launch> launches, const std::function<void()>& meanwhile) {
        meanwhile();
        run_once(launches);
    }
    // Runs the launches, and gives the seconds that each took by the device's own timer.
    virtual std::vector<double> run_timed(std::span<const Launch> launches) = 0;
};

}  // namespace spume
