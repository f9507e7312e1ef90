#include "sim/io/checkpoint_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "sim/core/platform/output_file.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/text_file.hpp"

namespace spume {

namespace fs = std::filesystem;

namespace {

std::size_t serial_of(const Archive& archive) {
    return archive.has("pieces.serial") ? archive.get<std::size_t>("pieces.serial") : 0;
}

// 0 if it is not the name of a piece.
std::size_t serial_in(std::string_view name) {
    return number_of_piece(name, run_files::piece_prefix, run_files::piece_suffix).value_or(0);
}

fs::path piece_file(const fs::path& folder, std::size_t serial, std::size_t rank) {
    return folder / run_files::checkpoint_pieces /
           piece_name(run_files::piece_prefix, serial, rank, run_files::piece_suffix);
}

void write_durably(const Archive& archive, OutputFile& file) {
    archive.write([&](std::string_view bytes) { file.write(bytes); });
    file.force_to_disk();
}

// With the particles from `first` up to `end`, of the `count` that the file has.
std::optional<Archive> read_stretch(const fs::path& file, std::size_t first, std::size_t end,
                                    std::size_t count) {
    if (!fs::exists(file)) return std::nullopt;
    return Archive::parse(MappedFile(file).bytes(), [&](std::string_view name, std::string_view bytes) {
        const std::size_t size = bytes.size() / std::max<std::size_t>(count, 1);
        return is_of_particles(name) ? bytes.substr(first * size, (end - first) * size) : bytes;
    });
}

void add_particles(const Archive& part, bool is_own_piece, Archive& archive) {
    for (const auto& [name, bytes] : part.blocks()) {
        if (is_of_particles(name) || (is_own_piece && name == "places")) archive.append(name, bytes);
    }
}

// A rank takes its own piece if there is one for each, and else an equal share of the particles.
std::optional<Archive> read_share(const fs::path& folder, const fs::path& file, const Ranks& ranks) {
    std::optional<Archive> archive =
        ranks.are_many() ? read_stretch(file, 0, 0, 1) : Archive::parse(MappedFile(file).bytes());
    if (!archive) return archive;
    const std::size_t serial = serial_of(*archive);
    if (serial == 0 && (!ranks.are_many() || archive->format() == 1)) return archive;

    const std::vector<std::uint32_t> counts =
        archive->all<std::uint32_t>(serial > 0 ? "pieces.particles" : "tally.particles");
    const bool has_own = counts.size() == ranks.count();
    const std::size_t all = std::reduce(counts.begin(), counts.end(), std::size_t{0});
    const std::size_t first = all * ranks.own() / ranks.count();
    const std::size_t end = all * (ranks.own() + 1) / ranks.count();
    for (std::size_t piece = 0, start = 0; piece < counts.size(); start += counts[piece++]) {
        const std::size_t count = counts[piece];
        // One that only borders on the share still gives the names of the blocks.
        if (has_own ? piece != ranks.own() : start > end || start + count < first) continue;
        const auto within = [&](std::size_t particle) {
            return std::clamp(particle, start, start + count) - start;
        };
        const std::optional<Archive> part =
            read_stretch(serial > 0 ? piece_file(folder, serial, piece) : file, has_own ? 0 : within(first),
                         has_own ? count : within(end), count);
        if (!part) return std::nullopt;
        add_particles(*part, has_own, *archive);
    }
    return archive;
}

}  // namespace

bool is_of_particles(std::string_view block) {
    return block.starts_with("fluid.") && block != run_files::frame_list;
}

CheckpointWriter::CheckpointWriter(fs::path folder, Ranks ranks, const Archive* resumed)
    : folder_(std::move(folder)),
      ranks_(std::move(ranks)),
      serial_(resumed != nullptr ? serial_of(*resumed) : 0) {}

void CheckpointWriter::write(Archive archive) {
    if (ranks_.are_many()) write_pieces(archive);
    const std::array kept{std::exchange(serial_, serial_of(archive)), serial_of(archive)};
    if (!ranks_.is_first()) return;
    const fs::path newest = folder_ / run_files::checkpoint;
    write_atomically(newest, [&](OutputFile& file) {
        write_durably(archive, file);
        std::error_code none_yet;
        if (!fs::is_symlink(newest)) fs::rename(newest, folder_ / run_files::earlier_checkpoint, none_yet);
    });
    remove_files(files_named(folder_ / run_files::checkpoint_pieces, [&](std::string_view name) {
        return serial_in(name) > 0 && std::ranges::count(kept, serial_in(name)) == 0;
    }));
}

// They count only once the checkpoint that names them is written, which is after all are whole.
void CheckpointWriter::write_pieces(Archive& archive) {
    std::size_t serial = 0;
    if (ranks_.is_first()) {
        create_folder(folder_ / run_files::checkpoint_pieces);
        for (const fs::path& file : files_named(folder_ / run_files::checkpoint_pieces, serial_in))
            serial = std::max(serial, serial_in(file.filename().string()));
    }
    serial = ranks_.max_of(serial) + 1;
    const Archive piece =
        archive.extract([](std::string_view name) { return is_of_particles(name) || name == "places"; });
    write_atomically(piece_file(folder_, serial, ranks_.own()),
                     [&](OutputFile& file) { write_durably(piece, file); });
    const auto count = static_cast<std::uint32_t>(piece.text("fluid.id").size() / sizeof(std::uint32_t));
    archive.put_all("pieces.particles", ranks_.gathered(std::vector{count}));
    archive.put("pieces.serial", serial);
}

void save_table(const fs::path& folder, std::string_view name, Archive& archive) {
    archive.put_text(std::string(name), read_file(folder / name));
}

void restore_table(const fs::path& folder, std::string_view name, const Archive& archive) {
    write_text_file(folder / name, archive.text(std::string(name)));
}

std::optional<Archive> read_checkpoint(const fs::path& folder, std::vector<std::string>& warnings,
                                       const Ranks& ranks) {
    std::vector<fs::path> damaged;
    for (const fs::path& file : {folder / run_files::checkpoint, folder / run_files::earlier_checkpoint}) {
        if (!fs::exists(file)) continue;
        std::optional<Archive> archive = read_share(folder, file, ranks);
        if (ranks.any(!archive)) archive.reset();
        if (archive && !damaged.empty()) {
            warnings.push_back(fmt::format("{} is damaged, so the run goes on from the checkpoint before it",
                                           damaged.front().string()));
            // It would take the place of the whole one at the next checkpoint.
            if (ranks.is_first()) remove_files(damaged);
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
