// Ground, as heights at the nodes of a grid. Each cell is two triangles.
#pragma once

#include <glm/vec2.hpp>

#include "sim/files/raster/raster.hpp"
#include "sim/shapes/mesh/triangles.hpp"

namespace spume {

class HeightField {
  public:
    // The raster's coordinates are scaled and then translated. Cells much finer than the spacing are
    // averaged, and holes that data surround are filled.
    HeightField(const Raster& raster, const Vec3& scale, const Vec3& translate, double spacing);

    // Empty if no cell has data.
    const Box& box() const { return box_; }
    std::size_t filled_nodes() const { return filled_nodes_; }

    // NaN where there is no ground.
    double height_at(const glm::dvec2& place) const;
    glm::ivec2 nodes() const { return {lines_[0].size(), lines_[1].size()}; }
    Vec3 node(const glm::ivec2& index) const {
        return {lines_[0][index.x], lines_[1][index.y],
                datum_ + heights_[index.y * lines_[0].size() + index.x]};
    }
    // The first corner of the cell that is nearest to a place.
    glm::ivec2 cell_at(const glm::dvec2& place) const;

    // The cells under a box that are not wholly above it. With `most_across`, nodes are skipped to keep to
    // that.
    Surface surface_in(const Box& window, int most_across = 1 << 30) const;

  private:
    void average(const Raster& raster, const Vec3& scale, const Vec3& translate, double spacing);
    void continue_to_edges();
    void fill_holes();

    std::array<std::vector<double>, 2> lines_;  // the coordinates of the columns, and of the rows
    std::vector<float> heights_;                // over the datum, row by row
    double datum_;
    Box box_ = no_box;
    std::size_t filled_nodes_ = 0;
};

}  // namespace spume
