#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/core/compute.hpp"
#include "sim/geometry/frame.hpp"

namespace spume {

struct VtuPrecision {
    Precision points = Precision::fp32;
    Precision fields = Precision::fp32;
};

// An unstructured grid with inline base64 arrays and a vertex cell for each particle: the one form that
// ParaView, meshio and splashsurf all read. The file appears atomically.
void write_vtu(const std::filesystem::path& path, const Frame& frame, VtuPrecision precision);
void write_vtu(const std::filesystem::path& path, const SolidsFrame& frame, VtuPrecision precision);

// Lists the pieces of a frame, which lie beside it. Of `frame`, only the names of the arrays count.
void write_pvtu(const std::filesystem::path& path, const std::vector<std::string>& pieces, const Frame& frame,
                VtuPrecision precision);

inline std::span<const double> numbers_in(const std::vector<Vec3>& vectors) {
    return {reinterpret_cast<const double*>(vectors.data()), 3 * vectors.size()};
}

// Throws Error(ExitCode::bad_input).
[[noreturn]] void refuse_damaged(const std::filesystem::path& path, std::string_view cause);

// Of the scalar arrays.
inline bool is_in_every_frame(std::string_view name) {
    return name == "id" || name == "pressure" || name == "density" || name == "material";
}

struct PvdEntry {
    double time = 0;
    std::string file;  // relative to the list, and free of characters that XML would escape
};

// A list of frames and their times. The file is replaced atomically.
void write_pvd(const std::filesystem::path& path, const std::vector<PvdEntry>& entries);

// The files that a .pvtu lists, or a .vtu itself.
std::vector<std::filesystem::path> pieces_of(const std::filesystem::path& path);

// Or a .pvtu. Its time is left at 0, since only the list of frames holds that.
Frame read_vtu(const std::filesystem::path& path);

// What a picture needs of it. None if it has no loads.
std::optional<SolidsFrame> read_loaded_solids(const std::filesystem::path& path);

std::vector<PvdEntry> read_pvd(const std::filesystem::path& path);

}  // namespace spume
