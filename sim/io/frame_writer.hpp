#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <mutex>
#include <vector>

#include "sim/compute.hpp"
#include "sim/io/background.hpp"
#include "sim/io/frame.hpp"
#include "sim/io/vtk.hpp"

namespace spume {

// Writes frames/fluid_00000.vtu and onward in the background, and lists the finished ones in fluid.pvd.
class FrameWriter {
  public:
    static constexpr std::size_t max_pending = 3;

    // Far from the origin, fp32 cannot tell neighbouring particles apart, so points are stored in fp64.
    FrameWriter(const std::filesystem::path& folder, Precision precision, bool far_from_origin);

    // Calls `produce` on another thread, perhaps while earlier ones still run, and destroys it straight
    // after. Waits only if `max_pending` frames are pending. Throws the error of an earlier frame that
    // failed.
    void write(std::function<Frame()> produce);

    // Waits for every frame, and throws the first error. The destructor waits too, but ignores errors.
    void finish() { writers_.finish(); }

  private:
    void write_frame(std::size_t index, const Frame& frame);
    void add_to_list(PvdEntry entry);

    std::filesystem::path folder_;
    VtuPrecision precision_;
    std::size_t next_index_ = 0;

    std::mutex list_mutex_;
    std::vector<PvdEntry> listed_;

    // Last, so that its destructor waits for the tasks while the members they use still live.
    Background writers_{max_pending};
};

}  // namespace spume
