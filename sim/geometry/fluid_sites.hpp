#pragma once

#include <vector>

#include "sim/geometry/layout.hpp"

namespace spume::geometry {

// The lattice sites that one fluid fills, given the solids and the domain but not the other fluids.
class FluidSites {
  public:
    FluidSites(const Shape& shape, const Layout& layout);

    const Body& body() const { return body_; }
    Vec3 cell_size() const { return {lattice_[0].step(), lattice_[1].step(), lattice_[2].step()}; }

    Vec3 nearest_site(const Vec3& point) const;

    struct Filling {
        std::vector<Vec3> positions;
        std::vector<Vec3> cut_sites;  // whose cells lie partly in a solid
    };
    Filling fill() const;

    // About how many positions there are outside the bodies of `later` fluids, from a fixed number of trials.
    double estimate(const std::vector<Body>& later) const;

    // Whether the domain takes away sites that the containers would have left.
    bool is_cut_by_domain() const;

  private:
    // Where fluid may be: in one container's interior, or anywhere if there is none.
    struct Zone {
        const Body* interior = nullptr;
        Box window;  // around the fluid's sites in the zone, whatever the domain
    };

    // The share of a site's cell that solids leave open, and the nearest place that is clear of them.
    struct Opening {
        double share = 1;
        Vec3 place{0};
    };

    std::vector<Zone> choose_zones() const;
    Opening opening_at(const Vec3& site, const Zone& zone, const std::vector<const Body*>& barriers) const;
    double least_share_at(const Vec3& site) const;
    bool admits(const Vec3& site, const Zone& zone, const std::vector<const Body*>& barriers) const;
    std::vector<const Body*> barriers_near(const Box& box) const;
    double count_sites(const Box& window) const;
    double estimate_in(const Zone& zone, const std::vector<Body>& later) const;
    void collect(const Zone& zone, Filling& filling) const;

    const Layout* layout_;
    Body body_;
    Lattice lattice_;
    std::vector<Zone> zones_;
};

}  // namespace spume::geometry
