#pragma once

#include <span>

#include "sim/shapes/facets.h"
#include "sim/shapes/mesh/triangles.hpp"

namespace spume::mesh {

// Triangles in the form that facets.h reads, on the host and on the device.
class FacetTree {
  public:
    struct Facet {
        std::array<Vec3, 3> corners;
        bool is_sheet = false;  // else it bounds a closed part
    };

    FacetTree() : FacetTree(std::vector<Facet>{}) {}
    explicit FacetTree(std::vector<Facet> facets);

    const std::vector<TreeNode>& nodes() const { return nodes_; }
    const std::vector<Corner>& corners() const { return corners_; }
    Facets facets() const;

    NearestFacet nearest(const Vec3& point, double radius) const {
        return nearest_facet(facets(), point, radius);
    }
    bool is_sheet(uint facet) const { return corners_[std::size_t{3} * facet].is_sheet != 0; }
    std::size_t size() const { return corners_.size() / 3; }

  private:
    void add_node(std::span<Facet> facets);

    std::vector<TreeNode> nodes_;
    std::vector<Corner> corners_;
};

}  // namespace spume::mesh
