#include "sim/ranks/courier.hpp"

#include <algorithm>

#include "sim/ranks/passes.hpp"

namespace spume {

namespace {

// The strips stand end to end in a buffer, each from a whole vector.
std::size_t words_of(const Strip& strip, const Route& route) {
    return (strip.words * route.particles.size() + 3) / 4 * 4;
}

std::size_t words_of(std::span<const Strip> strips, const Route& route) {
    std::size_t words = 0;
    for (const Strip& strip : strips) words += words_of(strip, route);
    return words;
}

bool is_same_job(const CopyJob& one, const CopyJob& other) {
    const auto members = [](const CopyJob& job) {
        return std::tuple(job.array.at.first, job.indices.at.first, job.staging.at.first, job.first_word,
                          job.words, job.is_packing);
    };
    return members(one) == members(other);
}

}  // namespace

void Courier::set_routes(Route out, Route in) {
    jobs_.clear();
    set_route(out_, std::move(out));
    set_route(in_, std::move(in));
}

void Courier::set_route(Side& side, Route route) {
    DeviceMemory& memory = state_.memory();
    const std::size_t count = route.particles.size();
    // The first migration moves nearly all particles, and no later one needs that room.
    const bool is_oversized = memory.length_of(side.indices) > 4 * count + (1U << 20U);
    if (is_oversized) {
        memory.release(side.buffer);
        memory.release(side.on_device);
        side.words = {};
    }
    if (is_oversized || memory.length_of(side.indices) <= count)
        memory.allocate(side.indices, count + count / 4 + 1);
    memory.upload(side.indices, route.particles);
    side.route = std::move(route);
    side.route.starts.resize(state_.ranks().count() + 1);
}

void Courier::reserve(Side& side, std::span<const Strip> strips) {
    std::size_t words = words_of(strips, side.route);
    if (words <= side.words.size()) return;
    words += words / 8;
    state_.memory().allocate(side.buffer, words, Placement::host);
    side.words = {reinterpret_cast<uint*>(state_.memory().backend().mapped(side.buffer.at.first)), words};
    // The first migration is too large to be held once more.
    const bool is_small = words < state_.sizes().places + (1U << 22U);
    if (&side != &local_ && is_small && state_.memory().backend().info().copies_beside)
        state_.memory().allocate(side.on_device, words);
    else
        state_.memory().release(side.on_device);
}

std::vector<Launch> Courier::launches_for(const Side& side, std::span<const Strip> strips, bool is_packing) {
    const auto count = static_cast<uint>(side.route.particles.size());
    std::vector<Launch> launches;
    if (count == 0) return launches;
    for (uint first_word = 0; const Strip& strip : strips) {
        const CopyJob job{{{static_cast<uint*>(strip.array)}},
                          side.indices,
                          side.on_device.at.first != nullptr ? side.on_device : side.buffer,
                          first_word,
                          strip.words,
                          uint{is_packing},
                          0};
        first_word += static_cast<uint>(words_of(strip, side.route));
        const auto index = static_cast<std::size_t>(
            std::ranges::find_if(jobs_, [&](const CopyJob& known) { return is_same_job(known, job); }) -
            jobs_.begin());
        if (index == job_places_.size()) state_.memory().allocate(job_places_.emplace_back(), 1);
        if (index == jobs_.size()) state_.memory().upload(job_places_[index], {jobs_.emplace_back(job)});
        launches.push_back(state_.launch_of(pass::copy_entries(count, job_places_[index])));
    }
    return launches;
}

std::vector<Launch> Courier::packing(std::span<const Strip> strips) {
    reserve(out_, strips);
    reserve(in_, strips);
    return launches_for(out_, strips, true);
}

void Courier::carry(std::span<const Strip> strips) {
    Backend& backend = state_.memory().backend();
    const auto bytes_of = [&](const Side& side) {
        return std::as_writable_bytes(side.words.first(words_of(strips, side.route)));
    };
    if (out_.on_device.at.first != nullptr) backend.download(out_.on_device.at.first, bytes_of(out_));
    const auto for_each_message = [&](const Side& side, auto take) {
        const std::vector<std::size_t>& starts = side.route.starts;
        for (std::size_t first = 0; const Strip& strip : strips) {
            for (std::size_t rank = 0; rank + 1 < starts.size(); ++rank) {
                take(rank, std::as_writable_bytes(
                               side.words.subspan(first + strip.words * starts[rank],
                                                  strip.words * (starts[rank + 1] - starts[rank]))));
            }
            first += words_of(strip, side.route);
        }
    };
    const Ranks& ranks = state_.ranks();
    for_each_message(
        in_, [&](std::size_t rank, std::span<std::byte> bytes) { ranks.start_receiving(rank, bytes); });
    for_each_message(out_,
                     [&](std::size_t rank, std::span<std::byte> bytes) { ranks.start_sending(rank, bytes); });
    ranks.wait();
    if (in_.on_device.at.first != nullptr) backend.upload(in_.on_device.at.first, bytes_of(in_));
}

std::vector<Launch> Courier::unpacking(std::span<const Strip> strips) {
    return launches_for(in_, strips, false);
}

std::vector<uint> Courier::traded(const Route& route, const std::vector<uint>& words) const {
    std::vector<std::vector<uint>> for_each(state_.ranks().count());
    for (std::size_t rank = 0; rank < for_each.size(); ++rank)
        for_each[rank].assign(words.data() + route.starts[rank], words.data() + route.starts[rank + 1]);
    return state_.ranks().exchanged(for_each);
}

std::vector<uint> Courier::read(const Strip& strip, const std::vector<uint>& entries) {
    set_route(local_, {entries, {}});
    reserve(local_, {&strip, 1});
    state_.memory().backend().run_once(launches_for(local_, {&strip, 1}, true));
    const std::span words = local_.words.first(strip.words * entries.size());
    return {words.begin(), words.end()};
}

void Courier::write(const Strip& strip, const std::vector<uint>& entries, const std::vector<uint>& words) {
    set_route(local_, {entries, {}});
    reserve(local_, {&strip, 1});
    std::ranges::copy(words, local_.words.begin());
    state_.memory().backend().run_once(launches_for(local_, {&strip, 1}, false));
}

}  // namespace spume
