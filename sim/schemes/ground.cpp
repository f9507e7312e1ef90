#include "sim/schemes/ground.hpp"

#include "sim/geometry/walls.hpp"
#include "sim/schemes/passes.hpp"
#include "sim/schemes/upload.hpp"

namespace spume {

Ground::Ground(const Scene& scene, const Geometry& geometry) : scene_(scene) {
    if (geometry.needs_ground && geometry::has_tiled_ground(scene))
        tiles_ = std::make_unique<geometry::GroundTiles>(scene);
    if (!can_grow()) return;
    others_.origin = geometry.origin;
    others_.layout = geometry.layout;
    others_.poses = geometry.poses;
    std::ranges::copy_if(geometry.walls, std::back_inserter(others_.walls), [&](const WallElement& wall) {
        return wall.is_of_inlet || !geometry::is_tiled(scene.solids[wall.solid]);
    });
}

// It leaves room for the fluid to speed up.
double Ground::longest_leg(double speed) const {
    return can_grow() ? 0.5 * spacings_in_tile * scene_.spacing / speed : HUGE_VAL;
}

bool Ground::keep_ahead(uint particles, DeviceState& state) {
    if (!can_grow()) return false;
    DeviceMemory& memory = state.memory();
    if (job_place_.at.first == nullptr) upload_tiles(memory);
    state.run(pass::watch_ground(particles, job_place_));
    if (!state.ranks().any(memory.download(job_.is_near_edge, 1).front() != 0)) return false;

    std::set<geometry::GroundTiles::Tile> wet;
    for (const State& each : memory.download(state.fields().state, particles))
        wet.insert(tiles_->tile_at(each.position));
    for (const auto& tile : state.ranks().gathered(std::vector(wet.begin(), wet.end()))) wet.insert(tile);
    // All is cut anew, so the rings widen with the flood.
    tiles_->lay_around(wet, geometry::GroundTiles::least_rings + static_cast<int>(std::sqrt(wet.size()) / 8));
    return true;
}

void Ground::upload(DeviceState& state) {
    Geometry geometry = others_;
    std::ranges::copy(geometry::make_ground(scene_, *others_.layout, *tiles_),
                      std::back_inserter(geometry.walls));
    replace_walls(scene_, std::move(geometry), state);
    upload_tiles(state.memory());
}

void Ground::upload_tiles(DeviceMemory& memory) {
    memory.assign(job_.grid, {tiles_->grid()});
    memory.assign(job_.safe_bits, tiles_->safe_bits());
    memory.allocate(job_.is_near_edge, 1);
    memory.assign(job_place_, {job_});
}

void Ground::save(Archive& archive) const {
    if (!tiles_) return;
    std::vector<double> numbers;
    for (const auto& [column, row] : tiles_->laid())
        numbers.insert(numbers.end(), {static_cast<double>(column), static_cast<double>(row)});
    archive.put_all("ground.tiles", numbers);
}

bool Ground::restore(const Archive& archive) {
    if (!can_grow() || !archive.has("ground.tiles")) return false;
    const auto numbers = archive.all<double>("ground.tiles");
    if (!std::ranges::all_of(numbers, [](double number) { return std::abs(number) < 1e15; }))
        Archive::refuse("ground.tiles");
    std::set<geometry::GroundTiles::Tile> stored;
    for (std::size_t index = 1; index < numbers.size(); index += 2)
        stored.emplace(std::llround(numbers[index - 1]), std::llround(numbers[index]));
    const std::size_t before = tiles_->laid().size();
    tiles_->lay_around(stored, 0);
    return tiles_->laid().size() > before;
}

}  // namespace spume
