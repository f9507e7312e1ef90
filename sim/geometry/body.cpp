#include "sim/geometry/body.hpp"
#include "sim/core/even_spread.hpp"
#include "sim/geometry/joined_wall.hpp"
#include "sim/shapes/mesh/model.hpp"

namespace spume::geometry {
namespace {

// Taken from the corners, which have a depth in 2D.
void describe(const Box& /*box*/, Barrier& barrier, std::vector<real4>& /*vertices*/) {
    barrier.kind = box_barrier;
    barrier.a = (barrier.low + barrier.high) / 2.0;
    barrier.b = (barrier.high - barrier.low) / 2.0 - barrier.shell;
}

void describe(const Sphere& sphere, Barrier& barrier, std::vector<real4>& /*vertices*/) {
    barrier.kind = sphere_barrier;
    barrier.a = sphere.center;
    barrier.radius = sphere.radius;
}

void describe(const Cylinder& cylinder, Barrier& barrier, std::vector<real4>& /*vertices*/) {
    barrier.kind = cylinder_barrier;
    barrier.a = cylinder.start;
    barrier.b = cylinder.end;
    barrier.radius = cylinder.radius;
}

void describe(const Polygon& polygon, Barrier& barrier, std::vector<real4>& vertices) {
    barrier.kind = polygon_barrier;
    for (const Edge& edge : polygon.edges()) vertices.emplace_back(edge.from, edge.to);
    barrier.count = static_cast<real>(vertices.size());
}

void describe(const Mesh& mesh, Barrier& barrier, std::vector<real4>& /*vertices*/) {
    barrier.kind = mesh_barrier;
    barrier.a = mesh.middle;
}

// Gives its first node, its count of nodes and its first facet.
Vec3 append_tree(const mesh::FacetTree& facets, Barriers& barriers) {
    const Vec3 tree(barriers.mesh_nodes.size(), facets.facets().node_count, barriers.mesh_corners.size() / 3);
    std::ranges::copy(facets.nodes(), std::back_inserter(barriers.mesh_nodes));
    std::ranges::copy(facets.corners(), std::back_inserter(barriers.mesh_corners));
    return tree;
}

}  // namespace

Body::Body(const Shape& shape, int dimensions, double shell, bool is_vessel) : is_vessel_(is_vessel) {
    Box box = grown(bounds(shape, dimensions), shell);
    if (dimensions == 2) {
        // So deep that a face in z is never the nearest one.
        box.max.z = size_of(box).x + size_of(box).y;
        box.min.z = -box.max.z;
    }
    barrier_.low = box.min;
    barrier_.high = box.max;
    barrier_.shell = shell;
    extent_ = box;
    if (const auto* mesh = std::get_if<Mesh>(&shape)) mesh_ = mesh->model;
    std::visit([&](const auto& kind) { describe(kind, barrier_, vertices_); }, shape);
}

Body::Body(std::shared_ptr<const JoinedWall> wall) : joined_(std::move(wall)), extent_(joined_->extent()) {}

Body Body::moved(const Displacement& displacement) const {
    Body body = *this;
    body.displacement_ = displacement;
    body.extent_ = displacement(extent_);
    return body;
}

bool Body::is_open_vessel() const {
    return is_vessel_ && mesh_ && mesh_->has_opening;
}

Proximity Body::direction_and_distance(const Vec3& point, double reach) const {
    if (!displacement_) return as_drawn(point, reach);
    const auto& [turn, shift] = *displacement_;
    const Proximity way = as_drawn(glm::conjugate(turn) * (point - shift), reach);
    return {turn * way.normal, way.distance};
}

Proximity Body::as_drawn(const Vec3& point, double reach) const {
    if (joined_) return joined_->direction_and_distance(point, reach);
    // Portable code has no arrays of constants.
    if (!mesh_) return barrier_distance(barrier_, Real4Array{{const_cast<real4*>(vertices_.data())}}, point);
    const Vec3 local = point - barrier_.a;
    const bool is_inside = mesh_->encloses(local, is_vessel_);
    const Proximity way = mesh_->skin.nearest(local, is_inside ? reach : reach + barrier_.shell).way;
    return with_shell(is_inside ? from_other_side(way) : way, barrier_.shell);
}

void Body::append_to(Barriers& barriers, std::size_t solid) const {
    if (mesh_) {
        Barrier piece = barrier_;
        piece.b = append_tree(mesh_->caps, barriers);
        return append_facets(mesh_->skin, piece, solid, barriers);
    }
    Barrier& added = barriers.pieces.emplace_back(barrier_);
    added.body = static_cast<real>(solid);
    if (!vertices_.empty()) added.first = static_cast<real>(barriers.vertices.size());
    std::ranges::copy(vertices_, std::back_inserter(barriers.vertices));
}

void Body::append_as_room(Barriers& barriers, std::size_t solid) const {
    Body room = *this;
    room.barrier_.low = Vec3(1e30);  // see is_room
    if (mesh_) room.barrier_.kind = mesh_room_barrier;
    room.append_to(barriers, solid);
}

double shared_volume(const Body& one, const Body& other, int dimensions) {
    constexpr int samples = 4096;
    const Box window = bounds(intersection(one.extent(), other.extent()), dimensions);
    if (is_empty(window)) return 0;
    int hits = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const Vec3 point = window.min + evenly_spread(sample) * size_of(window);
        if (one.is_within(0, point) && other.is_within(0, point)) ++hits;
    }
    return volume(window, dimensions) * hits / samples;
}

void append_facets(const mesh::FacetTree& facets, Barrier piece, std::size_t solid, Barriers& barriers) {
    piece.body = static_cast<real>(solid);
    const Vec3 tree = append_tree(facets, barriers);
    piece.first = tree.x;
    piece.count = tree.y;
    piece.first_facet = tree.z;
    barriers.pieces.push_back(piece);
}

}  // namespace spume::geometry
