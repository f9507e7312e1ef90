// Which of the ground has wall elements. A flood seldom covers all that it could reach, so they are laid in
// square tiles, ahead of the fluid.
#pragma once

#include <set>

#include "sim/geometry/ground_tile.h"
#include "sim/scene/scene.hpp"

namespace spume::geometry {

class GroundTiles {
  public:
    using Tile = std::pair<std::int64_t, std::int64_t>;  // counted from the scene's zero, whatever its domain

    // Round a wet tile. With one, the fluid would be near their edge again as soon as it left that tile.
    static constexpr int least_rings = 2;

    // Those round the fluid as it starts. Boxes and points are relative to the scene's origin.
    explicit GroundTiles(const Scene& scene);

    bool is_whole() const { return laid_.size() == static_cast<std::size_t>(count().x * count().y); }
    bool touches(const Box& box) const;
    const std::set<Tile>& laid() const { return laid_; }

    Tile tile_at(const Vec3& point) const;
    // Lays these, and so many rings of others round them, as far as the domain goes.
    void lay_around(const std::set<Tile>& tiles, int rings);

    TileGrid grid() const;
    // A bit for each tile of that grid: whether all round it is laid too.
    std::vector<uint> safe_bits() const;

  private:
    glm::i64vec2 count() const { return last_ - first_ + std::int64_t{1}; }

    Vec3 origin_;
    double size_;
    glm::i64vec2 first_{0};
    glm::i64vec2 last_{0};
    std::set<Tile> laid_;
};

inline bool is_tiled(const Solid& solid) {
    return solid.terrain && !solid.moves();
}

// Along a periodic axis, the fluid may come anywhere at once.
bool has_tiled_ground(const Scene& scene);

// About the box of the first tiles, at a cost that does not depend on the spacing.
Box first_ground(const Scene& scene);

}  // namespace spume::geometry
