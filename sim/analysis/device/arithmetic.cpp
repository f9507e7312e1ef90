#include "sim/analysis/device/arithmetic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <string_view>

#include "sim/analysis/device/trial.hpp"
#include "sim/analysis/passes.hpp"
#include "sim/core/error.hpp"

namespace spume {
namespace {

constexpr double tolerated_ulp = 4;

struct Operation {
    uint function;
    std::string_view name;
    long double (*exact)(long double x, long double y);
};

constexpr std::array basic_operations{
    Operation{function_divide, "division", [](long double x, long double y) { return x / y; }},
    Operation{function_sqrt, "square root", [](long double x, long double) { return std::sqrt(x); }},
    Operation{function_inversesqrt, "inverse square root",
              [](long double x, long double) { return 1 / std::sqrt(x); }},
};

// Numbers that use all their digits, from 1e-60 to 1e60: further than a float reaches.
std::vector<double> trial_operands(double irrational) {
    std::vector<double> operands(512);
    for (std::size_t i = 0; i < operands.size(); ++i) {
        operands[i] = std::pow(10.0, 120 * std::fmod(static_cast<double>(i + 1) * irrational, 1.0) - 60);
    }
    return operands;
}

}  // namespace

std::vector<double> evaluate(Backend& backend, uint function, std::span<const double> x,
                             std::span<const double> y) {
    if (!y.empty() && y.size() != x.size()) {
        throw Error(ExitCode::failure, fmt::format("Cannot pair {} operands with {}", x.size(), y.size()));
    }
    std::vector<double> operands(2 * x.size());
    for (std::size_t i = 0; i < x.size(); ++i) operands[2 * i] = x[i];
    for (std::size_t i = 0; i < y.size(); ++i) operands[2 * i + 1] = y[i];

    DeviceTrial trial(backend, operands.size(), 0, function);
    trial.memory.upload(trial.job.operands, operands);
    backend.run_once(std::array{trial.launch(pass::evaluate, x.size())});
    operands = trial.memory.download(trial.job.results, operands.size());

    std::vector<double> results(x.size());
    for (std::size_t i = 0; i < results.size(); ++i) results[i] = operands[2 * i];
    return results;
}

double ulp_error(double result, long double exact) {
    using Limits = std::numeric_limits<double>;
    const auto rounded = static_cast<double>(exact);
    if (std::isnan(result) && std::isnan(rounded)) return 0;
    if (std::signbit(result) != std::signbit(rounded)) return Limits::infinity();
    if (!std::isfinite(result) || !std::isfinite(rounded)) return result == rounded ? 0 : Limits::infinity();
    const int exponent = std::max(std::ilogb(exact), Limits::min_exponent - 1);
    return static_cast<double>(std::ldexp(std::abs(result - exact), Limits::digits - 1 - exponent));
}

void check_fp64_arithmetic(Backend& backend) {
    const std::vector<double> x = trial_operands(std::numbers::phi);
    const std::vector<double> y = trial_operands(std::numbers::sqrt2);
    for (const Operation& operation : basic_operations) {
        const std::vector<double> results = evaluate(backend, operation.function, x, y);
        double worst = 0;
        for (std::size_t i = 0; i < results.size(); ++i) {
            worst = std::max(worst, ulp_error(results[i], operation.exact(x[i], y[i])));
        }
        if (worst <= tolerated_ulp) continue;
        throw Error(
            ExitCode::unavailable,
            fmt::format("The {} of {} is not of fp64 accuracy: it is off by {:.3g} units in the last "
                        "place, where {} are allowed. Update the driver, use --precision fp32, or use "
                        "--backend cpu for fp64.",
                        operation.name, backend.info().name, worst, tolerated_ulp));
    }
}

}  // namespace spume
