// Lays a terrain's wall elements ahead of the fluid, so that it takes memory only where the fluid has come.
#pragma once

#include "sim/files/archive.hpp"
#include "sim/geometry/geometry.hpp"
#include "sim/geometry/ground_tiles.hpp"
#include "sim/particles/device_state.hpp"

namespace spume {

class Ground {
  public:
    Ground(const Scene& scene, const Geometry& geometry);

    // In which fluid of this speed stays on what is laid.
    double longest_leg(double speed) const;
    // Between legs: lays more tiles if the fluid is near their edge, and says so.
    bool keep_ahead(uint particles, DeviceState& state);
    // Puts the elements of the present tiles on the device. The lists are lost.
    void upload(DeviceState& state);

    void save(Archive& archive) const;
    // Says whether the tiles have changed.
    bool restore(const Archive& archive);

  private:
    bool can_grow() const { return tiles_ && !tiles_->is_whole(); }
    void upload_tiles(DeviceMemory& memory);

    const Scene& scene_;
    std::unique_ptr<geometry::GroundTiles> tiles_;  // none without tiled ground
    Geometry others_;  // the walls that are not the ground's, with what it takes to lay them out
    GroundJob job_{};
    Array<GroundJob> job_place_{};
};

}  // namespace spume
