#pragma once

#include <vector>

#include "sim/core/ranks.hpp"
#include "sim/geometry/basin.hpp"

namespace spume::geometry {

// The lattice sites that one fluid fills, given the solids and the domain but not the other fluids.
class FluidSites {
  public:
    FluidSites(const PlacedFluid& fluid, const Layout& layout);

    const Body& body() const { return body_; }
    // Whether a point of its body is of the fluid, as only some of a pool's are.
    bool has(const Vec3& point) const { return !basin_ || basin_->holds(layout_->origin + point); }
    // Whether a point is surely further in than this.
    bool is_deep(double distance, const Vec3& point) const {
        return !basin_ && body_.is_within(-distance, point);
    }
    Vec3 cell_size() const { return {lattice_[0].step(), lattice_[1].step(), lattice_[2].step()}; }

    double cell_volume() const {
        return exact_count_ > 0 ? std::pow(layout_->spacing, layout_->dimensions)
                                : cell_size().x * cell_size().y * cell_size().z;
    }

    // How far the top of a site's cell lies above the origin, times the gravity.
    double top_potential(const Vec3& position, const Vec3& gravity) const;

    struct Filling {
        // The ranks take turns with the rows, and leave each other's empty.
        std::vector<std::vector<Vec3>> rows;
        std::vector<Vec3> cut_sites;  // whose cells lie partly in a solid
    };
    Filling fill(const Ranks& ranks) const;

    // About how many positions there are outside the bodies of `later` fluids, from a fixed number of trials.
    double estimate(const std::vector<Body>& later) const;

    // Whether the domain takes away sites that the containers would have left.
    bool is_cut_by_domain() const;

  private:
    // Where fluid may be: in one container's interior, or anywhere if there is none.
    struct Zone {
        const Body* interior = nullptr;
        Box window;  // around the fluid's sites in the zone as they are drawn, whatever the domain
    };

    // The share of a site's cell that solids leave open, and the nearest place that is clear of them.
    struct Opening {
        double share = 1;
        Vec3 place{0};
        bool is_cut = false;
    };

    void choose_zones();
    Vec3 nearest_site(const Vec3& drawn) const;
    Opening opening_at(const Vec3& site, const Zone& zone, const std::vector<const Body*>& barriers) const;
    double least_share_at(const Vec3& site) const;
    bool admits(const Vec3& site, const Zone& zone, const std::vector<const Body*>& barriers) const;
    std::vector<const Body*> barriers_near(const Box& box) const;
    double count_sites(const Box& window) const;
    // Stops once it has found `enough` sites.
    double estimate_in(const Zone& zone, const std::vector<Body>& later, int enough) const;
    std::vector<Vec3> sites_in_row(double layer, double row, const Box& window) const;
    void collect(const Zone& zone, const Ranks& ranks, Filling& filling) const;

    const Layout* layout_;
    Displacement start_;
    std::shared_ptr<const Basin> basin_;
    Body body_;  // as it starts
    Box drawn_;
    Box domain_;  // as the drawn fluid sees it
    Lattice lattice_;
    double exact_count_ = 0;             // of sites, if the lattice would miss it
    std::vector<const Body*> barriers_;  // that come near the fluid
    std::vector<Zone> zones_;
};

}  // namespace spume::geometry
