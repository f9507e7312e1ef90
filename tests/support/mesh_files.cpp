#include "tests/support/mesh_files.hpp"

#include <fmt/os.h>

#include <random>

#include "sim/geometry/surface.hpp"

namespace spume::testing {

Surface triangles_of(const Shape& shape) {
    return surface_of({.shape = shape}, 3);
}

Surface joined(Surface one, const Surface& other) {
    const auto first = static_cast<std::uint32_t>(one.vertices.size());
    one.vertices.insert(one.vertices.end(), other.vertices.begin(), other.vertices.end());
    for (const auto& [a, b, c] : other.triangles) one.triangles.push_back({first + a, first + b, first + c});
    return one;
}

MeshFile::MeshFile(const Surface& surface)
    : path_(std::filesystem::temp_directory_path() / fmt::format("spume-{}.obj", std::random_device()())) {
    auto file = fmt::output_file(path_.string());
    for (const Vec3& vertex : surface.vertices) file.print("v {} {} {}\n", vertex.x, vertex.y, vertex.z);
    for (const auto& [a, b, c] : surface.triangles) file.print("f {} {} {}\n", a + 1, b + 1, c + 1);
}

MeshFile::~MeshFile() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

std::string MeshFile::shape(const std::string& more) const {
    return fmt::format("mesh: {{file: '{}', scale: 1, {}}}", path_.string(), more);
}

}  // namespace spume::testing
