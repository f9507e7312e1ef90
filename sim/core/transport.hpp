#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace spume {

// What Spume needs of MPI. It comes from a library of its own (mpi/), so that the program starts without MPI.
// An operation is only started, and its memory must stay until is_done().
class Transport {
  public:
    virtual ~Transport() = default;

    virtual std::uint32_t rank() const = 0;
    virtual std::uint32_t count() const = 0;

    // Every rank gets the same sums, or maxima, in the place of its numbers.
    virtual void start_reduction(std::span<double> numbers, bool is_maximum) = 0;
    // `sizes` has that of each rank's bytes. `all` takes them end to end.
    virtual void start_gathering(std::span<const std::byte> own, std::span<const std::size_t> sizes,
                                 std::byte* all) = 0;
    // One number for each rank, and one from each.
    virtual void start_swapping(const std::uint64_t* given, std::uint64_t* taken) = 0;
    // Messages between two ranks arrive in their order.
    virtual void start_sending(std::uint32_t to, std::span<const std::byte> bytes) = 0;
    virtual void start_receiving(std::uint32_t from, std::span<std::byte> bytes) = 0;
    // Whether all that was started is.
    virtual bool is_done() = 0;

    // A notice reaches the first rank whatever else is under way.
    virtual void notify_first(const std::string& notice) = 0;
    virtual std::optional<std::string> take_notice() = 0;

    // Once all ranks have ended well.
    virtual void finish() = 0;
    // Ends all ranks.
    virtual void abort(int exit_code) = 0;
};

// The library's two functions. The second needs no launcher, and does not start MPI.
extern "C" {
Transport* spume_start_mpi();
const char* spume_mpi_version();
}

}  // namespace spume
