#include "sim/io/run_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/error.hpp"
#include "sim/io/output_file.hpp"
#include "sim/io/owned_files.hpp"
#include "sim/io/run_files.hpp"
#include "sim/io/text_file.hpp"

namespace spume {
namespace {

namespace fs = std::filesystem;

bool is_top_level_name(std::string_view name) {
    return std::ranges::count(run_files::top_level, name) > 0;
}

bool is_frame_name(std::string_view name) {
    return is_numbered(name, run_files::frame_prefix, run_files::frame_suffix);
}

std::vector<fs::path> files_of_run(const fs::path& folder) {
    std::vector<fs::path> files = files_named(folder, is_top_level_name);
    std::ranges::copy(files_named(folder / run_files::frames, is_frame_name), std::back_inserter(files));
    return files;
}

void remove_run(const fs::path& folder) {
    remove_files(files_of_run(folder));
    std::error_code reason;
    // This fails, as it should, if the user keeps something there.
    const fs::path frames = folder / run_files::frames;
    if (fs::is_directory(fs::symlink_status(frames, reason))) fs::remove(frames, reason);
}

// Checks first, so that a refused run leaves no trace.
FileLock open_lock(const fs::path& folder, bool overwrite) {
    check_run_folder(folder, overwrite);
    create_folder(folder);
    return FileLock(folder / run_files::lock);
}

}  // namespace

void check_run_folder(const fs::path& path, bool overwrite) {
    check_is_folder(path);
    if (!overwrite) check_is_free(path, "a run", files_of_run(path));
}

RunFolder::RunFolder(fs::path path, bool overwrite)
    : path_(std::move(path)), lock_(open_lock(path_, overwrite)) {
    if (!lock_.try_lock()) {
        throw Error(
            ExitCode::bad_input,
            fmt::format("another run is writing to {}. Wait for it, or choose another folder with --out.",
                        path_.string()));
    }
    if (overwrite) {
        remove_run(path_);
    } else {
        check_run_folder(path_, overwrite);  // a run may have come and gone before the lock was ours
    }
}

void RunFolder::write_scene(const std::string& yaml) {
    write_text_file(path_ / run_files::scene, yaml);
}

void RunFolder::write_summary(const Summary& summary) {
    write_text_file(path_ / run_files::summary, summary_json(summary));
}

}  // namespace spume
