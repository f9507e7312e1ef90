#include "sim/io/frame_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "sim/io/output_file.hpp"
#include "sim/io/run_files.hpp"

namespace spume {
namespace {

using Tasks = std::list<std::future<void>>;

std::string frame_file(std::size_t index) {
    return fmt::format("{}/{}{:0{}}{}", run_files::frames, run_files::frame_prefix, index,
                       run_files::frame_digits, run_files::frame_suffix);
}

// Waits for a task, removes it, and throws its error.
void retire(Tasks& tasks, Tasks::iterator task) {
    std::future<void> result = std::move(*task);
    tasks.erase(task);
    result.get();
}

void retire_finished(Tasks& tasks) {
    for (auto next = tasks.begin(); next != tasks.end();) {
        const auto task = next++;
        if (task->wait_for(std::chrono::seconds(0)) == std::future_status::ready) retire(tasks, task);
    }
}

}  // namespace

FrameWriter::FrameWriter(const std::filesystem::path& folder, Precision precision, bool far_from_origin)
    : folder_(folder),
      precision_{.points = far_from_origin ? Precision::fp64 : precision, .fields = precision} {
    create_folder(folder / run_files::frames);
}

void FrameWriter::write(std::function<Frame()> produce) {
    retire_finished(pending_);
    if (pending_.size() == max_pending) retire(pending_, pending_.begin());

    auto task = [this, index = next_index_++, produce = std::move(produce)]() mutable {
        const Frame frame = std::exchange(produce, nullptr)();
        write_frame(index, frame);
    };
    pending_.push_back(std::async(std::launch::async, std::move(task)));
}

void FrameWriter::finish() {
    // If one throws, destroying the others waits for them.
    for (std::future<void>& task : std::exchange(pending_, {})) task.get();
}

void FrameWriter::write_frame(std::size_t index, const Frame& frame) {
    const std::string file = frame_file(index);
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
