#include "sim/io/frame_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/io/output_file.hpp"
#include "sim/io/owned_files.hpp"
#include "sim/io/run_files.hpp"

namespace spume {

FrameWriter::FrameWriter(const std::filesystem::path& folder, Precision precision, bool far_from_origin)
    : folder_(folder),
      precision_{.points = far_from_origin ? Precision::fp64 : precision, .fields = precision} {
    create_folder(folder / run_files::frames);
}

template <class Content>
void FrameWriter::start(Series& series, std::function<Content()> produce) {
    writers_.start([this, &series, index = series.next_index++, produce = std::move(produce)]() mutable {
        const Content frame = std::exchange(produce, nullptr)();
        const std::string file =
            fmt::format("{}/{}", run_files::frames, numbered(series.prefix, index, run_files::frame_suffix));
        write_vtu(folder_ / file, frame, precision_);

        // Frames may finish out of order.
        const std::scoped_lock lock(list_mutex_);
        series.listed.insert(std::ranges::upper_bound(series.listed, frame.time, {}, &PvdEntry::time),
                             {frame.time, file});
        write_pvd(folder_ / series.list, series.listed);
    });
}

void FrameWriter::write(std::function<Frame()> produce) {
    start(fluid_, std::move(produce));
}

void FrameWriter::write_solids(std::function<SolidsFrame()> produce) {
    start(solids_, std::move(produce));
}

}  // namespace spume
