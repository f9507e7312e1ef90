#include "render/solid_mesh.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "render/camera.hpp"
#include "sim/geometry/joined_wall.hpp"
#include "sim/geometry/links.hpp"
#include "sim/geometry/surface.hpp"
#include "sim/scene/trajectory.hpp"

namespace spume::render {
namespace {

bool is_smooth(const Vec3& normal, const Vec3& other) {
    constexpr double cosine_of_30_degrees = 0.866;
    return glm::dot(normal, other) > cosine_of_30_degrees;
}

// A 2D box is an area, which has no face to leave out.
bool lies_in_open_side(const Solid& solid, const Vec3& start, const Vec3& end) {
    const Box* box = std::get_if<Box>(&solid.shape);
    for (int side = 0; box != nullptr && side < 4; ++side) {
        const int axis = side / 2;
        const double place = (side % 2 == 0 ? box->min : box->max)[axis];
        if (solid.open.at(side) && start[axis] == place && end[axis] == place) return true;
    }
    return false;
}

class Mesher {
  public:
    Mesher(std::size_t index, const Scene& scene)
        : index_(index),
          solid_(scene.solids[index]),
          flat_(scene.dimensions == 2),
          origin_(scene.origin()),
          surface_(surface_of(solid_, scene.dimensions)),
          box_(bounds(surface_.vertices)),
          triangles_at_(surface_.vertices.size()) {
        std::erase_if(surface_.triangles,
                      [&](const Triangle& triangle) { return glm::length(surface_.area_of(triangle)) == 0; });
        const std::vector<Vec3>& points = surface_.vertices;
        for (const auto& [a, b, c] : surface_.triangles) {
            for (const uint vertex : {a, b, c}) triangles_at_[vertex].push_back(normals_.size());
            normals_.push_back(glm::normalize(glm::cross(points[b] - points[a], points[c] - points[a])));
        }
    }

    void add(std::vector<Corner>& triangles, std::vector<Corner>& edges) const {
        for (std::size_t triangle = 0; triangle < normals_.size(); ++triangle) {
            for (std::size_t side = 0; side < 3; ++side) {
                const uint start = surface_.triangles[triangle][side];
                const uint end = surface_.triangles[triangle][(side + 1) % 3];
                triangles.push_back(corner(triangle, start));
                if (!flat_ && draws_edge(triangle, start, end))
                    edges.insert(edges.end(), {triangles.back(), corner(triangle, end)});
            }
        }
        for (const Edge& edge : flat_ ? outline_of(solid_.shape) : std::vector<Edge>{}) {
            if (lies_in_open_side(solid_, {edge.from, 0}, {edge.to, 0})) continue;
            for (const glm::dvec2& end : {edge.from, edge.to})
                edges.push_back({{Vec3(end, 0) - origin_, index_}, {0, 0, 1, 0}});
        }
    }

  private:
    Corner corner(std::size_t triangle, uint vertex) const {
        Vec3 normal(0);
        for (const std::size_t other : triangles_at_[vertex]) {
            if (is_smooth(normals_[triangle], normals_[other])) normal += normals_[other];
        }
        return {
            {surface_.vertices[vertex] - origin_, index_},
            {glm::normalize(normal), solid_.terrain && normals_[triangle].z > 1e-6 ? level_of(vertex) : 0}};
    }

    double level_of(uint vertex) const {
        return 1 + contours * (surface_.vertices[vertex].z - box_.min.z) / (box_.max.z - box_.min.z + 1e-9);
    }

    // Of the two triangles at a fold, the first draws it.
    bool draws_edge(std::size_t triangle, uint start, uint end) const {
        for (const std::size_t other : triangles_at_[start]) {
            if (other == triangle || std::ranges::count(surface_.triangles[other], end) == 0) continue;
            return !solid_.terrain && triangle < other && !is_smooth(normals_[triangle], normals_[other]);
        }
        // A carved mesh has seams within its faces.
        return solid_.sketch.without.empty();
    }

