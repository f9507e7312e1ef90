// The two checkpoints in a run's folder. The caller holds its lock.
#pragma once

#include <filesystem>

#include "sim/files/archive.hpp"

namespace spume {

// The newest becomes the one before. Whenever this is cut short, a whole checkpoint is left.
void write_checkpoint(const std::filesystem::path& folder, const Archive& archive);

// A checkpoint holds the run's tables whole, so that it does not matter what becomes of them meanwhile.
void save_table(const std::filesystem::path& folder, std::string_view name, Archive& archive);
void restore_table(const std::filesystem::path& folder, std::string_view name, const Archive& archive);

// The newest that is whole; none if there is no file. A damaged one that it passes over is removed, with a
// warning. Throws Error(ExitCode::bad_input) if all are damaged.
std::optional<Archive> read_checkpoint(const std::filesystem::path& folder,
                                       std::vector<std::string>& warnings);

}  // namespace spume
