#pragma once

#include <set>

#include "sim/particles/field_list.hpp"
#include "sim/ranks/courier.hpp"
#include "sim/shapes/partition.hpp"

namespace spume {

// This rank's share of the fluid, and the halo round it. Particles change rank only at a rebuild.
class Subdomain {
  public:
    Subdomain(DeviceState& state, int dimensions);

    // In the place of neighbour_search(). It evens out the ranks' shares, hands on particles, and makes the
    // halo. The lists then fit.
    void rebuild();

    // Those of the fields whose halo is out of date. From now on, they count as brought up to date.
    std::vector<Strip> take_stale(std::span<const std::string_view> fields);
    void mark_stale(std::span<const std::string_view> fields);
    void mark_all_stale() { fresh_.clear(); }
    // Until the next rebuild.
    void drop_halo() { courier_.set_routes({}, {}); }

    // Its routes are those of the halo.
    Courier& courier() { return courier_; }
    const Partition& partition() const { return partition_; }

    // Some of this rank's `count` particles, as dense as the others' samples.
    std::vector<uint> sample_of(uint count) const;
    // Cuts space anew, by the positions of such a sample.
    void recut(std::vector<Vec3> sample);
    // False if the cuts were stored for another number of ranks.
    bool restore_cuts(const Archive& archive);

    // The most work that a rank has had, over the mean at that time.
    double worst_imbalance() const { return worst_imbalance_; }

  private:
    void rebalance(const Tally& tally);
    template <class Value>
    std::vector<Value> read(std::string_view name, const std::vector<uint>& particles);
    std::vector<Vec3> positions_of(const std::vector<uint>& particles);
    void upload_subdomains();
    void migrate(Tally& tally);
    void sort_and_list(Tally tally);
    std::vector<std::vector<uint>> address_particles(bool is_sorted);
    std::vector<Strip> strips_of(const std::function<bool(const FieldInfo&)>& is_wanted) const;

    DeviceState& state_;
    Partition partition_;
    Courier courier_{state_};
    std::set<std::string_view> fresh_;
    AddressJob job_{};
    Array<AddressJob> job_place_{};
    bool has_weighed_ = false;
    double worst_imbalance_ = 1;
};

}  // namespace spume
