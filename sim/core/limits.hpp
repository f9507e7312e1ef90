#pragma once

#include <cstddef>

// What a scene may hold. Each is far above real use, and keeps a mistaken file from exhausting the machine.
namespace spume::scene_limits {

inline constexpr std::size_t file_bytes = std::size_t{2} << 20;
inline constexpr std::size_t nesting = 32;

// Both count an anchored value again at every alias.
inline constexpr std::size_t values = 200'000;
inline constexpr std::size_t text_bytes = std::size_t{1} << 20;

inline constexpr std::size_t items = 1000;  // of each list, such as fluids or probes
inline constexpr std::size_t probe_columns = 10'000;
inline constexpr std::size_t solids = 4000;
inline constexpr std::size_t cutters = 100;  // of one shape
inline constexpr std::size_t spectra = 100;
inline constexpr std::size_t polygon_vertices = 2000;
inline constexpr std::size_t triangles = 10'000'000;              // of all meshes
inline constexpr std::size_t input_bytes = std::size_t{1} << 30;  // of a mesh or a table
inline constexpr std::size_t name_bytes = 100;
inline constexpr std::size_t formula_bytes = 1000;

inline constexpr double coordinate = 1e9;     // m
inline constexpr double initial_speed = 1e6;  // m/s
inline constexpr double temperature = 1e5;    // K
inline constexpr double probe_rows = 1e7;
inline constexpr double frames = 1e5;
inline constexpr double terrain_cells = 2e8;
inline constexpr double grid_nodes = 512 * 512 * 512;

}  // namespace spume::scene_limits
