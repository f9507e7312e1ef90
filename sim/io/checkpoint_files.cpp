#include "sim/io/checkpoint_files.hpp"

#include <fmt/format.h>

#include "sim/core/platform/output_file.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/text_file.hpp"

namespace spume {

namespace fs = std::filesystem;

void write_checkpoint(const fs::path& folder, const Archive& archive) {
    const fs::path newest = folder / run_files::checkpoint;
    write_atomically(newest, [&](OutputFile& file) {
        archive.write([&](std::string_view bytes) { file.write(bytes); });
        file.force_to_disk();
        std::error_code none_yet;
        if (!fs::is_symlink(newest)) fs::rename(newest, folder / run_files::earlier_checkpoint, none_yet);
    });
}

void save_table(const fs::path& folder, std::string_view name, Archive& archive) {
    archive.put_text(std::string(name), read_file(folder / name));
}

void restore_table(const fs::path& folder, std::string_view name, const Archive& archive) {
    write_text_file(folder / name, archive.text(std::string(name)));
}

std::optional<Archive> read_checkpoint(const fs::path& folder, std::vector<std::string>& warnings) {
    std::vector<fs::path> damaged;
    for (const fs::path& file : {folder / run_files::checkpoint, folder / run_files::earlier_checkpoint}) {
        if (!fs::exists(file)) continue;
        std::optional<Archive> archive = Archive::parse(read_file(file));
        if (archive && !damaged.empty()) {
            warnings.push_back(fmt::format("{} is damaged, so the run goes on from the checkpoint before it",
                                           damaged.front().string()));
            // It would take the place of the whole one at the next checkpoint.
            remove_files(damaged);
        }
        if (archive) return archive;
        damaged.push_back(file);
    }
    if (damaged.empty()) return std::nullopt;
    throw Error(
        ExitCode::bad_input,
        fmt::format(
            "{} is damaged, and there is no whole checkpoint before it; copy it again, or start afresh "
            "with --overwrite",
            damaged.front().string()));
}

}  // namespace spume
