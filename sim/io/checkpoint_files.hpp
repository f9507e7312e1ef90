// The two checkpoints in a run's folder. The caller holds its lock.
#pragma once

#include <filesystem>

#include "sim/files/archive.hpp"

namespace spume {

// Keeps the previous checkpoint as a fallback, so that a crash at any moment leaves a complete one.
void write_checkpoint(const std::filesystem::path& folder, const Archive& archive);

// A checkpoint holds copies of the run's tables, so that a resume works even if they were edited or cut off.
void save_table(const std::filesystem::path& folder, std::string_view name, Archive& archive);
void restore_table(const std::filesystem::path& folder, std::string_view name, const Archive& archive);

// The newest that is whole; none if there is no file. A damaged one that it passes over is removed, with a
// warning. Throws Error(ExitCode::bad_input) if all are damaged.
std::optional<Archive> read_checkpoint(const std::filesystem::path& folder,
                                       std::vector<std::string>& warnings);

}  // namespace spume
