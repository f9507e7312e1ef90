// The pressure and the shear stress all over the solids, and the highest pressure so far.
#pragma once

#include <memory>

#include "sim/analysis/walls/sensor_job.h"
#include "sim/analysis/walls/wall_sites.hpp"
#include "sim/files/archive.hpp"

namespace spume {

// What it takes of a device's memory.
double wall_map_bytes(const Scene& scene, const Capacity& capacity, Precision precision);

// It sets itself up when it is first asked, which a run with no frames may never do.
class WallMap {
  public:
    WallMap(const Scene& scene, std::shared_ptr<const geometry::Layout> layout, DeviceState& state)
        : scene_(scene), layout_(std::move(layout)), state_(state) {}

    bool is_set_up() const { return job_place_.at.first != nullptr; }
    // Reads a sensor at every site, which raises the peaks.
    void read(double time);
    // Of each solid, at the last reading.
    std::vector<double> highest_pressures() const;
    // From now on, bodies show their mean load since the last call, as their force probes do.
    void begin_row(double time);

    // The solids as they are drawn. If there are `loads`, each body's map sums to its own.
    SolidsFrame frame(double time, std::span<const Pose> poses, std::span<const Load> loads);

    // For a change to the walls. The peaks stay.
    void renew(const std::function<void()>& change);

    void save(Archive& archive) const;
    void restore(const Archive& archive);

  private:
    void set_up();
    const std::vector<WallSite>& sites() const { return walls_.sites; }
    uint body_walls() const { return state_.sizes().walls - state_.sizes().first_body_wall; }
    std::vector<real4> summed_stresses() const;
    std::vector<double> highest_peaks() const;
    void take_means(std::vector<WallStress>& stresses, double seconds) const;

    const Scene& scene_;
    std::shared_ptr<const geometry::Layout> layout_;
    DeviceState& state_;
    WallSites walls_;
    SensorJob job_{};
    Array<SensorJob> job_place_{};
    std::optional<double> read_at_;
    std::optional<double> row_start_;
};

}  // namespace spume
