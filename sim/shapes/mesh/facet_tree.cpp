#include "sim/shapes/mesh/facet_tree.hpp"

#include <algorithm>
#include <glm/mat3x3.hpp>

namespace spume::mesh {
namespace {

constexpr std::size_t facets_in_leaf = 4;

Vec3 middle_of(const FacetTree::Facet& facet) {
    return (facet.corners[0] + facet.corners[1] + facet.corners[2]) / 3.0;
}

}  // namespace

FacetTree::FacetTree(std::vector<Facet> facets) {
    corners_.reserve(3 * facets.size());
    if (!facets.empty()) add_node(facets);
    nodes_.push_back({.first_facet = static_cast<real>(facets.size())});
}

void FacetTree::add_node(std::span<Facet> facets) {
    const std::size_t node = nodes_.size();
    const std::size_t first_facet = size();
    nodes_.emplace_back();
    Box box = no_box;
    if (facets.size() <= facets_in_leaf) {
        for (const Facet& facet : facets) {
            for (const Vec3& point : facet.corners) corners_.emplace_back(point, facet.is_sheet ? 1 : 0);
            box = united(box, bounds(facet.corners));
        }
    } else {
        Box middles = no_box;
        for (const Facet& facet : facets) middles = united(middles, {middle_of(facet), middle_of(facet)});
        const Vec3 sides = middles.max - middles.min;
        const int axis = sides.x > std::max(sides.y, sides.z) ? 0 : 1 + static_cast<int>(sides.z > sides.y);
        const std::size_t half = facets.size() / 2;
        std::ranges::nth_element(facets, facets.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](const Facet& facet) { return middle_of(facet)[axis]; });
        for (const std::span<Facet> side : {facets.first(half), facets.subspan(half)}) {
            const std::size_t child = nodes_.size();
            add_node(side);
            box = united(box, {nodes_[child].low, nodes_[child].high});
        }
    }
    nodes_[node] = {box.min, static_cast<real>(nodes_.size()), box.max, static_cast<real>(first_facet)};
}

Facets FacetTree::facets() const {
    // Portable code has no arrays of constants.
    return {.nodes = {{const_cast<TreeNode*>(nodes_.data())}},
            .corners = {{const_cast<Corner*>(corners_.data())}},
            .node_count = static_cast<uint>(nodes_.size() - 1)};
}

Vec3 FacetTree::normal(uint facet) const {
    return glm::normalize(
        glm::cross(corner(facet, 1) - corner(facet, 0), corner(facet, 2) - corner(facet, 0)));
}

void FacetTree::cast(const Vec3& start, const Vec3& direction, double length,
                     const std::function<void(uint, double)>& visit) const {
    const Facets tree = facets();
    const Vec3 slowness = 1.0 / glm::mix(direction, Vec3(1e-100), glm::equal(direction, Vec3(0)));
    for (uint node = 0; node < tree.node_count; ++node) {
        const Vec3 to_low = (nodes_[node].low - start) * slowness;
        const Vec3 to_high = (nodes_[node].high - start) * slowness;
        const auto next = static_cast<uint>(nodes_[node].next);
        if (std::max(largest_of(glm::min(to_low, to_high)), 0.0) >
            std::min(least_of(glm::max(to_low, to_high)), length)) {
            node = next - 1;
            continue;
        }
        for (uint facet = first_facet_of(tree, node); facet < first_facet_of(tree, node + 1); ++facet) {
            const Vec3 a = corner(facet, 0) - start;
            const Vec3 b = corner(facet, 1) - start;
            const Vec3 c = corner(facet, 2) - start;
            // Two facets give their common edge opposite signs, so no ray slips between them.
            const Vec3 turns = direction * glm::dmat3(glm::cross(b, c), glm::cross(c, a), glm::cross(a, b));
            if (least_of(turns) < 0 && largest_of(turns) > 0) continue;
            const double distance = glm::dot(a, glm::cross(b, c)) / (turns.x + turns.y + turns.z);
            if (distance > 0 && distance < length) visit(facet, distance);
        }
    }
}

}  // namespace spume::mesh
