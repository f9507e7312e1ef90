#include "sim/shapes/mesh/parts.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "sim/shapes/mesh/sides.hpp"

namespace spume::mesh {
namespace {

using Index = std::uint32_t;

// Shares of a part's area. A lost triangle can be a third of what is left of a slab.
constexpr double largest_hole = 0.02;
constexpr double largest_lost_triangle = 0.34;

struct RimEdge {
    Index start = 0;
    Index end = 0;
    bool is_open = false;  // else other parts meet there
};

using Rim = std::vector<RimEdge>;

// Gathers the part that holds `seed`, with every triangle turned as that one is, and returns its rim.
Rim flood(const std::vector<Triangle>& triangles, const Sides& sides, Index seed, std::vector<bool>& taken,
          Part& part) {
    Rim rim;
    taken[seed] = true;
    for (std::vector front{std::pair(seed, false)}; !front.empty();) {
        const auto [index, flips] = front.back();
        front.pop_back();
        Triangle& triangle = part.skin.emplace_back(triangles[index]);
        if (flips) std::swap(triangle[1], triangle[2]);
        for (Index side = 3 * index; side < 3 * index + 3; ++side) {
            RimEdge edge{start_of(triangles, side), end_of(triangles, side), sides.is_open(side)};
            if (flips) std::swap(edge.start, edge.end);
            const std::optional<Index> partner = sides.partner(side);
            if (!partner) rim.push_back(edge);
            if (!partner || taken[*partner / 3]) continue;
            taken[*partner / 3] = true;
            front.emplace_back(*partner / 3, start_of(triangles, *partner) == edge.start);
        }
    }
    return rim;
}

// Holes that touch at a vertex come out apart.
std::vector<Rim> loops_of(const Rim& rim) {
    std::multimap<Index, RimEdge> unused;
    for (const RimEdge& edge : rim) unused.emplace(edge.start, edge);
    std::vector<Rim> loops;
    while (!unused.empty()) {
        Rim path;
        std::map<Index, std::ptrdiff_t> place_in_path;
        for (auto next = unused.begin(); next != unused.end();) {
            const RimEdge edge = unused.extract(next).mapped();
            place_in_path.emplace(edge.start, path.size());
            path.push_back(edge);
            if (const auto closes = place_in_path.find(edge.end); closes != place_in_path.end()) {
                const auto first = path.begin() + closes->second;
                for (const RimEdge& done : loops.emplace_back(first, path.end()))
                    place_in_path.erase(done.start);
                path.erase(first, path.end());
            }
            next = unused.find(edge.end);
        }
        if (!path.empty()) loops.push_back(path);
    }
    return loops;
}

std::vector<Triangle> fan_over(const Rim& loop, Surface& surface) {
    Vec3 middle(0);
    for (const RimEdge& edge : loop)
        middle += surface.vertices[edge.start] / static_cast<double>(loop.size());
    std::vector<Triangle> fan;
    for (const RimEdge& edge : loop)
        fan.push_back({edge.end, edge.start, static_cast<Index>(surface.vertices.size())});
    surface.vertices.push_back(middle);
    return fan;
}

double area_of(std::span<const Triangle> triangles, const Surface& surface) {
    double area = 0;
    for (const Triangle& triangle : triangles) area += glm::length(surface.area_of(triangle));
    return area;
}

void cover_openings(Part& part, const Rim& rim, Surface& surface, bool close_holes) {
    const double area = area_of(part.skin, surface);
    for (const Rim& loop : loops_of(rim)) {
        const std::vector<Triangle> fan = fan_over(loop, surface);
        const auto open_edges = static_cast<std::size_t>(std::ranges::count(loop, true, &RimEdge::is_open));
        const double largest = loop.size() == 3 ? largest_lost_triangle : largest_hole;
        const bool is_patched = open_edges > 0 && close_holes && area_of(fan, surface) <= largest * area;
        std::ranges::copy(fan, std::back_inserter(is_patched ? part.skin : part.caps));
        part.open_edges += open_edges;
        part.patched_holes += is_patched ? 1 : 0;
        part.is_closed = part.is_closed && (is_patched || open_edges == 0);
    }
    const Vec3 apex = surface.vertices[part.skin.front()[0]];
    for (const auto* triangles : {&part.skin, &part.caps}) {
        for (const Triangle& triangle : *triangles) part.volume += surface.volume_under(triangle, apex);
    }
    part.is_closed = part.is_closed && std::abs(part.volume) > 1e-7 * area * std::sqrt(area);
    if (part.volume < 0) part.turn_inside_out();
}

}  // namespace

void Part::turn_inside_out() {
    for (auto* triangles : {&skin, &caps}) {
        for (Triangle& triangle : *triangles) std::swap(triangle[1], triangle[2]);
    }
    volume = -volume;
}

std::vector<Part> find_parts(Surface& surface, bool close_holes) {
    const Sides sides(surface.triangles);
    std::vector<bool> taken(surface.triangles.size());
    std::vector<Part> parts;
    for (Index seed = 0; seed < taken.size(); ++seed) {
        if (taken[seed]) continue;
        Part& part = parts.emplace_back();
        cover_openings(part, flood(surface.triangles, sides, seed, taken, part), surface, close_holes);
    }
    return parts;
}

}  // namespace spume::mesh
