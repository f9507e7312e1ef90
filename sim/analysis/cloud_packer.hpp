#pragma once

#include "sim/analysis/cloud.hpp"
#include "sim/schemes/submitter.hpp"

namespace spume {

// Has the device write clouds into the host's memory, which it allocates when the first is asked for.
class CloudPacker {
  public:
    CloudPacker(const Scene& scene, const Vec3& origin) : scene_(scene), origin_(origin) {}

    Cloud take(DeviceState& state, Submitter& submitter, const CloudRequest& request, double time);

  private:
    void prepare(DeviceState& state, const CloudRequest& request);
    std::optional<ParticleReading> read_watched(const DeviceState& state) const;

    const Scene& scene_;
    Vec3 origin_;
    std::optional<CloudRequest> prepared_;
    uint capacity_ = 0;
};

}  // namespace spume
