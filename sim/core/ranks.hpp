#pragma once

#include <functional>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "sim/core/error.hpp"
#include "sim/core/transport.hpp"

namespace spume {

// The processes that share a run, or by default this one alone. All must make the same calls in the same
// order. Where one has failed, a call on the first throws its Error. Values travel as their bytes.
class Ranks {
  public:
    Ranks() = default;
    explicit Ranks(std::unique_ptr<Transport> transport);

    std::uint32_t own() const { return own_; }
    std::uint32_t count() const { return count_; }
    bool are_many() const { return count_ > 1; }
    // That one writes the run's tables, and talks to the user.
    bool is_first() const { return own_ == 0; }

    // In place. They repeat bit for bit on the same ranks, and are exact for whole numbers below 2^53.
    void sum(std::span<double> numbers) const { reduce(numbers, false); }
    void max(std::span<double> numbers) const { reduce(numbers, true); }

    template <class Number>
    Number sum_of(Number number) const {
        auto value = static_cast<double>(number);
        sum({&value, 1});
        return static_cast<Number>(value);
    }

    template <class Number>
    Number max_of(Number number) const {
        auto value = static_cast<double>(number);
        max({&value, 1});
        return static_cast<Number>(value);
    }

    bool any(bool holds) const { return max_of(holds); }
    void wait_for_all() const { any(false); }

    // Those of all ranks, in their order.
    template <class Values>
    Values gathered(Values values) const {
        if (!are_many()) return values;
        Values all;
        gather(std::as_bytes(std::span(values)), [&](std::size_t bytes) {
            all.resize(bytes / sizeof(typename Values::value_type));
            return std::as_writable_bytes(std::span(all)).data();
        });
        return all;
    }

    std::vector<std::string> gathered_texts(const std::string& text) const;

    // From how many things this rank has for each, how many each has for it.
    std::vector<std::uint64_t> swapped(const std::vector<std::uint64_t>& counts) const;

    // Sends each rank its values, and gives what all have sent this one, in their order.
    template <class Values>
    Values exchanged(const std::vector<Values>& for_each) const {
        if (!are_many()) return for_each.front();
        std::vector<std::uint64_t> counts(count_);
        for (std::uint32_t rank = 0; rank < count_; ++rank) counts[rank] = for_each[rank].size();
        counts = swapped(counts);
        Values all;
        all.resize(std::reduce(counts.begin(), counts.end()));
        for (std::size_t rank = 0, first = 0; rank < count_; first += counts[rank++]) {
            start_receiving(rank, std::as_writable_bytes(std::span(all).subspan(first, counts[rank])));
            start_sending(rank, std::as_bytes(std::span(for_each[rank])));
        }
        wait();
        return all;
    }

    // These two do nothing with no bytes. Their memory must stay until wait() returns.
    void start_sending(std::size_t to, std::span<const std::byte> bytes) const;
    void start_receiving(std::size_t from, std::span<std::byte> bytes) const;
    void wait() const;

    // On this rank, since it started.
    struct Traffic {
        double bytes_sent = 0;
        double seconds_waited = 0;
    };
    Traffic traffic() const;

    // It is called now and then while a wait lasts long.
    void on_long_wait(std::function<void()> call) const;

    // How the program ends: well on all ranks, or on any with an error. The others hand theirs to the first,
    // which may then still write its files, and must abort.
    void finish() const;
    [[noreturn]] void hand_over(const Error& error) const;
    [[noreturn]] void abort(ExitCode code) const;

  private:
    struct Shared;

    void reduce(std::span<double> numbers, bool is_maximum) const;
    void gather(std::span<const std::byte> own, const std::function<std::byte*(std::size_t)>& room_for) const;
    Transport& transport() const;

    std::shared_ptr<Shared> shared_;
    std::uint32_t own_ = 0;
    std::uint32_t count_ = 1;
};

}  // namespace spume
