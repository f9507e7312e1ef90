#include "sim/ranks/subdomain.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "sim/particles/neighbours/search.hpp"
#include "sim/ranks/passes.hpp"

namespace spume {

namespace {

// Cuts go by a sample of the particles, which gives each rank its share within about 1%.
constexpr double samples_for_rank = 24000;
constexpr double most_samples = 1e6;
constexpr double tolerated_imbalance = 1.025;

bool is_carried(const FieldInfo& field) {
    return field.role == FieldInfo::carried;
}

Route route_of(std::span<const std::vector<uint>> lists) {
    Route route{.starts = {0}};
    for (const std::vector<uint>& list : lists) {
        route.particles.insert(route.particles.end(), list.begin(), list.end());
        route.starts.push_back(route.particles.size());
    }
    return route;
}

// By way of a bit for each place, since comparisons would take as long as several steps of a GPU.
void sort_places(std::vector<uint>& places) {
    if (places.empty()) return;
    std::vector<std::uint64_t> bits(std::ranges::max(places) / 64 + 1);
    for (const uint place : places) bits[place / 64] |= std::uint64_t{1} << place % 64;
    places.clear();
    for (uint word = 0; word < bits.size(); ++word) {
        for (std::uint64_t left = bits[word]; left != 0; left &= left - 1)
            places.push_back(64 * word + std::countr_zero(left));
    }
}

}  // namespace

Subdomain::Subdomain(DeviceState& state, int dimensions)
    : state_(state),
      partition_(state.ranks().count(), {state.constants().domain_low, state.constants().domain_high},
                 dimensions) {
    state.memory().allocate(job_.count, 1);
    state.memory().allocate(job_place_, 1);
    recut(positions_of(sample_of(state.tally().particles)));
}

void Subdomain::rebuild() {
    Tally tally = state_.tally();
    tally.halo = 0;
    state_.set_tally(tally);
    if (tally.relisting == 0) rebalance(tally);
    migrate(tally);
    sort_and_list(tally);
    fresh_.clear();
    strips_of([&](const FieldInfo& field) { return is_carried(field) && fresh_.insert(field.name).second; });
}

void Subdomain::rebalance(const Tally& tally) {
    // Until the first sort, the particles are on the ranks that made them.
    if (tally.is_sorted == 0) return;
    // A particle within reach of a wall takes about three times the work, and so counts three times.
    const std::vector<uint> sample = sample_of(tally.particles);
    std::vector<uint> weighted = sample;
    for (auto particle = sample.begin(); const Support& support : read<Support>("support", sample)) {
        if (support.open_share < 1 - 1e-6) weighted.insert(weighted.end(), 2, *particle);
        ++particle;
    }
    const Ranks& ranks = state_.ranks();
    const auto work = static_cast<double>(weighted.size());
    const double mean = ranks.sum_of(work) / ranks.count();
    if (mean == 0) return;
    const double imbalance = ranks.max_of(work) / mean;
    // The first cut knew nothing of the walls.
    if (std::exchange(has_weighed_, true)) worst_imbalance_ = std::max(worst_imbalance_, imbalance);
    if (imbalance > tolerated_imbalance) recut(positions_of(weighted));
}

std::vector<uint> Subdomain::sample_of(uint count) const {
    const Ranks& ranks = state_.ranks();
    const auto stride = static_cast<uint>(ranks.sum_of(1.0 * count) /
                                          std::min(samples_for_rank * ranks.count(), most_samples)) +
                        1;
    std::vector<uint> sample;
    for (uint first = 0; first + stride <= count; first += stride) {
        // One of each stride by the golden ratio, since the first of each might line up in a lattice.
        const std::uint64_t way = sample.size() * 2654435769U % (1ULL << 32U);
        sample.push_back(first + static_cast<uint>(way * stride >> 32U));
    }
    return sample;
}

template <class Value>
std::vector<Value> Subdomain::read(std::string_view name, const std::vector<uint>& particles) {
    const std::vector<uint> words = courier_.read(
        strips_of([&](const FieldInfo& field) { return field.name == name; }).front(), particles);
    return from_device_bytes<Value>(std::as_bytes(std::span(words)).data(), particles.size(),
                                    state_.memory().precision());
}

std::vector<Vec3> Subdomain::positions_of(const std::vector<uint>& particles) {
    std::vector<Vec3> positions;
    for (const State& each : read<State>("state", particles))
        positions.push_back(nearest_image(each.position, state_.constants().period));
    return positions;
}

void Subdomain::recut(std::vector<Vec3> sample) {
    partition_.recut(state_.ranks().gathered(std::move(sample)));
    upload_subdomains();
}

bool Subdomain::restore_cuts(const Archive& archive) {
    if (!partition_.restore(archive)) return false;
    upload_subdomains();
    return true;
}

void Subdomain::upload_subdomains() {
    std::vector<real4> corners;
    for (uint rank = 0; rank < state_.ranks().count(); ++rank) {
        const auto [low, high] = partition_.box_of(rank);
        corners.insert(corners.end(), {real4(low, 0), real4(high, 0)});
    }
    state_.memory().upload(state_.arguments().search.subdomains, corners);
}

// A particle goes to each rank that needs it, as its own or in its halo. The sort then tells which.
void Subdomain::migrate(Tally& tally) {
    const Ranks& ranks = state_.ranks();
    Backend& backend = state_.memory().backend();
    std::vector<std::vector<uint>> lists = address_particles(false);
    lists.resize(ranks.count());
    Route in{std::exchange(lists[ranks.own()], {}), {0}};

    std::vector<std::uint64_t> counts(lists.size());
    std::ranges::transform(lists, counts.begin(), [](const auto& list) { return list.size(); });
    for (const std::uint64_t count : ranks.swapped(counts)) in.starts.push_back(in.starts.back() + count);
    // They take the places of those that have gone, and then new ones.
    std::erase_if(in.particles, [&](uint place) { return place >= tally.particles; });
    while (in.particles.size() < in.starts.back()) in.particles.push_back(tally.particles++);
    in.particles.resize(in.starts.back());
    courier_.set_routes(route_of(lists), std::move(in));

    backend.run_once(courier_.packing(strips_of(is_carried)));
    state_.make_room_for(tally.particles);
    const std::vector<Strip> strips = strips_of(is_carried);
    courier_.carry(strips);
    backend.run_once(courier_.unpacking(strips));
}

void Subdomain::sort_and_list(Tally tally) {
    const uint relisting = tally.relisting;
    state_.set_tally(tally);
    state_.run_alone(neighbour_search());
    tally = state_.tally();

    // From here on, a search only repeats that one.
    tally.relisting = 1;
    state_.set_tally(tally);
    const EmitterArray array = state_.arguments().openings.emitters;
    std::vector<Emitter> emitters = state_.memory().download(array, state_.sizes().emitters);
    for (Emitter& emitter : emitters) emitter.is_fresh = 0;
    state_.memory().upload(array, emitters);
    while (!lists_fit(state_.sizes(), tally)) {
        state_.make_room(tally);
        state_.run_alone(neighbour_search());
        tally = state_.tally();
    }

    // Two ranks sort the particles that they share alike, so these lists match.
    std::vector<std::vector<uint>> lists = address_particles(true);
    std::ranges::for_each(lists, sort_places);
    const std::size_t ranks = state_.ranks().count();
    courier_.set_routes(route_of(std::span(lists).first(ranks)), route_of(std::span(lists).last(ranks)));
    tally.relisting = relisting;
    state_.set_tally(tally);
}

std::vector<std::vector<uint>> Subdomain::address_particles(bool is_sorted) {
    DeviceMemory& memory = state_.memory();
    job_.is_sorted = uint{is_sorted};
    uint count = std::max(job_.capacity, 1024U);
    do {
        if (count > job_.capacity) {
            job_.capacity = count + count / 4;
            memory.allocate(job_.pairs, std::size_t{2} * job_.capacity);
        }
        memory.upload(job_place_, {job_});
        memory.upload(job_.count, {0U});
        state_.run_alone(pass::address_particles(job_place_));
        count = memory.download(job_.count, 1).front();
    } while (count > job_.capacity);

    std::vector<std::vector<uint>> lists(std::size_t{2} * state_.ranks().count());
    const std::vector<uint> pairs = memory.download(job_.pairs, std::size_t{2} * count);
    for (std::size_t pair = 0; pair < count; ++pair) lists[pairs[2 * pair]].push_back(pairs[2 * pair + 1]);
    if (job_.capacity > 4 * count + (1U << 20U)) job_.capacity = 0;
    return lists;
}

std::vector<Strip> Subdomain::strips_of(const std::function<bool(const FieldInfo&)>& is_wanted) const {
    std::vector<Strip> strips;
    for_each_field(
        [&]<class T>(const FieldInfo& field, Array<T> array) {
            if (field.set == FieldInfo::fluid && state_.sizes().has(field.exists) && is_wanted(field))
                strips.push_back(
                    {array.at.first,
                     static_cast<uint>(device_size<T>(state_.memory().precision()) / sizeof(uint))});
        },
        state_.fields());
    return strips;
}

std::vector<Strip> Subdomain::take_stale(std::span<const std::string_view> fields) {
    if (fields.empty()) return {};
    return strips_of([&](const FieldInfo& field) {
        return std::ranges::count(fields, field.name) > 0 && fresh_.insert(field.name).second;
    });
}

void Subdomain::mark_stale(std::span<const std::string_view> fields) {
    for (const std::string_view field : fields) fresh_.erase(field);
}

}  // namespace spume
