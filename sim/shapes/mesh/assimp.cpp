// PLY, 3MF and glTF, read by Assimp, whose numbers are floats.
#include <assimp/MemoryIOWrapper.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <cstring>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <span>

#include "sim/shapes/mesh/faces.hpp"
#include "sim/shapes/mesh/formats.hpp"
#include "sim/shapes/mesh/words.hpp"

namespace spume::mesh {
namespace {

using Json = nlohmann::json;

// Assimp trusts the header, and drops a first byte of data that looks like a line end, so a row of padding
// goes first. It makes up the faces of a file that is cut off, so an impossible face goes last.
std::string guarded_ply(std::string_view bytes, std::size_t most_triangles) {
    const std::size_t elements = bytes.find("\nelement") + 1;
    const std::size_t last_line =
        std::min({bytes.find("\nend_header\n"), bytes.find("\nend_header\r"), bytes.find("\nend_header ")});
    const std::size_t body = last_line < bytes.size() ? bytes.find('\n', last_line + 1) + 1 : 0;
    if (elements == 0 || body <= elements) refuse_damaged("it has no complete PLY header");
    const std::string_view header = bytes.substr(elements, body - elements);
    for (std::string_view words = header; !words.empty();) {
        if (take_word(words) != "element") continue;
        const std::string_view name = take_word(words);
        const std::size_t count = std::strtoull(std::string(take_word(words)).c_str(), nullptr, 10);
        if (name == "tristrips") refuse("it holds triangle strips; export it as triangles");
        if (name == "face") check_triangle_count(count, most_triangles);
        if (count > bytes.size() - body) refuse_damaged("it holds less than its header announces");
    }
    const bool is_text = bytes.find("format ascii") < elements;
    return fmt::format("{}element edge 1\nproperty ushort padding\n{}0\n{}{}", bytes.substr(0, elements),
                       header, bytes.substr(body), is_text ? "\n3 -1 -1 -1\n" : std::string(64, '\xFF'));
}

// The JSON of a glTF file, which in a .glb file follows its length and its type.
Json gltf_outline(std::string_view bytes) {
    if (std::uint32_t length = 0; bytes.starts_with("glTF") && bytes.size() > 20) {
        std::memcpy(&length, &bytes[12], sizeof length);
        bytes = bytes.substr(20, length);
    }
    Json outline = Json::parse(bytes);
    if (!outline["asset"]["version"].dump().starts_with("\"2"))
        refuse("it is not glTF 2.0; export it as that");
    for (const Json& buffer : outline["buffers"]) {
        if (const std::string uri = buffer.value("uri", "data:"); !uri.starts_with("data:"))
            refuse(fmt::format("its data are in another file, '{}'; export it as .glb",
                               scene_file::excerpt(uri)));
    }
    // Assimp would pass over these, and give another shape.
    for (const char* name : {"_mesh_quantization", "_meshopt_compression", "_mesh_gpu_instancing"}) {
        if (outline["extensionsUsed"].dump().find(name) != std::string::npos)
            refuse(
                "it uses an extension of glTF; export it without compression, quantisation or GPU instances");
    }
    return outline;
}

struct Placer {
    const aiScene& scene;
    const Json& gltf_nodes;
    Faces faces;
    std::vector<Vec3> vertices{};
    double largest_float = 0;

    // `twin` is the node in a glTF file's JSON, where its translation has all its digits. Other formats have
    // none.
    void place(const aiNode& node, const Json& twin, const glm::dmat4& above) {
        glm::dmat4 own(glm::transpose(glm::make_mat4(&node.mTransformation.a1)));
        if (twin.is_null()) note_float(above * glm::dvec4(Vec3(own[3]), 0));
        for (int axis = 0; axis < 3; ++axis) {
            if (twin.contains("translation")) own[3][axis] = twin["translation"].at(axis);
            if (twin.contains("matrix")) own[3][axis] = twin["matrix"].at(12 + axis);
        }
        if (twin.is_null() && node.mParent != nullptr && node.mNumMeshes + node.mNumChildren == 0)
            refuse("an object's mesh is not in its main model, as in a slicer's project; export it as STL");
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
            place(*scene.mMeshes[mesh], above * own);
        for (unsigned child = 0; child < node.mNumChildren; ++child) {
            place(*node.mChildren[child],
                  twin.is_null() ? twin : gltf_nodes.at(twin.at("children").at(child).get<std::size_t>()),
                  above * own);
        }
    }

    void place(const aiMesh& mesh, const glm::dmat4& transform) {
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            for (const unsigned corner : std::span(face.mIndices, face.mNumIndices))
                faces.add_corner(corner < mesh.mNumVertices ? vertices.size() + corner : SIZE_MAX);
            faces.end_face();
        }
        for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
            note_float(transform * glm::dvec4(vertex.x, vertex.y, vertex.z, 0));
            vertices.emplace_back(transform * glm::dvec4(vertex.x, vertex.y, vertex.z, 1));
        }
    }

    void note_float(const Vec3& offset) {
        largest_float = std::max(largest_float, largest_of(glm::abs(offset)));
    }
};

}  // namespace

Drawing read_with_assimp(std::string_view bytes, const std::string& suffix, std::size_t most_triangles) {
    const bool is_gltf = suffix.starts_with(".gl");
    Json outline = is_gltf ? gltf_outline(bytes) : Json();
    const std::string content = suffix == ".ply" ? guarded_ply(bytes, most_triangles) : std::string(bytes);

    // Unlike ReadFileFromMemory, this leaves Assimp no way to other files.
    Assimp::Importer importer;
    importer.SetIOHandler(new Assimp::MemoryIOSystem(reinterpret_cast<const std::uint8_t*>(content.data()),
                                                     content.size(), nullptr));
    const aiScene* scene = importer.ReadFile(AI_MEMORYIO_MAGIC_FILENAME + suffix, 0);
    if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
    if (scene->mRootNode == nullptr) return {};

    Json twin;
    if (is_gltf) {
        // Assimp adds a root only above several nodes.
        const Json& roots = outline["scenes"].at(outline.value("scene", 0U)).at("nodes");
        twin =
            roots.size() == 1 ? outline["nodes"].at(roots[0].get<std::size_t>()) : Json{{"children", roots}};
    }
    const glm::dmat4 y_to_z(glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0));  // glTF has y up
    Placer placer{*scene, outline["nodes"], Faces(most_triangles)};
    placer.place(*scene->mRootNode, twin, is_gltf ? y_to_z : glm::dmat4(1));
    return {placer.faces.triangulated(std::move(placer.vertices)), placer.largest_float};
}

}  // namespace spume::mesh
