// Wavefront OBJ, read by tinyobjloader. It joins no continued lines and takes any word for a number, so it
// is given a checked copy of the vertices and faces.
#include <tiny_obj_loader.h>

#include <sstream>

#include "sim/shapes/mesh/faces.hpp"
#include "sim/shapes/mesh/formats.hpp"
#include "sim/shapes/mesh/words.hpp"

namespace spume::mesh {
namespace {

// Without its comment. A backslash at the end of a line joins the next one to it.
std::string_view take_statement(std::string_view& text) {
    for (const char* start = text.data();;) {
        std::string_view line(text.begin(), std::ranges::find_first_of(text, std::string_view("\r\n")));
        text.remove_prefix(
            std::min(text.size(), line.size() + (text.substr(line.size(), 2) == "\r\n" ? 2 : 1)));
        const std::size_t comment = line.find('#');
        line = line.substr(0, std::min(comment, line.find_last_not_of(" \t") + 1));
        if (comment != std::string_view::npos || !line.ends_with('\\')) return {start, line.end()};
    }
}

// It is vertex/texture/normal, and the vertex's number must fit an int.
bool is_corner(std::string_view word) {
    int vertex = 0;
    const auto [end, error] =
        std::from_chars(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(), vertex);
    return error == std::errc() && (end == word.end() || *end == '/') &&
           word.find_first_not_of("+-/0123456789") == std::string_view::npos;
}

struct CheckedObj {
    std::string_view file;
    std::size_t most_triangles;
    std::stringstream copy{};
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    double largest_float = 0;
    bool ends_within_face = false;
    std::vector<std::pair<std::size_t, std::string_view>> not_finite{};  // harmless in an unused vertex

    void add(std::string_view words) {
        const std::string_view keyword = take_word(words);
        if (keyword.empty()) return;
        ends_within_face = false;
        if (keyword == "v") return add_vertex(words);
        if (keyword == "f" || keyword == "l" || keyword == "p") return add_corners(words, keyword == "f");
        // To pass over "v1.5", or a no-break space, would lose a face or renumber the vertices.
        if (keyword[0] == 'f' ||
            (keyword[0] == 'v' && keyword.find_first_of("0123456789") < keyword.size()) ||
            keyword.find("\xC2\xA0") < keyword.size())
            refuse_word(file, keyword, "a keyword");
    }

    // Without its colour, or its weight, which only curves use.
    void add_vertex(std::string_view words) {
        check_triangle_count(vertices / 3, scene_limits::triangles);
        std::string line = "\nv";
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = take_word(words);
            if (!std::isfinite(coordinate_in(file, word, largest_float)))
                not_finite.emplace_back(vertices, word);
            line.append(" ").append(word);
        }
        std::ranges::replace(line, ',', '.');
        copy << line;
        ++vertices;
    }

    // The corners of lines and points become faces of one corner, which count as uses of their vertices.
    void add_corners(std::string_view words, bool is_face) {
        std::string_view word = take_word(words);
        const bool ends_in_slash = word.ends_with('/');
        for (std::size_t corner = 0; !word.empty() || (is_face && corner == 0); ++corner) {
            if (!is_corner(word)) refuse_word(file, word, "a vertex's number");
            if (is_face && corner >= 2) check_triangle_count(++triangles, most_triangles);
            copy << (is_face && corner > 0 ? " " : "\nf ") << word.substr(0, word.find('/'));
            ends_within_face = is_face && (corner < 2 || (word.ends_with('/') && !ends_in_slash));
            word = take_word(words);
        }
    }
};

struct LoadedObj {
    Faces faces;
    std::vector<Vec3> vertices{};
    std::vector<bool> is_used;
};

// A corner counts from 1, or back from the latest vertex.
void load_obj_face(void* data, tinyobj::index_t* corners, int count) {
    auto& obj = *static_cast<LoadedObj*>(data);
    for (int corner = 0; corner < count; ++corner) {
        const std::int64_t number = corners[corner].vertex_index;
        const std::size_t index = number < 0 ? std::ssize(obj.vertices) + number : number - 1;
        if (index < obj.is_used.size()) obj.is_used[index] = true;
        obj.faces.add_corner(index);
    }
    obj.faces.end_face();
}

}  // namespace

Drawing read_obj(std::string_view bytes, std::size_t most_triangles) {
    if (bytes.find('\0') < bytes.size()) refuse_damaged("it holds zero bytes, which text does not");
    CheckedObj checked{bytes, most_triangles};
    while (!bytes.empty()) checked.add(take_statement(bytes));
    if (checked.ends_within_face) refuse_damaged("its last face is not complete");

    LoadedObj obj{.faces = Faces(most_triangles), .is_used = std::vector<bool>(checked.vertices)};
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* data, double x, double y, double z, double /*weight*/) {
        static_cast<LoadedObj*>(data)->vertices.emplace_back(x, y, z);
    };
    callbacks.index_cb = load_obj_face;
    tinyobj::LoadObjWithCallback(checked.copy, callbacks, &obj);
    for (const auto& [vertex, word] : checked.not_finite) {
        if (obj.is_used[vertex]) refuse_word(checked.file, word, "a finite number");
    }
    return {obj.faces.triangulated(std::move(obj.vertices)), checked.largest_float,
            static_cast<std::size_t>(std::ranges::count(obj.is_used, false))};
}

}  // namespace spume::mesh
