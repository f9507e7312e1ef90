// The two checkpoints in a run's folder. The caller holds its lock.
#pragma once

#include <filesystem>

#include "sim/core/ranks.hpp"
#include "sim/files/archive.hpp"

namespace spume {

// Whether a block has an entry for each particle. Several ranks keep those in a file each, a piece.
bool is_of_particles(std::string_view block);

// Keeps the previous checkpoint as a fallback, so that a crash at any moment leaves a complete one.
class CheckpointWriter {
  public:
    // `resumed` is the newest in the folder, if it has any.
    CheckpointWriter(std::filesystem::path folder, Ranks ranks, const Archive* resumed);

    // Of the other ranks' archives, only the particles count.
    void write(Archive archive);

  private:
    void write_pieces(Archive& archive);

    std::filesystem::path folder_;
    Ranks ranks_;
    std::size_t serial_;  // of the pieces of the newest; 0 if it has none
};

// A checkpoint holds copies of the run's tables, so that a resume works even if they were edited or cut off.
void save_table(const std::filesystem::path& folder, std::string_view name, Archive& archive);
void restore_table(const std::filesystem::path& folder, std::string_view name, const Archive& archive);

// The newest that is whole, with a share of its particles for each rank; none if there is no file. A damaged
// one that it passes over is removed, with a warning. Throws Error(ExitCode::bad_input) if all are damaged.
std::optional<Archive> read_checkpoint(const std::filesystem::path& folder,
                                       std::vector<std::string>& warnings, const Ranks& ranks);

}  // namespace spume
