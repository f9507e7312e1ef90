// Reads elevations, and the height gauges that stand beside a solid. The pass `measure` only sums, and takes
// its kernel to be open all round.
#pragma once

#include <map>

#include "sim/analysis/probes/column_job.h"
#include "sim/analysis/probes/depth_profile.hpp"
#include "sim/analysis/probes/gauges.hpp"
#include "sim/core/device_memory.hpp"
#include "sim/core/ranks.hpp"
#include "sim/geometry/sight.hpp"

namespace spume {

class Columns {
  public:
    Columns(const Scene& scene, std::shared_ptr<const geometry::Layout> layout, Backend& backend,
            Ranks ranks);

    // Between legs.
    OtherReadings read(std::uint32_t particles, std::span<const Pose> poses);

  private:
    // Solids are placed about the gauge's line, with its foot at their origin.
    struct Column {
        std::size_t probe = 0;
        bool finds_surface = false;
        double material = 0;
        std::optional<std::size_t> carrier;   // the moving solid that it is attached to
        Vec3 foot{0};                         // as drawn
        Displacement frame{};                 // from the line's coordinates to the layout's
        std::vector<geometry::Body> fixed{};  // relative to the line
        std::vector<geometry::Body> passing{};
        std::map<std::int64_t, geometry::Sight> sights{};  // among the fixed solids alone, by level

        bool stands_still_to(const geometry::PlacedSolid& placed) const {
            return carrier ? placed.index == *carrier : !placed.solid.moves();
        }
    };

    struct Found {
        std::uint32_t column;
        ColumnParticle particle;
    };

    void add_if_near(const geometry::PlacedSolid& placed, const Displacement& from_drawing,
                     const Column& column, std::vector<geometry::Body>& near) const;
    std::vector<Found> gather(std::span<Column* const> columns, std::uint32_t particles);
    std::vector<Slice> slices_of(Column& column, std::span<const Found> found) const;
    std::optional<double> elevation_in(const Column& column, std::span<const Slice> slices) const;

    const Scene& scene_;
    std::shared_ptr<const geometry::Layout> layout_;
    double radius_;
    std::vector<Column> columns_;
    Backend& backend_;
    Ranks ranks_;
    DeviceMemory memory_;
    ColumnJob job_{};
    Array<ColumnJob> job_place_{};
};

}  // namespace spume
