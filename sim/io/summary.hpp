#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace spume {

enum class RunStatus { running, finished, interrupted, diverged, failed };

constexpr std::string_view name_of(RunStatus status) {
    constexpr std::array names{"running", "finished", "interrupted", "diverged", "failed"};
    return names.at(static_cast<std::size_t>(status));
}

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
};

// The text of summary.json.
std::string summary_json(const Summary& summary);

// Summary::message, from that text.
std::string stop_message_in(const std::string& json);

}  // namespace spume
