#pragma once

#include "sim/analysis/cloud.hpp"
#include "sim/analysis/cloud_job.h"
#include "sim/particles/device_state.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

// Has the device write clouds into the host's memory, which it allocates when the first is asked for.
class CloudPacker {
  public:
    CloudPacker(const Scene& scene, const Vec3& origin) : scene_(scene), origin_(origin) {}

    Cloud take(DeviceState& state, const CloudRequest& request, double time, uint particles);

  private:
    std::optional<ParticleReading> read_watched(const DeviceState& state) const;

    const Scene& scene_;
    Vec3 origin_;
    uint places_ = 0;
    CloudJob job_{};
    Array<CloudJob> job_place_{};
};

}  // namespace spume
