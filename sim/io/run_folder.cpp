#include "sim/io/run_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/error.hpp"
#include "sim/io/output_file.hpp"
#include "sim/io/run_files.hpp"
#include "sim/io/text_file.hpp"

namespace spume {
namespace {

namespace fs = std::filesystem;

bool is_top_level_name(std::string_view name) {
    return std::ranges::count(run_files::top_level, name) > 0;
}

bool is_frame_name(std::string_view name) {
    if (!name.starts_with(run_files::frame_prefix) || !name.ends_with(run_files::frame_suffix)) return false;
    name.remove_prefix(run_files::frame_prefix.size());
    name.remove_suffix(run_files::frame_suffix.size());
    return name.size() >= run_files::frame_digits &&
           std::ranges::all_of(name, [](char c) { return c >= '0' && c <= '9'; });
}

// A killed run may leave a partial file, which counts under its final name.
void collect(const fs::path& folder, bool (*is_ours)(std::string_view), std::vector<fs::path>& files) {
    try {
        if (!fs::is_directory(folder)) return;
        for (const fs::path& file : fs::directory_iterator(folder)) {
            const fs::path name = file.extension() == partial_suffix ? file.stem() : file.filename();
            if (is_ours(name.string())) files.push_back(file);
        }
    } catch (const fs::filesystem_error& error) {
        throw io_error("read the folder", folder, error.code());
    }
}

std::vector<fs::path> files_of_run(const fs::path& folder) {
    std::vector<fs::path> files;
    collect(folder, is_top_level_name, files);
    collect(folder / run_files::frames, is_frame_name, files);
    return files;
}

void remove_run(const fs::path& folder) {
    std::error_code reason;
    for (const fs::path& file : files_of_run(folder)) {
        fs::remove(file, reason);
        if (reason) throw io_error("remove", file, reason);
    }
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
    std::error_code ignored;
    if (fs::exists(path, ignored) && !fs::is_directory(path, ignored)) {
        throw Error(ExitCode::bad_input,
                    fmt::format("{} is not a folder. Choose another with --out.", path.string()));
    }
    if (overwrite) return;
    if (const auto files = files_of_run(path); !files.empty()) {
        throw Error(ExitCode::bad_input,
                    fmt::format("{} already holds a run (it has {}). Replace it with --overwrite, or choose "
                                "another folder with --out.",
                                path.string(), files.front().lexically_relative(path).string()));
    }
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
