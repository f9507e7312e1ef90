#include "sim/io/frame_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "sim/core/platform/output_file.hpp"
#include "sim/files/archive.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/run_files.hpp"
#include "sim/io/vtkhdf.hpp"

namespace spume {

namespace {

std::string frame_file(std::string_view prefix, std::size_t index,
                       std::string_view suffix = run_files::frame_suffix) {
    return fmt::format("{}/{}", run_files::frames, numbered(prefix, index, suffix));
}

std::string frame_piece(std::size_t index, std::size_t rank) {
    return piece_name(run_files::frame_prefix, index, rank, run_files::frame_suffix);
}

bool is_lost(const std::filesystem::path& file) {
    std::error_code absent;
    return std::filesystem::file_size(file, absent) == 0 || absent;
}

}  // namespace

FrameWriter::FrameWriter(const std::filesystem::path& folder, VtuPrecision precision, FrameFormat format,
                         Ranks ranks)
    : folder_(folder), precision_(precision), format_(format), ranks_(std::move(ranks)) {
    if (ranks_.is_first()) create_folder(folder / run_files::frames);
    ranks_.wait_for_all();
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

void FrameWriter::start_piece(std::function<Frame()> produce) {
    writers_.start([this, index = fluid_.next_index++, produce = std::move(produce)]() mutable {
        Frame frame = std::exchange(produce, nullptr)();
        write_vtu(folder_ / run_files::frames / frame_piece(index, ranks_.own()), frame, precision_);
        Frame outline{.time = frame.time};
        for (const FrameArray& array : frame.arrays) outline.arrays.push_back({array.name, array.components});
        const std::scoped_lock lock(list_mutex_);
        unlisted_.emplace(index, std::move(outline));
    });
}

void FrameWriter::list_pieced_frames() {
    if (!ranks_.are_many() || format_ != FrameFormat::vtu || next_listed_ == fluid_.next_index) return;
    writers_.retire_finished();
    const std::scoped_lock lock(list_mutex_);
    std::size_t end = next_listed_;
    while (unlisted_.contains(end)) ++end;
    for (end = fluid_.next_index - ranks_.max_of(fluid_.next_index - end); next_listed_ < end;
         ++next_listed_) {
        const Frame outline = std::move(unlisted_.extract(next_listed_).mapped());
        if (!ranks_.is_first()) continue;
        std::vector<std::string> pieces(ranks_.count());
        for (std::size_t rank = 0; rank < pieces.size(); ++rank)
            pieces[rank] = frame_piece(next_listed_, rank);
        fluid_.listed.push_back(
            {outline.time, frame_file(fluid_.prefix, next_listed_, run_files::pieced_frame_suffix)});
        write_pvtu(folder_ / fluid_.listed.back().file, pieces, outline, precision_);
        write_pvd(folder_ / fluid_.list, fluid_.listed);
    }
}

void FrameWriter::append_in_turn(const Frame& frame) {
    for (std::size_t turn = 0; turn < ranks_.count(); ++turn) {
        if (turn == ranks_.own())
            vtkhdf::append(folder_ / run_files::frame_file, frame, precision_, turn, ranks_.count());
        ranks_.wait_for_all();
    }
    fluid_.listed.push_back({frame.time, {}});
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
    std::size_t lost = 0;
    if (ranks_.is_first()) {
        lost = format_ == FrameFormat::vtu ? restore_files(fluid_, times_of(fluid_))
                                           : restore_one_file(times_of(fluid_));
        lost += restore_files(solids_, times_of(solids_));
    }
    next_listed_ = fluid_.next_index = times_of(fluid_).size();
    return ranks_.max_of(lost);
}

std::size_t FrameWriter::restore_files(Series& series, const std::vector<double>& times) {
    std::size_t lost = 0;
    std::set<std::filesystem::path> kept;
    for (const double time : times) {
        // A run may have gone on with another number of ranks.
        const std::string pieced =
            frame_file(series.prefix, series.next_index, run_files::pieced_frame_suffix);
        std::error_code absent;
        series.listed.push_back({time, std::filesystem::exists(folder_ / pieced, absent)
                                           ? pieced
                                           : frame_file(series.prefix, series.next_index)});
        ++series.next_index;
        kept.insert(folder_ / series.listed.back().file);
        const std::filesystem::path file = folder_ / series.listed.back().file;
        lost += is_lost(file) || std::ranges::any_of(pieces_of(file), is_lost) ? 1 : 0;
    }
    kept.empty() ? remove_files({folder_ / series.list}) : write_pvd(folder_ / series.list, series.listed);

    std::vector<std::filesystem::path> later =
        files_named(folder_ / run_files::frames, [&](std::string_view name) {
            return is_numbered(name, series.prefix, run_files::frame_suffix) ||
                   is_numbered(name, series.prefix, run_files::pieced_frame_suffix) ||
                   number_of_piece(name, series.prefix, run_files::frame_suffix) >= times.size();
        });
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
    list_pieced_frames();
}

void FrameWriter::write(std::function<Frame()> produce) {
    if (format_ == FrameFormat::vtu)
        return ranks_.are_many() ? start_piece(std::move(produce)) : start(fluid_, std::move(produce));
    // Only this thread may talk to other ranks.
    if (ranks_.are_many()) return append_in_turn(produce());
    appender_.start([this, produce = std::move(produce)]() mutable {
        append_in_turn(std::exchange(produce, nullptr)());
    });
}

void FrameWriter::write_solids(std::function<SolidsFrame()> produce) {
    if (ranks_.is_first()) start(solids_, std::move(produce));
}

}  // namespace spume
