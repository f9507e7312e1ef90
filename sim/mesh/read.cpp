// Assimp parses the files. It takes a file that is cut off for a smaller mesh, so that is looked for first.
#include "sim/mesh/read.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cstring>

#include "sim/mesh/damage.hpp"
#include "sim/mesh/obj.hpp"
#include "sim/scene/message.hpp"

namespace spume::mesh {
namespace {

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_triangle_bytes = 50;

bool is_stl(std::string_view suffix) {
    return scene_file::equal_but_for_case(suffix, ".stl");
}

bool is_obj(std::string_view suffix) {
    return scene_file::equal_but_for_case(suffix, ".obj");
}

// A binary header may begin with "solid" too, but the count that ends it has a zero byte.
bool is_binary(std::string_view stl) {
    return stl.substr(0, stl_header_bytes).find('\0') != std::string_view::npos;
}

std::size_t room_for_triangles(std::string_view stl) {
    return (stl.size() - std::min(stl.size(), stl_header_bytes)) / stl_triangle_bytes;
}

void prepare_binary_stl(std::string& bytes) {
    if (bytes.size() < stl_header_bytes) refuse("it is cut off within its header; export or copy it again");
    std::uint32_t count = 0;
    std::memcpy(&count, &bytes[stl_header_bytes - sizeof count], sizeof count);
    const std::size_t present = room_for_triangles(bytes);
    if (present < count) {
        refuse(
            fmt::format("it is cut off, or no STL file: it holds {} of the {} triangles that it announces; "
                        "export or copy it again",
                        present, count));
    }
    if (count == 0) refuse("it holds no triangles; export the model again");
    bytes.resize(stl_header_bytes + count * stl_triangle_bytes);
}

void prepare_text_stl(std::string& text) {
    for (char& letter : text)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    if (!text.starts_with("solid"))
        refuse("it is text that does not begin with 'solid', so it is no STL file; export the model as STL");
    if (last_line(text).find("endsolid") == std::string::npos)
        refuse("it is cut off: its last line is not 'endsolid'; export or copy it again");
}

void add_triangles(const aiMesh& part, Surface& surface) {
    const auto first = static_cast<std::uint32_t>(surface.vertices.size());
    for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices)) {
        if (!std::isfinite(double{vertex.x} + vertex.y + vertex.z))
            refuse("a vertex is not a finite number; export the model again");
        surface.vertices.emplace_back(vertex.x, vertex.y, vertex.z);
    }
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mNumIndices != 3) continue;
        surface.triangles.push_back(
            {first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]});
    }
}

}  // namespace

std::size_t count_triangles(std::string_view bytes, std::string_view suffix) {
    if (is_obj(suffix)) return count_obj_triangles(bytes);
    if (!is_stl(suffix)) return 0;
    if (is_binary(bytes)) return room_for_triangles(bytes);
    // Of the format's words, only "vertex" has an x.
    return (std::ranges::count(bytes, 'x') + std::ranges::count(bytes, 'X')) / 3;
}

Surface read_triangles(std::string bytes, std::string_view suffix) {
    if (!is_stl(suffix) && !is_obj(suffix))
        refuse("only .stl and .obj files are read; export the model as one of those");
    if (bytes.find_first_not_of(blanks) == std::string::npos)
        refuse("the file is empty; export the model again");
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        refuse("it is UTF-16 text; save it as UTF-8");

    if (is_stl(suffix) && is_binary(bytes)) {
        prepare_binary_stl(bytes);
    } else {
        bytes.erase(0, bytes.find_first_not_of(blanks, bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
        bytes += '\n';
        is_stl(suffix) ? prepare_text_stl(bytes) : prepare_obj(bytes);
    }

    Assimp::Importer importer;
    const aiScene* model = importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_Triangulate,
                                                       is_stl(suffix) ? "stl" : "obj");
    if (model == nullptr)
        refuse(
            fmt::format("it is damaged or cut off ({}); export the model again", importer.GetErrorString()));
    Surface surface;
    for (const aiMesh* part : std::span(model->mMeshes, model->mNumMeshes)) add_triangles(*part, surface);
    if (surface.triangles.empty())
        refuse("it holds no triangles, or is cut off before them; export the model again");
    return surface;
}

void check_for_lost_faces(const std::string& bytes, std::string_view suffix) {
    if (is_obj(suffix)) check_for_loose_vertices(bytes);
}

}  // namespace spume::mesh
