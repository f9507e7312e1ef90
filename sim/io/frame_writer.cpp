#include "sim/io/frame_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <set>
#include "sim/core/platform/output_file.hpp"
#include "sim/files/archive.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/run_files.hpp"

namespace spume {

namespace {

std::string frame_file(std::string_view prefix, std::size_t index) {
    return fmt::format("{}/{}", run_files::frames, numbered(prefix, index, run_files::frame_suffix));
}

}  // namespace

FrameWriter::FrameWriter(const std::filesystem::path& folder, VtuPrecision precision)
    : folder_(folder), precision_(precision) {
    create_folder(folder / run_files::frames);
}

template <class Content>
void FrameWriter::start(Series& series, std::function<Content()> produce) {
    writers_.start([this, &series, index = series.next_index++, produce = std::move(produce)]() mutable {
        const Content frame = std::exchange(produce, nullptr)();
        const std::string file = frame_file(series.prefix, index);
        write_vtu(folder_ / file, frame, precision_);

        // Frames may finish out of order.
        const std::scoped_lock lock(list_mutex_);
        series.listed.insert(std::ranges::upper_bound(series.listed, frame.time, {}, &PvdEntry::time),
                             {frame.time, file});
        write_pvd(folder_ / series.list, series.listed);
    });
}

void FrameWriter::save(Archive& archive) {
    finish();
    for (const Series* series : {&fluid_, &solids_}) {
        std::vector<double> times(series->listed.size());
        std::ranges::transform(series->listed, times.begin(), &PvdEntry::time);
        archive.put_all(std::string(series->list), times);
    }
}

std::size_t FrameWriter::restore(const Archive& archive) {
    std::size_t lost = 0;
    for (Series* series : {&fluid_, &solids_}) {
        std::set<std::filesystem::path> kept;
        for (const double time : archive.all<double>(std::string(series->list))) {
            series->listed.push_back({time, frame_file(series->prefix, series->next_index++)});
            kept.insert(folder_ / series->listed.back().file);
            std::error_code absent;
            lost += std::filesystem::file_size(folder_ / series->listed.back().file, absent) == 0 || absent
                        ? 1
                        : 0;
        }
        kept.empty() ? remove_files({folder_ / series->list})
                     : write_pvd(folder_ / series->list, series->listed);
        std::vector<std::filesystem::path> later =
            files_named(folder_ / run_files::frames, [&](std::string_view name) {
                return is_numbered(name, series->prefix, run_files::frame_suffix);
            });
        std::erase_if(later, [&](const std::filesystem::path& file) { return kept.contains(file); });
        remove_files(later);
    }
    return lost;
}

void FrameWriter::write(std::function<Frame()> produce) {
    start(fluid_, std::move(produce));
}

void FrameWriter::write_solids(std::function<SolidsFrame()> produce) {
    start(solids_, std::move(produce));
}

}  // namespace spume
