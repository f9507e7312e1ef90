#pragma once

#include <memory>
#include <vector>

#include "sim/geometry/frame.hpp"
#include "sim/particles/device_state.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// The fluid at one time, as the device left it in the host's memory. Any thread may decode it, while the
// simulation that took it lives.
class Snapshot {
  public:
    Frame decode() const;

  private:
    friend class SnapshotPool;

    const Scene* scene_ = nullptr;
    Vec3 origin_{0};
    Precision precision_ = Precision::fp32;
    double time_ = 0;
    std::size_t particles_ = 0;
    Fields fields_{};  // where the host finds the copies, in the device's precision; null for those that
                       // frames lack
};

// Reuses the memory of snapshots that nobody holds any more.
class SnapshotPool {
  public:
    SnapshotPool(const Scene& scene, const Vec3& origin) : scene_(scene), origin_(origin) {}

    std::shared_ptr<const Snapshot> take(DeviceState& state, double time, uint particles);

  private:
    struct Buffer;

    const Scene& scene_;
    Vec3 origin_;
    std::vector<std::shared_ptr<Buffer>> buffers_;
};

}  // namespace spume
