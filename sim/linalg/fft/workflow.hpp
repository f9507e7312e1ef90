#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/core/device_memory.hpp"
#include "sim/particles/stage.hpp"

namespace spume {

// Launches with jobs of their own, and the memory that they work on. It leaves a simulation's arguments and
// programs as they are, and never takes the last of the device's memory.
class Workflow {
  public:
    explicit Workflow(Backend& backend);

    // Throws Error(ExitCode::unavailable).
    template <class T>
    Array<T> allocate(std::size_t count) {
        claim(count * device_size<T>(memory_.precision()));
        Array<T> array{};
        memory_.allocate(array, count);
        return array;
    }

    template <class T>
    Array<T> table(const std::vector<T>& values) {
        const Array<T> array = allocate<T>(values.size());
        memory_.upload(array, values);
        return array;
    }

    // Gives the job's place, where it can be changed.
    template <class Job>
    Array<Job> add(Stage (*pass)(uint, Array<Job>), std::size_t items, const Job& job) {
        const Array<Job> place = table<Job>({job});
        launches_.push_back({pass(0, place).name, static_cast<uint>(items), place.at.first});
        return place;
    }

    void add(std::unique_ptr<Routine> routine);

    void run() { backend_.run_once(launches_); }
    // Seconds, by the device's timer.
    double run_timed();

    Backend& backend() { return backend_; }
    DeviceMemory& memory() { return memory_; }

  private:
    void claim(std::size_t bytes);

    Backend& backend_;
    DeviceMemory memory_;
    std::size_t free_bytes_;
    std::size_t claimed_bytes_ = 0;
    std::vector<std::unique_ptr<Routine>> routines_;
    std::vector<Launch> launches_;
};

// Adds a Fourier transform of `data`, which it may overwrite, and gives the array that will hold the result.
// The backend's library makes it, or else passes do. If the library fails, the CPU does, with a warning.
Real2Array add_transform(Workflow& workflow, Real2Array data, const TransformShape& shape,
                         std::vector<std::string>& warnings);

}  // namespace spume
