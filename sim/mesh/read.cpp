// Assimp parses the files. It takes a file that is cut off for a smaller mesh, so that is looked for first.
#include "sim/mesh/read.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <sstream>

#include "sim/error.hpp"
#include "sim/scene/limits.hpp"
#include "sim/scene/message.hpp"

namespace spume::mesh {
namespace {

constexpr std::string_view blanks = " \t\r\n\x1A";
constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_triangle_bytes = 50;

[[noreturn]] void refuse(const std::string& problem) {
    throw Error(ExitCode::bad_input, problem);
}

void check_count(std::size_t triangles) {
    if (triangles <= scene_limits::triangles) return;
    refuse(fmt::format("it has {} triangles, and the limit is {}; export it more coarsely", triangles,
                       scene_limits::triangles));
}

std::string_view last_line(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    return text.substr(text.find_last_of("\r\n") + 1);
}

void prepare_binary_stl(std::string& bytes) {
    if (bytes.size() < stl_header_bytes) refuse("it is cut off within its header; export or copy it again");
    std::uint32_t count = 0;
    std::memcpy(&count, &bytes[stl_header_bytes - sizeof count], sizeof count);
    const std::size_t present = (bytes.size() - stl_header_bytes) / stl_triangle_bytes;
    if (present < count) {
        refuse(
            fmt::format("it is cut off, or no STL file: it holds {} of the {} triangles that it announces; "
                        "export or copy it again",
                        present, count));
    }
    if (count == 0) refuse("it holds no triangles; export the model again");
    check_count(count);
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

void check_obj_ending(const std::string& text) {
    std::istringstream line{std::string(last_line(text))};
    const std::vector<std::string> words(std::istream_iterator<std::string>(line), {});
    if (!words.empty() && (words[0] == "f" || words[0] == "v") &&
        (words.size() < 4 || words.back().ends_with('/')))
        refuse("it is cut off within its last line; export or copy it again");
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

Surface read_triangles(std::string bytes, std::string_view suffix) {
    const bool is_stl = scene_file::equal_but_for_case(suffix, ".stl");
    if (!is_stl && !scene_file::equal_but_for_case(suffix, ".obj"))
        refuse("only .stl and .obj files are read; export the model as one of those");
    if (bytes.find_first_not_of(blanks) == std::string::npos)
        refuse("the file is empty; export the model again");
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        refuse("it is UTF-16 text; save it as UTF-8");

    // A binary header may begin with "solid" too, but the count that ends it has a zero byte.
    if (is_stl && bytes.find('\0') < stl_header_bytes) {
        prepare_binary_stl(bytes);
    } else {
        bytes.erase(0, bytes.find_first_not_of(blanks, bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
        bytes += '\n';
        is_stl ? prepare_text_stl(bytes) : check_obj_ending(bytes);
    }

    Assimp::Importer importer;
    const aiScene* model = importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_Triangulate,
                                                       is_stl ? "stl" : "obj");
    if (model == nullptr)
        refuse(
            fmt::format("it is damaged or cut off ({}); export the model again", importer.GetErrorString()));
    Surface surface;
    for (const aiMesh* part : std::span(model->mMeshes, model->mNumMeshes)) add_triangles(*part, surface);
    if (surface.triangles.empty())
        refuse("it holds no triangles, or is cut off before them; export the model again");
    check_count(surface.triangles.size());
    return surface;
}

void check_for_lost_faces(const std::string& bytes, std::string_view suffix) {
    if (!scene_file::equal_but_for_case(suffix, ".obj")) return;
    std::vector<bool> is_used;
    std::istringstream text(bytes);
    for (std::string line, word; std::getline(text, line);) {
        std::istringstream words(line);
        if (!(words >> word)) continue;
        if (word == "v") is_used.push_back(false);
        if (word != "f" && word != "l" && word != "p") continue;
        while (words >> word) {
            const long number = std::strtol(word.c_str(), nullptr, 10);
            const long index = number < 0 ? std::ssize(is_used) + number : number - 1;
            if (index >= 0 && index < std::ssize(is_used)) is_used[index] = true;
        }
    }
    const auto unused = std::ranges::count(is_used, false);
    if (unused < 3 || unused < std::ssize(is_used) / 50) return;
    refuse(
        fmt::format("it seems to be cut off: it is open, and {} of its {} vertices belong to no face; export "
                    "or copy it again, or delete the loose vertices",
                    unused, is_used.size()));
}

}  // namespace spume::mesh