    std::size_t index_;
    const Solid& solid_;
    bool flat_;
    Vec3 origin_;
    Surface surface_;
    Box box_;
    std::vector<std::vector<std::size_t>> triangles_at_;  // each vertex
    std::vector<Vec3> normals_;
};

// Of the edges of containers that join, the stretches that lie on their common wall.
std::vector<Corner> on_wall(const std::vector<Corner>& edges, const geometry::JoinedWall& wall,
                            double spacing) {
    std::vector<Corner> kept;
    for (std::size_t edge = 0; edge < edges.size(); edge += 2) {
        const auto at = [&](double share) {
            Corner corner = edges[edge];
            corner.position =
                glm::mix(edges[edge].position, edges[edge + 1].position, static_cast<float>(share));
            return corner;
        };
        const double length = glm::distance(edges[edge].position, edges[edge + 1].position);
        const int parts = static_cast<int>(std::min(4 * length / spacing, 4096.0)) + 1;
        bool is_drawing = false;
        for (int part = 0; part < parts; ++part) {
            const Vec3 middle(at((part + 0.5) / parts).position);
            if (is_drawing == (wall.direction_and_distance(middle, spacing).distance < 0.1 * spacing))
                continue;
            kept.push_back(at(1.0 * part / parts));
            is_drawing = !is_drawing;
        }
        if (is_drawing) kept.push_back(edges[edge + 1]);
    }
    return kept;
}

PrimitiveRange append(std::vector<Corner>& all, const std::vector<Corner>& more, std::size_t corners_each) {
    const std::size_t first = (all.size() + corners_each - 1) / corners_each;
    all.resize(first * corners_each);
    all.insert(all.end(), more.begin(), more.end());
    return {static_cast<uint>(first), static_cast<uint>(more.size() / corners_each)};
}

}  // namespace

SolidMesh mesh_solids(const Scene& scene) {
    std::vector<Corner> opaque;
    std::vector<Corner> glass;
    std::vector<Corner> edges;
    geometry::Layout layout(scene);
    layout.cut_joined_walls();
    for (const geometry::PlacedSolid& placed : layout.solids) {
        std::vector<Corner> own;
        Mesher(placed.index, scene).add(placed.solid.container ? glass : opaque, own);
        if (placed.space) own = on_wall(own, *layout.joined[*placed.space].wall, scene.spacing);
        edges.insert(edges.end(), own.begin(), own.end());
    }
    auto pose = static_cast<float>(scene.solids.size());
    for (const auto& stroke : strokes_of_links(scene, planned_poses(scene, 0), {})) {
        for (std::size_t point = 1; point < stroke.size(); ++point, ++pose)
            edges.insert(edges.end(), {{{0, 0, 0, pose}, {}}, {{0, 0, 0, pose + 1}, {}}});
        ++pose;
    }
    SolidMesh mesh;
    mesh.opaque = append(mesh.corners, opaque, 3);
    mesh.glass = append(mesh.corners, glass, 3);
    mesh.edges = append(mesh.corners, edges, 2);
    return mesh;
}

SolidMesh with_loads(const SolidMesh& plain, const SolidsFrame& frame, std::span<const double> pressures,
                     const Scene& scene, std::size_t still_pose) {
    const auto corners_in = [&](PrimitiveRange range, std::ptrdiff_t each) {
        return std::vector(plain.corners.begin() + each * range.first,
                           plain.corners.begin() + each * (range.first + range.count));
    };
    const bool is_flat = scene.dimensions == 2;
    std::vector<Corner> opaque = is_flat ? corners_in(plain.opaque, 3) : std::vector<Corner>{};
    const auto add = [&](uint vertex, const Vec3& shift) {
        const bool is_container =
            scene.solids[std::min<std::size_t>(frame.solid[vertex], scene.solids.size() - 1)].container;
        opaque.push_back({{frame.surface.vertices[vertex] + shift - scene.origin(), still_pose},
                          {pressures[vertex], 0, 0, is_container ? loaded_within : loaded}});
    };
    for (const Triangle& triangle : is_flat ? std::span<const Triangle>() : frame.surface.triangles) {
        for (const uint vertex : triangle) add(vertex, Vec3(0));
    }
    // An outline is a band within its solid, as far as that has room, and just before it.
    std::vector<double> outlines(scene.solids.size() + 1);
    for (const auto& [from, to] : frame.segments) {
        outlines[std::min<std::size_t>(frame.solid[from], scene.solids.size())] +=
            glm::distance(frame.surface.vertices[from], frame.surface.vertices[to]);
    }
    const double width = std::max(scene.spacing, glm::length(geometry::size_of(stage_bounds(scene))) / 120);
    for (const auto& [from, to] : frame.segments) {
        const Vec3 along = frame.surface.vertices[to] - frame.surface.vertices[from];
        if (!is_flat || frame.solid[from] >= scene.solids.size() || along == Vec3(0)) continue;
        const Solid& solid = scene.solids[frame.solid[from]];
        const double room =
            solid.container ? width : std::min(width, volume(solid.shape, 2) / outlines[frame.solid[from]]);
        // Where two solids meet, what is wet hides what is dry.
        const Vec3 before(0, 0, (pressures[from] > 0 || pressures[to] > 0 ? 1.5 : 1) * scene.spacing);
        const Vec3 way_in = glm::normalize(glm::cross(Vec3(0, 0, 1), along));
        const Vec3 edge = before + (room - width) * way_in;
        const Vec3 inward = before + room * way_in;
        for (const auto& [vertex, shift] :
             {std::pair(from, edge), {to, edge}, {to, inward}, {from, edge}, {to, inward}, {from, inward}})
            add(vertex, shift);
    }
    SolidMesh mesh;
    mesh.opaque = append(mesh.corners, opaque, 3);
    mesh.edges = append(mesh.corners, corners_in(plain.edges, 2), 2);
    return mesh;
}

}  // namespace spume::render
