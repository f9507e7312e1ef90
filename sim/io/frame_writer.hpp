#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "sim/core/compute.hpp"
#include "sim/core/ranks.hpp"
#include "sim/files/background.hpp"
#include "sim/files/run_files.hpp"
#include "sim/geometry/frame.hpp"
#include "sim/io/vtk.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

class Archive;

// Writes frames/fluid_00000.vtu and onward in the background, and lists the finished ones in fluid.pvd. Or it
// adds them to fluid.vtkhdf. Each rank writes its own piece of the fluid, and the first the solids and the
// lists.
class FrameWriter {
  public:
    static constexpr std::size_t max_pending = 3;

    FrameWriter(const std::filesystem::path& folder, VtuPrecision precision,
                FrameFormat format = FrameFormat::vtu, Ranks ranks = {});

    // Calls `produce` on another thread, perhaps while earlier ones still run, and destroys it straight
    // after. Waits only if `max_pending` frames are pending. Throws the error of an earlier frame that
    // failed.
    void write(std::function<Frame()> produce);

    // The same for frames/solids_00000.vtu and solids.pvd.
    void write_solids(std::function<SolidsFrame()> produce);

    // With several ranks: lists the frames that all have finished since the last call.
    void list_pieced_frames();

    // Waits for every frame, and throws the first error. The destructor waits too, but ignores errors.
    void finish();

    // Calls finish() first.
    void save(Archive& archive);
    // Removes the frames written after the checkpoint. Returns how many of the others are missing or empty.
    std::size_t restore(const Archive& archive);

  private:
    struct Series {
        std::string_view prefix;
        std::string_view list;
        std::size_t next_index = 0;
        std::vector<PvdEntry> listed{};
    };

    template <class Content>
    void start(Series& series, std::function<Content()> produce);
    void start_piece(std::function<Frame()> produce);
    void append_in_turn(const Frame& frame);
    std::size_t restore_files(Series& series, const std::vector<double>& times);
    std::size_t restore_one_file(const std::vector<double>& times);

    std::filesystem::path folder_;
    VtuPrecision precision_;
    FrameFormat format_;
    Ranks ranks_;
    std::mutex list_mutex_;
    std::map<std::size_t, Frame> unlisted_;  // the pieces that this rank has written, without their particles
    std::size_t next_listed_ = 0;
    Series fluid_{run_files::frame_prefix, run_files::frame_list};
    Series solids_{run_files::solids_prefix, run_files::solids_list};

    // Last, so that their destructors wait for the tasks while the members they use still live.
    Background writers_{max_pending};
    Background appender_{1};  // since one file takes its frames in order
};

}  // namespace spume
