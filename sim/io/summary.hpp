#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
#include "sim/analysis/sample.hpp"
#include "sim/analysis/statistics.hpp"

namespace spume {

enum class RunStatus { running, finished, interrupted, diverged, failed };

constexpr std::string_view name_of(RunStatus status) {
    constexpr std::array names{"running", "finished", "interrupted", "diverged", "failed"};
    return names.at(static_cast<std::size_t>(status));
}

struct FieldSpectrumSummary {
    std::vector<int> grid;
    double resolved_wavenumber = 0;
    std::uint64_t count = 0;
    double median_seconds = 0;
};

struct ProbeSpectrumSummary {
    std::vector<double> dominant_frequencies;
    std::uint64_t window = 0;
    std::uint64_t hop = 0;
    std::uint64_t frames = 0;
};

struct SpectrumSummary {
    std::string name;
    std::variant<std::monostate, FieldSpectrumSummary, ProbeSpectrumSummary>
        facts{};  // none until there is a result
};

struct Summary {
    RunStatus status = RunStatus::running;
    std::string version;
    std::string backend;
    std::string device;
    std::string precision;
    struct {
        std::uint64_t fluid = 0;
        std::uint64_t wall = 0;
        std::uint64_t lost = 0;
    } particles;

    std::uint64_t steps = 0;
    double simulated_seconds = 0;
    double wall_seconds = 0;  // stepping and output
    double setup_seconds = 0;
    std::uint64_t device_bytes = 0;
    std::string message;  // why the run stopped early; left out when empty
    std::vector<SpectrumSummary> spectra;
    std::optional<Throughput> throughput{};
    Interval window{};
    std::vector<Statistics> statistics{};
    double stepping_seconds = 0;  // without output, since this launch took the run up
    std::uint32_t ranks = 1;
    // Of several ranks, since this launch took the run up. The last two are the first rank's.
    struct {
        double imbalance = 1;
        double bytes_sent = 0;
        double seconds_waited = 0;
    } sharing{};
};

// The text of summary.json.
std::string summary_json(const Summary& summary);

// These read that text. What is missing or damaged gives an empty value or 0.
std::string stop_message_in(const std::string& json);
std::string text_in(const std::string& json, const char* key);
double wall_seconds_in(const std::string& json);
std::vector<std::string> spectrum_names_in(const std::string& json);

}  // namespace spume
