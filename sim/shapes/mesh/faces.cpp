#include "sim/shapes/mesh/faces.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <span>

#include "sim/shapes/mesh/damage.hpp"

namespace spume::mesh {

void Faces::add_corner(std::size_t index) {
    corners_.push_back(static_cast<std::uint32_t>(index));
    vertices_needed_ = std::max(vertices_needed_, std::min<std::size_t>(index, UINT32_MAX) + 1);
    if (corners_.size() - starts_.back() >= 3) check_triangle_count(++triangle_count_, most_triangles_);
}

void Faces::end_face() {
    const auto face = std::span(corners_).subspan(starts_.back());
    if (face.size() == 3) triangles_.push_back({face[0], face[1], face[2]});
    if (face.size() > 3) starts_.push_back(corners_.size());
    corners_.resize(starts_.back());
}

// Assimp cuts up the larger faces. It takes only files, and floats, so it gets them as PLY, each moved to the
// origin.
Surface Faces::triangulated(std::vector<Vec3> vertices) {
    if (vertices_needed_ > vertices.size())
        refuse_damaged("a face names a vertex that the file does not have");
    if (corners_.empty()) return {std::move(vertices), std::move(triangles_)};
    std::string ply = fmt::format(
        "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
        "property float z\nelement face {}\nproperty list uint uint vertex_indices\nend_header\n",
        corners_.size(), starts_.size() - 1);
    std::string lists;
    const auto append = [](std::string& bytes, auto value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    };
    for (std::size_t face = 0; face + 1 < starts_.size(); ++face) {
        append(lists, starts_[face + 1] - starts_[face]);
        for (std::uint32_t corner = starts_[face]; corner < starts_[face + 1]; ++corner) {
            append(ply, glm::vec3(vertices[corners_[corner]] - vertices[corners_[starts_[face]]]));
            append(lists, corner);
        }
    }
    ply += lists;
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFileFromMemory(ply.data(), ply.size(), aiProcess_Triangulate, "ply");
    if (scene == nullptr)
        refuse(fmt::format("its faces cannot be cut up ({}); export it as triangles",
                           importer.GetErrorString()));
    for (const aiFace& cut : std::span(scene->mMeshes[0]->mFaces, scene->mMeshes[0]->mNumFaces))
        triangles_.push_back(
            {corners_[cut.mIndices[0]], corners_[cut.mIndices[1]], corners_[cut.mIndices[2]]});
    return {std::move(vertices), std::move(triangles_)};
}

}  // namespace spume::mesh
