#pragma once

#include <functional>
#include <optional>

#include "sim/shapes/mesh/facet_tree.hpp"
#include "sim/shapes/mesh/triangles.hpp"

namespace spume {

// A file's triangles, mended so that inside and outside are known.
struct MeshModel {
    MeshModel(Surface raw, bool close_holes);
    // Of triangles that face out of a body, and are taken as they are. The body may reach beyond them, to
    // `extent`.
    MeshModel(Surface closed, const Box& extent);

    bool is_watertight() const { return !has_opening && volume > 0; }
    // With `as_vessel`, a sheet holds what a cap over its rim would.
    bool encloses(const Vec3& point, bool as_vessel) const;

    Vec3 offset{0};  // the middle of the raw triangles. All else is relative to it.
    Box box;
    Surface surface;
    std::vector<Triangle> hull;  // of the closed parts, on the same vertices
    mesh::FacetTree skin;
    mesh::FacetTree caps;
    // Of ground, whose skin is only the part that fluid can reach: whether it holds a point, in the
    // coordinates of the raw triangles, and what pictures show in the place of that skin.
    std::function<bool(const Vec3&)> ground_holds;
    std::optional<Surface> picture;

    // Where closed parts overlap: points, with the volume that the hull counts too much for each in w.
    std::vector<glm::dvec4> overlaps;

    double volume = 0;  // of the closed parts together
    double area = 0;
    std::size_t drawn_triangles;
    std::size_t open_edges = 0;  // in the file, once it is welded
    std::size_t patched_holes = 0;
    bool has_opening = false;  // that is not patched
};

}  // namespace spume
