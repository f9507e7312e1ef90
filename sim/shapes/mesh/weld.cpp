#include "sim/shapes/mesh/parts.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "sim/shapes/mesh/sides.hpp"
#include "sim/shapes/point_grid.hpp"

namespace spume::mesh {
namespace {

using Index = std::uint32_t;

// Shares of the model's size. A gap over the first is bridged only if it is small beside the edges at it.
constexpr double rounding = 2e-6;
constexpr double widest_gap = 2e-4;

std::vector<Index> indices_below(std::size_t count) {
    std::vector<Index> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

void renumber(Surface& surface, const std::vector<Index>& new_index) {
    std::vector<std::pair<Triangle, Triangle>> by_corners;
    for (Triangle triangle : surface.triangles) {
        for (Index& corner : triangle) corner = new_index[corner];
        Triangle sorted = triangle;
        std::ranges::sort(sorted);
        if (std::ranges::adjacent_find(sorted) == sorted.end()) by_corners.emplace_back(sorted, triangle);
    }
    tbb::parallel_sort(by_corners);
    surface.triangles.clear();
    for (std::size_t at = 0; at < by_corners.size(); ++at) {
        if (at == 0 || by_corners[at].first != by_corners[at - 1].first)
            surface.triangles.push_back(by_corners[at].second);
    }
}

void join_equal_vertices(Surface& surface) {
    std::vector<std::pair<std::array<double, 3>, Index>> by_place;
    by_place.reserve(surface.vertices.size());
    for (const Vec3& vertex : surface.vertices)
        by_place.push_back({{vertex.x, vertex.y, vertex.z}, static_cast<Index>(by_place.size())});
    tbb::parallel_sort(by_place);
    std::vector<Index> new_index(by_place.size());
    surface.vertices.clear();
    for (const auto& [place, index] : by_place) {
        const Vec3 vertex(place[0], place[1], place[2]);
        if (surface.vertices.empty() || surface.vertices.back() != vertex) surface.vertices.push_back(vertex);
        new_index[index] = static_cast<Index>(surface.vertices.size() - 1);
    }
    renumber(surface, new_index);
}

void join_near_vertices(Surface& surface, const std::vector<Index>& open_sides, double size) {
    std::vector<double> reach(surface.vertices.size());  // 0 for a vertex that is on no open edge
    for (const Index side : open_sides) {
        const std::array ends{start_of(surface.triangles, side), end_of(surface.triangles, side)};
        const double gap = std::max(rounding * size,
                                    glm::distance(surface.vertices[ends[0]], surface.vertices[ends[1]]) / 4);
        for (const Index end : ends) reach[end] = reach[end] > 0 ? std::min(reach[end], gap) : gap;
    }
    std::vector<Index> new_index = indices_below(reach.size());
    std::vector<Index> kept;
    geometry::PointGrid grid(widest_gap * size);
    for (Index vertex = 0; vertex < reach.size(); ++vertex) {
        if (reach[vertex] == 0) continue;
        const Vec3& place = surface.vertices[vertex];
        const auto joins = [&](std::size_t other) {
            if (glm::distance(place, grid.points()[other]) > std::min(reach[vertex], reach[kept[other]]))
                return false;
            new_index[vertex] = kept[other];
            return true;
        };
        if (grid.any_near(place, joins)) continue;
        grid.add(place);
        kept.push_back(vertex);
    }
    renumber(surface, new_index);
}

// Faces that were meshed one by one leave vertices in the middle of a neighbour's edge. This cuts each such
// triangle along one of its sides, and says whether it cut any.
bool split_at_junctions(Surface& surface, const std::vector<Index>& open_sides, double tolerance) {
    const Vec3 askew = glm::normalize(Vec3(0.82, 0.67, 0.55));
    std::vector<std::pair<double, Index>> in_line;
    for (const Index side : open_sides) {
        for (const Index end : {start_of(surface.triangles, side), end_of(surface.triangles, side)})
            in_line.emplace_back(glm::dot(surface.vertices[end], askew), end);
    }
    std::ranges::sort(in_line);
    in_line.erase(std::ranges::unique(in_line).begin(), in_line.end());

    std::optional<Index> last_cut;
    for (const Index side : open_sides) {
        if (last_cut == side / 3) continue;
        const Index apex = surface.triangles[side / 3][(side + 2) % 3];
        const Vec3 start = surface.vertices[start_of(surface.triangles, side)];
        const Vec3 along = surface.vertices[end_of(surface.triangles, side)] - start;
        const double length = glm::length(along);
        const auto [low, high] = std::minmax({glm::dot(start, askew), glm::dot(start + along, askew)});
        std::map<double, Index> cuts;
        for (auto at = std::ranges::lower_bound(in_line, std::pair(low - tolerance, Index{0}));
             at != in_line.end() && at->first < high + tolerance; ++at) {
            const Vec3 offset = surface.vertices[at->second] - start;
            const double way = glm::dot(offset, along) / length;
            if (way > tolerance && way < length - tolerance && at->second != apex &&
                glm::length(glm::cross(offset, along)) < tolerance * length)
                cuts.emplace(way, at->second);
        }
        for (const auto& [way, vertex] : cuts) {
            const Index from = std::exchange(surface.triangles[side / 3][side % 3], vertex);
            surface.triangles.push_back({from, vertex, apex});
            last_cut = side / 3;
        }
    }
    return last_cut.has_value();
}

}  // namespace

void weld(Surface& surface) {
    const Box box = bounds(surface.vertices);
    const double size = glm::distance(box.min, box.max);
    join_equal_vertices(surface);
    const std::vector<Index> open_sides = Sides(surface.triangles).open_sides();
    if (open_sides.empty()) return;
    join_near_vertices(surface, open_sides, size);
    for (int side = 0; side < 3; ++side) {
        if (!split_at_junctions(surface, Sides(surface.triangles).open_sides(), rounding * size)) return;
    }
}

}  // namespace spume::mesh
