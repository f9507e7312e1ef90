#include "sim/io/run_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/core/error.hpp"
#include "sim/core/platform/output_file.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/text_file.hpp"

namespace spume {
namespace {

namespace fs = std::filesystem;

bool is_top_level_name(std::string_view name) {
    return std::ranges::count(run_files::top_level, name) > 0;
}

bool is_frame_name(std::string_view name) {
    return is_numbered(name, run_files::frame_prefix, run_files::frame_suffix) ||
           is_numbered(name, run_files::frame_prefix, run_files::pieced_frame_suffix) ||
           number_of_piece(name, run_files::frame_prefix, run_files::frame_suffix) ||
           is_numbered(name, run_files::solids_prefix, run_files::frame_suffix);
}

bool is_checkpoint_piece(std::string_view name) {
    return number_of_piece(name, run_files::piece_prefix, run_files::piece_suffix).has_value();
}

// Those of the run that is there, and those that the next one would replace.
std::vector<fs::path> files_of_spectra(const fs::path& folder, std::vector<std::string> names) {
    std::error_code absent;
    if (fs::is_regular_file(folder / run_files::summary, absent))
        std::ranges::copy(spectrum_names_in(read_file(folder / run_files::summary)),
                          std::back_inserter(names));
    return files_named(folder / run_files::spectra, [&](std::string_view file) {
        const std::size_t dot = std::min(file.find('.'), file.size());
        constexpr std::array suffixes{run_files::table_suffix, run_files::spectrogram_suffix,
                                      run_files::picture_suffix};
        return std::ranges::count(names, file.substr(0, dot)) > 0 &&
               std::ranges::count(suffixes, file.substr(dot)) > 0;
    });
}

// A name alone could be one of the user's, such as 20240_gauges.csv.
std::vector<fs::path> files_of_inputs(const fs::path& folder) {
    std::error_code absent;
    const std::string scene =
        fs::is_regular_file(folder / run_files::scene, absent) ? read_file(folder / run_files::scene) : "";
    return files_named(folder / run_files::inputs, [&](std::string_view name) {
        return is_input_name(name) &&
               scene.find(fmt::format("{}/{}", run_files::inputs, name.substr(0, name.find('_') + 1))) !=
                   std::string::npos;
    });
}

// Checks first, so that a refused run leaves no trace.
FileLock open_lock(const fs::path& folder, bool overwrite, const std::vector<std::string>& spectra) {
    check_run_folder(folder, overwrite, spectra);
    create_folder(folder);
    return FileLock(folder / run_files::lock);
}

}  // namespace

// The summary and the scene come after the files that they name, so that a removal can be cut short and tried
// again.
std::vector<fs::path> files_of_run(const fs::path& folder, const std::vector<std::string>& spectra) {
    std::vector<fs::path> files = files_of_spectra(folder, spectra);
    std::ranges::copy(files_of_inputs(folder), std::back_inserter(files));
    std::ranges::copy(files_named(folder, is_top_level_name), std::back_inserter(files));
    std::ranges::copy(files_named(folder / run_files::frames, is_frame_name), std::back_inserter(files));
    std::ranges::copy(files_named(folder / run_files::checkpoint_pieces, is_checkpoint_piece),
                      std::back_inserter(files));

    return files;
}

// A copy of a folder may lack the lock, which is hidden.
bool has_held_a_run(const fs::path& path) {
    return std::ranges::any_of(
        std::array{run_files::lock, run_files::checkpoint, run_files::earlier_checkpoint},
        [&](std::string_view name) {
            std::error_code absent;
            return fs::exists(path / name, absent);
        });
}

void check_run_folder(const fs::path& path, bool overwrite, const std::vector<std::string>& spectra) {
    check_is_folder(path);
    if (!has_held_a_run(path)) check_is_unused(path, files_of_run(path, spectra));
    if (!overwrite) check_is_free(path, "a run", files_of_run(path, spectra), " --resume continues it.");
}

RunFolder::RunFolder(fs::path path, bool overwrite, const std::vector<std::string>& spectra)
    : path_(std::move(path)), lock_(open_lock(path_, overwrite, spectra)) {
    take_lock();
    if (overwrite) {
        remove_run(spectra);
    } else {
        check_run_folder(path_, overwrite, spectra);  // a run may have come and gone before the lock was ours
    }
}

RunFolder::RunFolder(fs::path path) : path_(std::move(path)), lock_(path_ / run_files::lock) {
    take_lock();
}

void RunFolder::take_lock() {
    if (lock_.try_lock()) return;
    throw Error(ExitCode::bad_input,
                fmt::format("another run is writing to {}. Wait for it, or choose another folder with --out.",
                            path_.string()));
}

void RunFolder::remove_run(const std::vector<std::string>& spectra) {
    // First, so that what is half removed is never resumed.
    remove_files({path_ / run_files::earlier_checkpoint, path_ / run_files::checkpoint});
    remove_files(files_of_run(path_, spectra));
    for (const fs::path& inner : {path_ / run_files::frames, path_ / run_files::spectra,
                                  path_ / run_files::inputs, path_ / run_files::checkpoint_pieces}) {
        std::error_code reason;
        // This fails, as it should, if the user keeps something there.
        if (fs::is_directory(fs::symlink_status(inner, reason))) fs::remove(inner, reason);
    }
}

void RunFolder::write_scene(const std::string& yaml, const std::vector<InputFile>& inputs) {
    if (!inputs.empty()) create_folder(path_ / run_files::inputs);
    for (const InputFile& input : inputs) write_text_file(path_ / input.path, *input.bytes);
    write_text_file(path_ / run_files::scene, yaml);
}

}  // namespace spume
