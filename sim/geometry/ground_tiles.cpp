#include "sim/geometry/ground_tiles.hpp"

#include "sim/scene/survey.hpp"
#include "sim/shapes/boxes.hpp"

namespace spume::geometry {
namespace {

std::vector<Box> wet_boxes(const Scene& scene) {
    std::vector<Box> boxes = sources_of_fluid(scene);
    for (const Outlet& outlet : scene.outlets) {
        if (outlet.level) boxes.push_back(outlet.gate.bounds());
    }
    return boxes;
}

}  // namespace

Box first_ground(const Scene& scene) {
    Box box = no_box;
    for (const Box& wet : wet_boxes(scene)) box = united(box, wet);
    box = grown({box.min - scene.origin(), box.max - scene.origin()},
                (GroundTiles::least_rings + 0.5) * spacings_in_tile * scene.spacing);
    box.min.z = -HUGE_VAL;
    return box;
}

bool has_tiled_ground(const Scene& scene) {
    return !glm::any(scene.periodic) && std::ranges::any_of(scene.solids, is_tiled);
}

GroundTiles::GroundTiles(const Scene& scene)
    : origin_(scene.origin()), size_(spacings_in_tile * scene.spacing) {
    const Box reach = grown(scene.domain, scene.support_radius());
    first_ = glm::floor(glm::dvec2(reach.min) / size_);
    last_ = glm::floor(glm::dvec2(reach.max) / size_);
    std::set<Tile> wet;
    for (const Box& source : wet_boxes(scene)) {
        const auto [left, front] = tile_at(source.min - origin_);
        const auto [right, back] = tile_at(source.max - origin_);
        for (std::int64_t column = left; column <= right; ++column) {
            for (std::int64_t row = front; row <= back; ++row) wet.emplace(column, row);
        }
    }
    lay_around(wet, least_rings);
}

GroundTiles::Tile GroundTiles::tile_at(const Vec3& point) const {
    const glm::i64vec2 tile =
        glm::clamp(glm::floor(glm::dvec2(origin_ + point) / size_), glm::dvec2(first_), glm::dvec2(last_));
    return {tile.x, tile.y};
}

bool GroundTiles::touches(const Box& box) const {
    const auto [left, front] = tile_at(box.min);
    const auto [right, back] = tile_at(box.max);
    for (std::int64_t column = left; column <= right; ++column) {
        const auto next = laid_.lower_bound({column, front});
        if (next != laid_.end() && *next <= Tile(column, back)) return true;
    }
    return false;
}

void GroundTiles::lay_around(const std::set<Tile>& tiles, int rings) {
    for (const auto& [x, y] : tiles) {
        for (auto column = std::max(x - rings, first_.x); column <= std::min(x + rings, last_.x); ++column) {
            for (auto row = std::max(y - rings, first_.y); row <= std::min(y + rings, last_.y); ++row)
                laid_.emplace(column, row);
        }
    }
}

TileGrid GroundTiles::grid() const {
    const glm::dvec2 low = size_ * glm::dvec2(first_) - glm::dvec2(origin_);
    const glm::dvec2 tiles = count();
    return {low.x, low.y, tiles.x, tiles.y};
}

std::vector<uint> GroundTiles::safe_bits() const {
    std::vector<uint> bits(static_cast<std::size_t>(count().x * count().y) / 32 + 1);
    for (const auto& [column, row] : laid_) {
        bool is_safe = true;
        for (int way = 0; way < 9; ++way) {
            const glm::i64vec2 next = glm::clamp({column + way % 3 - 1, row + way / 3 - 1}, first_, last_);
            is_safe = is_safe && laid_.contains({next.x, next.y});
        }
        const auto index = static_cast<std::size_t>((row - first_.y) * count().x + column - first_.x);
        bits[index / 32] |= (is_safe ? 1U : 0U) << index % 32;
    }
    return bits;
}

}  // namespace spume::geometry
