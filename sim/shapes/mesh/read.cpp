#include "sim/shapes/mesh/read.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/shapes/mesh/damage.hpp"
#include "sim/shapes/mesh/formats.hpp"

namespace spume::mesh {
namespace {

// A stray vertex would widen the bounds, and with them the gaps that welding closes.
void drop_unused_vertices(Surface& surface) {
    std::vector<std::uint32_t> new_index(surface.vertices.size());
    for (const Triangle& triangle : surface.triangles) {
        for (const std::uint32_t corner : triangle) new_index[corner] = 1;
    }
    std::uint32_t kept = 0;
    for (std::size_t index = 0; index < new_index.size(); ++index) {
        if (new_index[index] == 0) continue;
        surface.vertices[kept] = surface.vertices[index];
        new_index[index] = kept++;
    }
    surface.vertices.resize(kept);
    for (Triangle& triangle : surface.triangles) {
        for (std::uint32_t& corner : triangle) corner = new_index[corner];
    }
}

// A program that works in floats may print them with many digits. An axis then has nothing but floats, but so
// has one of round numbers. What tells them apart is a number such as 512000.3125, or corners that have
// merged.
double largest_printed_float(const Surface& surface) {
    const auto has_collapsed = [&at = surface.vertices](const Triangle& triangle) {
        const auto [a, b, c] = triangle;
        return at[a] == at[b] || at[b] == at[c] || at[c] == at[a];
    };
    // tinyobjloader may be off in the last bits.
    static constexpr auto is_close = [](double a, double b) {
        return std::abs(a - b) <= 1e-14 * std::abs(a);
    };
    bool is_rounded = std::ranges::any_of(surface.triangles, has_collapsed);
    double largest = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const auto is_float = [axis](const Vec3& at) {
            return is_close(static_cast<float>(at[axis]), at[axis]);
        };
        if (!std::ranges::all_of(surface.vertices, is_float)) continue;
        for (const Vec3& vertex : surface.vertices) {
            const double each = std::abs(vertex[axis]);
            largest = std::max(largest, each);
            is_rounded = is_rounded || (each > 1e5 && !is_close(4 * each, std::round(4 * each)));
        }
    }
    return is_rounded ? largest : 0;
}

Drawing read_format(std::string_view bytes, std::string suffix, std::size_t most_triangles) {
    for (char& letter : suffix) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (suffix == ".stl") return read_stl(bytes, most_triangles);
    if (suffix == ".obj") return read_obj(bytes, most_triangles);
    if (suffix != ".ply" && suffix != ".3mf" && suffix != ".glb" && suffix != ".gltf")
        refuse(
            "only .stl, .obj, .ply, .3mf, .glb and .gltf files are read; export the model as one of those");
    return read_in_isolation(bytes.size(), [&] { return read_with_assimp(bytes, suffix, most_triangles); });
}

}  // namespace

Drawing read_drawing(std::string_view bytes, std::string_view suffix, std::size_t most_triangles) {
    // A byte order mark, except in the header of a binary STL file, whose length is fixed.
    if (bytes.starts_with("\xEF\xBB\xBF") && bytes.substr(0, 84).find('\0') == std::string::npos)
        bytes.remove_prefix(3);
    if (bytes.find_first_not_of(" \t\r\n") == std::string::npos)
        refuse("the file is empty; export the model again");
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        refuse("it is UTF-16 text; save it as UTF-8");

    Drawing drawing = read_format(bytes, std::string(suffix), most_triangles);
    if (drawing.surface.triangles.empty())
        refuse("it holds no triangles, or is cut off before them; export a surface, not points or curves");
    drop_unused_vertices(drawing.surface);
    for (const Vec3& vertex : drawing.surface.vertices) {
        // Beyond the range of a float, areas and volumes could overflow.
        if (!glm::all(glm::lessThanEqual(glm::abs(vertex), Vec3(std::numeric_limits<float>::max()))))
            refuse("a vertex is not a finite number; export the model again");
    }
    const Box box = bounds(drawing.surface.vertices);
    drawing.largest_float = std::clamp(drawing.largest_float, largest_printed_float(drawing.surface),
                                       largest_of(glm::max(-box.min, box.max)));
    return drawing;
}

}  // namespace spume::mesh
