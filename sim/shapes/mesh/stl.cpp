// STL, binary or ASCII. The normals are not read: exporters write anything there.
#include <cstring>

#include "sim/shapes/mesh/faces.hpp"
#include "sim/shapes/mesh/formats.hpp"
#include "sim/shapes/mesh/words.hpp"

namespace spume::mesh {
namespace {

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_triangle_bytes = 50;

Drawing read_binary_stl(std::string_view bytes, std::size_t most_triangles) {
    if (bytes.size() < stl_header_bytes) refuse_damaged("it ends within its header");
    std::uint32_t count = 0;
    std::memcpy(&count, &bytes[stl_header_bytes - sizeof count], sizeof count);
    if (const std::size_t present = (bytes.size() - stl_header_bytes) / stl_triangle_bytes; present < count)
        refuse_damaged(fmt::format("it holds {} of the {} triangles that it announces", present, count));
    check_triangle_count(count, most_triangles);
    Drawing drawing{.largest_float = std::numeric_limits<double>::max()};  // All are floats.
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        std::array<float, 12> numbers{};  // the normal, and then the corners
        std::memcpy(numbers.data(), &bytes[stl_header_bytes + triangle * stl_triangle_bytes], sizeof numbers);
        for (const int x : {3, 6, 9})
            drawing.surface.vertices.emplace_back(numbers[x], numbers[x + 1], numbers[x + 2]);
        drawing.surface.triangles.push_back({3 * triangle, 3 * triangle + 1, 3 * triangle + 2});
    }
    return drawing;
}

Drawing read_text_stl(std::string_view file, std::size_t most_triangles) {
    using scene_file::equal_but_for_case;
    std::string_view text = file;
    if (!equal_but_for_case(take_word(text).substr(0, 5), "solid"))
        refuse("it is text that does not begin with 'solid', so it is no STL file; export the model as STL");
    Faces faces(most_triangles);
    std::vector<Vec3> vertices;
    double largest_float = 0;
    std::size_t corners = 0;
    bool is_in_facet = false;  // Outside one, "vertex" may be a word of the solid's name.
    bool has_ended = false;
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        if (is_in_facet && equal_but_for_case(word, "vertex")) {
            faces.add_corner(vertices.size());
            Vec3& vertex = vertices.emplace_back();
            for (int axis = 0; axis < 3; ++axis)
                vertex[axis] = coordinate_in(file, take_word(text), largest_float);
            ++corners;
            has_ended = false;
            continue;
        }
        if (corners == 1 || corners == 2) refuse_word(file, word, "'vertex'");
        faces.end_face();
        corners = 0;
        const bool ends_solid = equal_but_for_case(word.substr(0, 8), "endsolid");
        is_in_facet = !ends_solid && (is_in_facet || equal_but_for_case(word, "facet"));
        has_ended = has_ended || ends_solid;
    }
    if (!has_ended) refuse_damaged("it does not end with 'endsolid'");
    if (file.find('\0') < file.rfind('\n', file.size() - 2)) refuse_damaged("it holds zero bytes");
    return {faces.triangulated(std::move(vertices)), largest_float};
}

}  // namespace

Drawing read_stl(std::string_view bytes, std::size_t most_triangles) {
    // A binary header may begin with "solid" too, but the count that ends it has a zero byte.
    const bool is_binary = bytes.substr(0, stl_header_bytes).find('\0') != std::string_view::npos;
    return is_binary ? read_binary_stl(bytes, most_triangles) : read_text_stl(bytes, most_triangles);
}

}  // namespace spume::mesh
