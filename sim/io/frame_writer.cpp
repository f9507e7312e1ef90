#include "sim/io/frame_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <set>
#include "sim/core/platform/output_file.hpp"
#include "sim/files/archive.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/run_files.hpp"
#include "sim/io/vtkhdf.hpp"

namespace spume {

namespace {

std::string frame_file(std::string_view prefix, std::size_t index) {
    return fmt::format("{}/{}", run_files::frames, numbered(prefix, index, run_files::frame_suffix));
}

}  // namespace

FrameWriter::FrameWriter(const std::filesystem::path& folder, VtuPrecision precision, FrameFormat format)
    : folder_(folder), precision_(precision), format_(format) {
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
    const auto times_of = [&](const Series& series) { return archive.all<double>(std::string(series.list)); };
    const std::size_t lost = format_ == FrameFormat::vtu ? restore_files(fluid_, times_of(fluid_))
                                                         : restore_one_file(times_of(fluid_));
    return lost + restore_files(solids_, times_of(solids_));
}

std::size_t FrameWriter::restore_files(Series& series, const std::vector<double>& times) {
    std::size_t lost = 0;
    std::set<std::filesystem::path> kept;
    for (const double time : times) {
        series.listed.push_back({time, frame_file(series.prefix, series.next_index++)});
        kept.insert(folder_ / series.listed.back().file);
        std::error_code absent;
        lost +=
            std::filesystem::file_size(folder_ / series.listed.back().file, absent) == 0 || absent ? 1 : 0;
    }
    kept.empty() ? remove_files({folder_ / series.list}) : write_pvd(folder_ / series.list, series.listed);
    std::vector<std::filesystem::path> later = files_named(
        folder_ / run_files::frames,
        [&](std::string_view name) { return is_numbered(name, series.prefix, run_files::frame_suffix); });
    std::erase_if(later, [&](const std::filesystem::path& file) { return kept.contains(file); });
    remove_files(later);
    return lost;
}

std::size_t FrameWriter::restore_one_file(const std::vector<double>& times) {
    const std::filesystem::path file = folder_ / run_files::frame_file;
    for (const double time :
         std::filesystem::exists(file) ? vtkhdf::read_times(file) : std::vector<double>()) {
        if (!times.empty() && time <= times.back()) fluid_.listed.push_back({time, {}});
    }
    fluid_.listed.empty() ? remove_files({file}) : vtkhdf::keep_first(file, fluid_.listed.size());
    return times.size() - std::min(fluid_.listed.size(), times.size());
}

void FrameWriter::finish() {
    appender_.finish();
    writers_.finish();
}

void FrameWriter::write(std::function<Frame()> produce) {
    if (format_ == FrameFormat::vtu) return start(fluid_, std::move(produce));
    appender_.start([this, produce = std::move(produce)]() mutable {
        const Frame frame = std::exchange(produce, nullptr)();
        vtkhdf::append(folder_ / run_files::frame_file, frame, precision_);
        fluid_.listed.push_back({frame.time, {}});
    });
}

void FrameWriter::write_solids(std::function<SolidsFrame()> produce) {
    start(solids_, std::move(produce));
}

}  // namespace spume
