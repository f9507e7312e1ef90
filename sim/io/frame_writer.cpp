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

void FrameWriter::write(std::function<Frame()> produce) {
    writers_.start([this, index = next_index_++, produce = std::move(produce)]() mutable {
        const Frame frame = std::exchange(produce, nullptr)();
        write_frame(index, frame);
    });
}

void FrameWriter::write_frame(std::size_t index, const Frame& frame) {
    const std::string file = fmt::format("{}/{}", run_files::frames,
                                         numbered(run_files::frame_prefix, index, run_files::frame_suffix));
    write_vtu(folder_ / file, frame, precision_);
    add_to_list({frame.time, file});
}

// Frames may finish out of order.
void FrameWriter::add_to_list(PvdEntry entry) {
    const std::scoped_lock lock(list_mutex_);
    const auto place = std::ranges::upper_bound(listed_, entry.time, {}, &PvdEntry::time);
    listed_.insert(place, std::move(entry));
    write_pvd(folder_ / run_files::frame_list, listed_);
}

}  // namespace spume
