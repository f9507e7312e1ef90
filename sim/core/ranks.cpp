#include "sim/core/ranks.hpp"

#include <fmt/format.h>

#include <climits>
#include <sstream>
#include <thread>

#include "sim/core/stopwatch.hpp"

namespace spume {

struct Ranks::Shared {
    std::unique_ptr<Transport> transport;
    Traffic traffic{};
    std::function<void()> on_long_wait{};
    std::optional<Error> failure{};  // of another rank
};

Ranks::Ranks(std::unique_ptr<Transport> transport)
    : shared_(std::make_shared<Shared>(Shared{std::move(transport)})),
      own_(shared_->transport->rank()),
      count_(shared_->transport->count()) {}

// What was under way at a failure has lost its memory, so MPI must not go on with it.
Transport& Ranks::transport() const {
    if (shared_->failure) throw Error(*shared_->failure);
    return *shared_->transport;
}

void Ranks::reduce(std::span<double> numbers, bool is_maximum) const {
    constexpr std::size_t most = 1U << 24U;
    for (std::size_t first = 0; are_many() && first < numbers.size(); first += most) {
        transport().start_reduction(numbers.subspan(first, std::min(most, numbers.size() - first)),
                                    is_maximum);
        wait();
    }
}

void Ranks::gather(std::span<const std::byte> own,
                   const std::function<std::byte*(std::size_t)>& room_for) const {
    std::vector<double> counted(count_);
    counted[own_] = static_cast<double>(own.size());
    sum(counted);
    const std::vector<std::size_t> sizes(counted.begin(), counted.end());
    const std::size_t all = std::reduce(sizes.begin(), sizes.end());
    if (all > INT_MAX)
        throw Error(
            ExitCode::unavailable,
            "the ranks have over 2 GiB to tell each other of the scene's surfaces; use a larger spacing");
    transport().start_gathering(own, sizes, room_for(all));
    wait();
}

std::vector<std::string> Ranks::gathered_texts(const std::string& text) const {
    std::istringstream all(gathered(text + '\0'));
    std::vector<std::string> texts(count_);
    for (std::string& each : texts) std::getline(all, each, '\0');
    return texts;
}

std::vector<std::uint64_t> Ranks::swapped(const std::vector<std::uint64_t>& counts) const {
    std::vector<std::uint64_t> taken = counts;
    if (!are_many()) return taken;
    transport().start_swapping(counts.data(), taken.data());
    wait();
    return taken;
}

void Ranks::start_sending(std::size_t to, std::span<const std::byte> bytes) const {
    shared_->traffic.bytes_sent += static_cast<double>(bytes.size());
    transport().start_sending(static_cast<std::uint32_t>(to), bytes);
}

void Ranks::start_receiving(std::size_t from, std::span<std::byte> bytes) const {
    transport().start_receiving(static_cast<std::uint32_t>(from), bytes);
}

void Ranks::wait() const {
    // By then, an error that all ranks share has been met by the first one too.
    constexpr double patience = 0.25;
    const Stopwatch stopwatch;
    for (double next_look = patience; !transport().is_done();) {
        const double seconds = stopwatch.seconds();
        // There may be more ranks than cores.
        seconds < 0.05 ? std::this_thread::yield()
                       : std::this_thread::sleep_for(std::chrono::microseconds(100));
        if (seconds < next_look) continue;
        next_look += patience;
        if (const std::optional<std::string> notice = transport().take_notice()) {
            shared_->failure.emplace(static_cast<ExitCode>(static_cast<unsigned char>(notice->front())),
                                     notice->substr(1));
        } else if (shared_->on_long_wait) {
            shared_->on_long_wait();
        }
    }
    shared_->traffic.seconds_waited += stopwatch.seconds();
}

Ranks::Traffic Ranks::traffic() const {
    return shared_ ? shared_->traffic : Traffic{};
}

void Ranks::on_long_wait(std::function<void()> call) const {
    if (shared_) shared_->on_long_wait = std::move(call);
}

void Ranks::finish() const {
    wait_for_all();
    if (shared_) transport().finish();
}

void Ranks::hand_over(const Error& error) const {
    transport().notify_first(
        fmt::format("{}rank {} of {}: {}", static_cast<char>(error.code()), own_, count_, error.what()));
    // The first rank may still need this one's part of what is under way.
    while (true) {
        transport().is_done();
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

void Ranks::abort(ExitCode code) const {
    shared_->transport->abort(static_cast<int>(code));
    std::_Exit(static_cast<int>(code));
}

}  // namespace spume
