#include "sim/shapes/mesh/model.hpp"

#include <algorithm>
#include <limits>

#include "sim/core/even_spread.hpp"
#include "sim/shapes/mesh/parts.hpp"

namespace spume {
namespace {

using mesh::FacetTree;
using mesh::Part;

FacetTree tree_of(const std::vector<Part>& parts, std::vector<Triangle> Part::* triangles,
                  const Surface& surface) {
    const std::vector<Vec3>& at = surface.vertices;
    std::vector<FacetTree::Facet> facets;
    for (const Part& part : parts) {
        for (const Triangle& triangle : part.*triangles) {
            if (glm::length(surface.area_of(triangle)) == 0) continue;
            facets.push_back({{at[triangle[0]], at[triangle[1]], at[triangle[2]]}, !part.is_closed});
        }
    }
    return FacetTree(std::move(facets));
}

// How many parts a point is in.
int winding(const MeshModel& model, const Vec3& point, bool as_vessel) {
    return winding_number(model.skin.facets(), point, as_vessel) +
           winding_number(model.caps.facets(), point, as_vessel);
}

// A part that lies wholly in an odd number of others is a hollow in them.
bool is_cavity(const Part& part, const MeshModel& model) {
    constexpr std::size_t samples = 64;
    const double nudge = 1e-7 * glm::distance(model.box.min, model.box.max);
    int least = std::numeric_limits<int>::max();
    for (std::size_t at = 0; at < part.skin.size() && least > 0; at += part.skin.size() / samples + 1) {
        const Vec3 area = model.surface.area_of(part.skin[at]);
        if (glm::length(area) == 0) continue;
        least = std::min(
            least,
            winding(model, model.surface.middle_of(part.skin[at]) + nudge * glm::normalize(area), false));
    }
    return least % 2 == 1;
}

std::vector<glm::dvec4> sample_overlaps(const MeshModel& model) {
    constexpr int samples = 1 << 16;
    const Vec3 size = model.box.max - model.box.min;
    std::vector<glm::dvec4> overlaps;
    for (int sample = 0; sample < samples; ++sample) {
        const Vec3 point = model.box.min + evenly_spread(sample) * size;
        const int extra = winding(model, point, false) - 1;
        if (extra > 0) overlaps.emplace_back(point, extra * size.x * size.y * size.z / samples);
    }
    return overlaps;
}

}  // namespace

MeshModel::MeshModel(Surface raw, bool close_holes)
    : surface(std::move(raw)), drawn_triangles(surface.triangles.size()) {
    mesh::weld(surface);
    Box drawn = no_box;
    for (const Triangle& triangle : surface.triangles) {
        for (const uint corner : triangle)
            drawn = united(drawn, {surface.vertices[corner], surface.vertices[corner]});
    }
    if (surface.triangles.empty()) return;
    offset = (drawn.min + drawn.max) / 2.0;
    box = {drawn.min - offset, drawn.max - offset};
    for (Vec3& vertex : surface.vertices) vertex -= offset;

    std::vector<Part> parts = mesh::find_parts(surface, close_holes);
    const auto plant_trees = [&] {
        skin = tree_of(parts, &Part::skin, surface);
        caps = tree_of(parts, &Part::caps, surface);
    };
    plant_trees();
    for (Part& part : parts) {
        if (part.is_closed && is_cavity(part, *this)) part.turn_inside_out();
    }
    if (std::ranges::any_of(parts, [](const Part& part) { return part.volume < 0; })) plant_trees();

    surface.triangles.clear();
    for (const Part& part : parts) {
        std::ranges::copy(part.skin, std::back_inserter(surface.triangles));
        open_edges += part.open_edges;
        patched_holes += part.patched_holes;
        has_opening = has_opening || (!part.is_closed && part.open_edges > 0);
        if (!part.is_closed) continue;
        volume += part.volume;
        for (const auto* triangles : {&part.skin, &part.caps})
            std::ranges::copy(*triangles, std::back_inserter(hull));
    }
    if (std::ranges::count(parts, true, &Part::is_closed) > 1) overlaps = sample_overlaps(*this);
    for (const glm::dvec4& overlap : overlaps) volume -= overlap.w;
    for (const Triangle& triangle : surface.triangles) area += glm::length(surface.area_of(triangle));
}

MeshModel::MeshModel(Surface closed, const Box& extent)
    : offset((extent.min + extent.max) / 2.0),
      box{extent.min - offset, extent.max - offset},
      surface(std::move(closed)),
      hull(surface.triangles),
      drawn_triangles(hull.size()) {
    for (Vec3& vertex : surface.vertices) vertex -= offset;
    for (const Triangle& triangle : hull) {
        volume += surface.volume_under(triangle, {0, 0, box.min.z});
        area += glm::length(surface.area_of(triangle));
    }
    std::vector<Part> parts(1);
    parts[0].skin = hull;
    parts[0].is_closed = true;
    skin = tree_of(parts, &Part::skin, surface);
}

bool MeshModel::encloses(const Vec3& point, bool as_vessel) const {
    if (!contains(box, {point, point})) return false;
    return ground_holds ? ground_holds(offset + point) : winding(*this, point, as_vessel) > 0;
}

}  // namespace spume
