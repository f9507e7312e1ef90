// The only code that calls MPI.
#include "sim/core/transport.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace spume {

namespace {

constexpr int data_tag = 0;
constexpr int notice_tag = 1;
constexpr std::size_t most_bytes = 1U << 30U;  // in a message, since MPI counts in an int

class MpiTransport final : public Transport {
  public:
    MpiTransport() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &count_);
    }

    std::uint32_t rank() const override { return rank_; }
    std::uint32_t count() const override { return count_; }

    void start_reduction(std::span<double> numbers, bool is_maximum) override {
        MPI_Iallreduce(MPI_IN_PLACE, numbers.data(), length_of(numbers), MPI_DOUBLE,
                       is_maximum ? MPI_MAX : MPI_SUM, MPI_COMM_WORLD, next_request());
    }

    void start_gathering(std::span<const std::byte> own, std::span<const std::size_t> sizes,
                         std::byte* all) override {
        sizes_.assign(sizes.begin(), sizes.end());
        starts_.resize(sizes.size());
        std::exclusive_scan(sizes_.begin(), sizes_.end(), starts_.begin(), 0);
        MPI_Iallgatherv(own.data(), length_of(own), MPI_BYTE, all, sizes_.data(), starts_.data(), MPI_BYTE,
                        MPI_COMM_WORLD, next_request());
    }

    void start_swapping(const std::uint64_t* given, std::uint64_t* taken) override {
        MPI_Ialltoall(given, 1, MPI_UINT64_T, taken, 1, MPI_UINT64_T, MPI_COMM_WORLD, next_request());
    }

    void start_sending(std::uint32_t to, std::span<const std::byte> bytes) override {
        start_messages(MPI_Isend, to, bytes);
    }

    void start_receiving(std::uint32_t from, std::span<std::byte> bytes) override {
        start_messages(MPI_Irecv, from, bytes);
    }

    bool is_done() override {
        int flag = 0;
        // With no request, only a probe lets MPI get on.
        if (requests_.empty())
            MPI_Iprobe(MPI_ANY_SOURCE, notice_tag, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
        MPI_Testall(length_of(requests_), requests_.data(), &flag, MPI_STATUSES_IGNORE);
        if (flag != 0) requests_.clear();
        return flag != 0;
    }

    void notify_first(const std::string& notice) override {
        MPI_Send(notice.data(), length_of(notice), MPI_CHAR, 0, notice_tag, MPI_COMM_WORLD);
    }

    std::optional<std::string> take_notice() override {
        int has_come = 0;
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, notice_tag, MPI_COMM_WORLD, &has_come, &status);
        if (has_come == 0) return std::nullopt;
        int length = 0;
        MPI_Get_count(&status, MPI_CHAR, &length);
        std::string notice(length, ' ');
        MPI_Recv(notice.data(), length, MPI_CHAR, status.MPI_SOURCE, notice_tag, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
        return notice;
    }

    void finish() override { MPI_Finalize(); }

    void abort(int exit_code) override { MPI_Abort(MPI_COMM_WORLD, exit_code); }

  private:
    static int length_of(const auto& values) { return static_cast<int>(values.size()); }
    MPI_Request* next_request() { return &requests_.emplace_back(); }

    void start_messages(auto start, std::uint32_t other, auto bytes) {
        for (std::size_t first = 0; first < bytes.size(); first += most_bytes) {
            const auto part = bytes.subspan(first, std::min(most_bytes, bytes.size() - first));
            start(part.data(), length_of(part), MPI_BYTE, static_cast<int>(other), data_tag, MPI_COMM_WORLD,
                  next_request());
        }
    }

    int rank_ = 0;
    int count_ = 1;
    std::vector<MPI_Request> requests_;
    std::vector<int> sizes_;
    std::vector<int> starts_;
};

}  // namespace

Transport* spume_start_mpi() {
    return new MpiTransport;
}

const char* spume_mpi_version() {
    static std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> version;
    int length = 0;
    MPI_Get_library_version(version.data(), &length);
    return version.data();
}

}  // namespace spume
