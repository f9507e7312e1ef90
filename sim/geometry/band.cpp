#include "sim/geometry/band.hpp"

#include <algorithm>

#include "sim/core/periodic.h"
#include "sim/shapes/boxes.hpp"

namespace spume::geometry {

Band::Band(const std::vector<LatticeParticle>& fluid, const std::function<bool(std::size_t)>& is_chosen,
           const Cuts& cuts, const Ranks& ranks)
    : ranks_(ranks), copied_to_(ranks.count()), came_from_(ranks.count()) {
    using Dealt = std::pair<LatticeParticle, std::uint32_t>;  // with the rank that had it
    std::vector<std::vector<Dealt>> for_each(ranks.count());
    for (std::size_t index = 0; index < fluid.size(); ++index) {
        if (is_chosen(index))
            for_each[cuts.partition.owner_of(fluid[index].position)].emplace_back(fluid[index], ranks.own());
    }
    std::vector<Dealt> dealt = ranks.exchanged(for_each);
    std::ranges::sort(dealt, {}, [](const Dealt& each) { return each.first.id; });
    for (const auto& [particle, rank] : dealt) {
        came_from_[rank].push_back(particles_.size());
        particles_.push_back(particle);
    }

    for (std::uint32_t rank = 0; rank < ranks.count(); ++rank) {
        const Box window = grown(cuts.partition.box_of(rank), cuts.reach);
        for (std::size_t index = 0; index < particles_.size(); ++index) {
            const Vec3& point = particles_[index].position;
            const Images images = images_of({point, point}, cuts.period, cuts.reach);
            bool is_near = false;
            for (int image = 0; image < image_count(images); ++image)
                is_near = is_near || contains(window, point + shift_of(images, image, cuts.period));
            if (is_near) copied_to_[rank].push_back(index);
        }
    }

    const std::vector<LatticeParticle> near = sent(particles_, copied_to_);
    std::vector<std::size_t> order(near.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t arrival) { return near[arrival].id; });
    arrivals_.resize(near.size());
    for (const std::size_t arrival : order) {
        if (cuts.partition.owner_of(near[arrival].position) == ranks.own()) own_.push_back(points_.size());
        arrivals_[arrival] = points_.size();
        points_.push_back(near[arrival].position);
    }
}

std::vector<LatticeParticle> Band::returned(const std::vector<Vec3>& places) const {
    std::vector<LatticeParticle> moved = particles_;
    for (std::size_t own = 0; own < moved.size(); ++own) moved[own].position = places[own];
    return sent(moved, came_from_);
}

}  // namespace spume::geometry
