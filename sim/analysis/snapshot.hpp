#pragma once

#include <memory>
#include <vector>

#include "sim/geometry/frame.hpp"
#include "sim/particles/device_state.hpp"

namespace spume {

// The fluid at one time, as the device left it in the host's memory. Any thread may decode it, while the
// simulation that took it lives.
class Snapshot {
  public:
    Frame decode() const;

  private:
    friend class SnapshotPool;

    void add_properties(const real4& properties, double densest, bool is_thermal, Frame& frame) const;

    const Scene* scene_ = nullptr;
    Vec3 origin_{0};
    Precision precision_ = Precision::fp32;
    double time_ = 0;
    std::size_t particles_ = 0;
    const std::byte* position_ = nullptr;
    const std::byte* velocity_ = nullptr;
    const std::byte* properties_ = nullptr;  // a plain scene may have none
    const std::byte* id_ = nullptr;
};

// Reuses the memory of snapshots that nobody holds any more.
class SnapshotPool {
  public:
    SnapshotPool(const Scene& scene, const Vec3& origin) : scene_(scene), origin_(origin) {}

    std::shared_ptr<const Snapshot> take(Backend& backend, DeviceState& state, double time, uint particles);

  private:
    struct Buffer;

    const Scene& scene_;
    Vec3 origin_;
    std::vector<std::shared_ptr<Buffer>> buffers_;
};

}  // namespace spume
