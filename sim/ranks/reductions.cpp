#include "sim/ranks/reductions.hpp"

#include "sim/bodies/passes.hpp"
#include "sim/linalg/multigrid/levels.h"
#include "sim/linalg/passes.hpp"
#include "sim/ranks/sums.hpp"
#include "sim/sph/passes.hpp"
#include "sim/sph/sealed/part_words.h"

namespace spume {

Reductions::Reductions(const Scene& scene, DeviceState& state, Subdomain& subdomain)
    : scene_(scene), state_(state), subdomain_(subdomain) {
    before_[pass::kick_bodies().name] = [this] { sum_loads(); };
    before_[pass::end_iteration().name] = [this] { sum_products(); };
    after_[pass::restrict_corners(0).name] = [this] { sum_nodes(); };
    before_[pass::average_parts({}).name] = [this] { sum_parts(); };
    before_[pass::close_shadows().name] = [this] { share_wet_walls(); };
    after_[pass::emit().name] = [this] { share_emitters(); };
    after_[pass::surround_nodes({}).name] = [this] { share_line_nodes(); };

    const auto only_if = [this](bool (Reductions::*is_due)() const, void (SharedTrees::*work)()) {
        return [=, this] {
            if ((this->*is_due)()) (trees_.*work)();
        };
    };
    before_[pass::join_parts().name] = only_if(&Reductions::is_finding_parts, &SharedTrees::plant_halo);
    before_[pass::number_parts().name] = only_if(&Reductions::is_finding_parts, &SharedTrees::number_parts);
    before_[pass::join_drops({}).name] = only_if(&Reductions::is_finding_drops, &SharedTrees::plant_halo);
    for (const Stage& sums : {pass::sum_drops(), pass::sum_blobs()}) {
        before_[sums.name] = only_if(&Reductions::is_finding_drops, &SharedTrees::clear_drop_sums);
        after_[sums.name] = only_if(&Reductions::is_finding_drops, &SharedTrees::sum_drops);
    }
}

bool Reductions::is_finding_parts() const {
    return state_.tally().relisting == 0;
}

bool Reductions::is_finding_drops() const {
    const Tally tally = state_.tally();
    return (tally.stepping != 0 || tally.stage == solve_assembling) && tally.is_slow_step != 0;
}

void Reductions::agree_on_tally() {
    constexpr std::array members{&Tally::speed_bits, &Tally::next_viscosity_bits,
                                 &Tally::next_compression_bits, &Tally::row_capacity, &Tally::unstable};
    Tally tally = state_.tally();
    const uint own_unstable = tally.unstable;
    std::array<double, members.size()> numbers{};
    std::ranges::transform(members, numbers.begin(), [&](uint Tally::* member) { return tally.*member; });
    ranks_.max(numbers);
    for (std::size_t index = 0; uint Tally::* member : members)
        tally.*member = static_cast<uint>(numbers.at(index++));
    if (tally.unstable != 0) tally.unstable = own_unstable != 0 ? own_unstable : unstable_elsewhere;
    state_.set_tally(tally);
}

void Reductions::sum_loads() {
    if (state_.tally().stepping == 0) return;
    sum_on_device(ranks_, memory_, arguments_.bodies.load_folds, std::size_t{load_sums} * sizes_.load_folds);
    sum_on_device(ranks_, memory_, arguments_.bodies.impulses, std::size_t{impulse_words} * sizes_.bodies);
}

void Reductions::sum_products() {
    // One rank's matrix may have been too small.
    if (state_.tally().stage == solve_assembling) agree_on_tally();
    std::vector<real4> folds = memory_.download(arguments_.solver.product_folds, sizes_.sum_folds);
    const real4 own = std::accumulate(folds.begin(), folds.end(), real4(0));
    std::ranges::fill(folds, real4(0));
    folds.front() = summed(ranks_, std::vector{own}).front();
    memory_.upload(arguments_.solver.product_folds, folds);
}

// Each rank then works out all coarser levels, so that the iterations are those of one rank.
void Reductions::sum_nodes() {
    if (!is_preconditioning(state_.tally().stage)) return;
    sum_on_device(ranks_, memory_, arguments_.solver.node_sums,
                  count_of(finest_level(state_.constants().grid, state_.constants().period).nodes));
}

void Reductions::sum_parts() {
    const std::vector<uint> own =
        memory_.download(arguments_.solver.part_sums, std::size_t{part_words} * sizes_.parts);
    std::vector<std::uint64_t> sums = summed(ranks_, std::vector<std::uint64_t>(own.begin(), own.end()));
    for (std::size_t first = 0; first < sums.size(); first += part_words) {
        for (const uint word : {positive_word, negative_word, weight_word}) {
            for (const uint digit : {2U, 1U})
                sums[first + word + digit - 1] += sums[first + word + digit] >> 32U;
        }
    }
    memory_.upload(arguments_.solver.part_sums, std::vector<uint>(sums.begin(), sums.end()));
}

void Reductions::share_wet_walls() {
    const RealArray is_wet = arguments_.fields.wall_is_wet;
    memory_.upload(is_wet, largest(ranks_, memory_.download(is_wet, sizes_.walls)));
}

void Reductions::share_emitters() {
    std::vector<Emitter> emitters = memory_.download(arguments_.openings.emitters, sizes_.emitters);
    std::vector<real2> changed(emitters.size());
    std::ranges::transform(emitters, changed.begin(),
                           [](const Emitter& each) { return real2(each.lead, each.emitted); });
    for (auto emitter = emitters.begin(); const real2& owners : summed(ranks_, changed)) {
        emitter->lead = owners.x;
        emitter++->emitted = owners.y;
    }
    memory_.upload(arguments_.openings.emitters, emitters);
    if (std::ranges::none_of(scene_.inlets, &Inlet::draws)) return;

    // A pump may have taken a particle from the halo.
    Courier& halo = subdomain_.courier();
    const Strip ids{arguments_.fields.id.at.first};
    std::vector<uint> taken;
    for (auto particle = halo.out().particles.begin();
         const uint id : halo.traded(halo.in(), halo.read(ids, halo.in().particles))) {
        if (id == drawn_off) taken.push_back(*particle);
        ++particle;
    }
    halo.write(ids, taken, std::vector(taken.size(), drawn_off));
}

void Reductions::share_line_nodes() {
    std::vector<LineNode> nodes = memory_.download(arguments_.links.nodes, sizes_.line_nodes);
    for (LineNode& node : nodes) {
        if (subdomain_.partition().owner_of(nearest_image(Vec3(node.place), state_.constants().period)) !=
            ranks_.own())
            node = {};
    }
    memory_.upload(arguments_.links.nodes, summed(ranks_, std::move(nodes)));
}

}  // namespace spume
