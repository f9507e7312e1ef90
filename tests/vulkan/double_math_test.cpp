#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <random>

#include "sim/analysis/device/arithmetic.hpp"
#include "tests/support/backends.hpp"
#include "tests/vulkan/errors.hpp"

namespace spume {
namespace {

using Limits = std::numeric_limits<double>;
constexpr std::size_t draws_per_range = 50'000;

struct Operands {
    double x = 0;
    double y = 0;
};

class Random {
  public:
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }
    double sign() { return engine_() % 2 == 0 ? 1 : -1; }
    // Every exponent from 2^low to 2^high is as likely as the next.
    double magnitude(int low, int high) {
        return std::ldexp(between(1, 2), std::uniform_int_distribution(low, high - 1)(engine_));
    }
    double any() { return sign() * magnitude(-1074, 1024); }

  private:
    std::mt19937_64 engine_{1};
};

using Range = std::function<Operands(Random&)>;

Range between(double low, double high) {
    return [=](Random& random) { return Operands{random.between(low, high), random.between(low, high)}; };
}

Operands anywhere(Random& random) {
    return {random.any(), random.any()};
}

Operands small(Random& random) {
    return {random.sign() * random.magnitude(-60, 0)};
}

Operands near_one(Random& random) {
    return {1 + random.sign() * random.magnitude(-53, -1)};
}

Operands near_either_one(Random& random) {
    return {random.sign() * near_one(random).x};
}

// Where the reduction of an angle cancels most of its digits.
Operands near_right_angles(Random& random) {
    const long double count = std::floor(random.magnitude(0, 50));
    return {static_cast<double>(count * std::numbers::pi_v<long double> / 2)};
}

// Exponents that spread the results over all doubles. Large ones magnify the error of the logarithm.
Range powers_of(const Range& bases) {
    return [=](Random& random) {
        const double base = std::abs(bases(random).x);
        return Operands{base, random.between(-750, 715) / std::log(base)};
    };
}

Operands whole_powers(Random& random) {
    return {random.between(-20, 20), std::round(random.between(-200, 200))};
}

Operands negative_to_large_powers(Random& random) {
    return {-1 - random.magnitude(-52, -45), std::round(2 * random.magnitude(0, 55)) / 2};
}

std::vector<double> special_values() {
    const double nearest_to_a_right_angle = std::ldexp(6381956970095103.0, 797);
    std::vector<double> values;
    for (const double value : {0.0,
                               Limits::denorm_min(),
                               1e-310,
                               Limits::min(),
                               1e-9,
                               0.5,
                               std::nextafter(1.0, 0.0),
                               1.0,
                               std::nextafter(1.0, 2.0),
                               1.5,
                               2.0,
                               3.0,
                               std::numbers::pi / 4,
                               std::numbers::pi / 2,
                               std::numbers::pi,
                               20.0,
                               709.78,
                               709.79,
                               745.13,
                               745.14,
                               1023.0,
                               1024.0,
                               1074.0,
                               0x1p52 - 0.5,
                               0x1p52 + 1,
                               0x1p53,
                               1e22,
                               nearest_to_a_right_angle,
                               Limits::max(),
                               Limits::infinity(),
                               Limits::quiet_NaN()}) {
        values.insert(values.end(), {value, -value});
    }
    return values;
}

struct Case {
    std::string name;
    uint function;
    long double (*exact)(long double x, long double y);
    std::vector<Range> ranges;

    friend std::ostream& operator<<(std::ostream& stream, const Case& tried) { return stream << tried.name; }
};

std::vector<Case> all_cases() {
    using Exact = long double;
    const std::vector<Range> angles{anywhere, small, between(-7, 7), between(-1e9, 1e9), near_right_angles};
    const std::vector<Range> ratios{anywhere, small, between(-1, 1), near_either_one};
    return {
        {"exp",
         function_exp,
         [](Exact x, Exact) { return std::exp(x); },
         {anywhere, small, between(-2, 2), between(-750, 715)}},
        {"log",
         function_log,
         [](Exact x, Exact) { return std::log(x); },
         {anywhere, near_one, between(0, 4)}},
        {"pow",
         function_pow,
         [](Exact x, Exact y) { return std::pow(x, y); },
         {anywhere, between(0, 10), powers_of(anywhere), powers_of(near_one), powers_of(between(0.5, 2)),
          whole_powers, negative_to_large_powers}},
        {"sin", function_sin, [](Exact x, Exact) { return std::sin(x); }, angles},
        {"cos", function_cos, [](Exact x, Exact) { return std::cos(x); }, angles},
        {"tan", function_tan, [](Exact x, Exact) { return std::tan(x); }, angles},
        {"asin", function_asin, [](Exact x, Exact) { return std::asin(x); }, ratios},
        {"acos", function_acos, [](Exact x, Exact) { return std::acos(x); }, ratios},
        {"atan",
         function_atan,
         [](Exact x, Exact) { return std::atan(x); },
         {anywhere, small, between(-4, 4)}},
        {"atan2",
         function_atan2,
         [](Exact x, Exact y) { return std::atan2(x, y); },
         {anywhere, between(-1, 1), between(-1e-308, 1e-308), between(1e307, Limits::max())}},
        {"tanh",
         function_tanh,
         [](Exact x, Exact) { return std::tanh(x); },
         {anywhere, small, between(-1, 1), between(-25, 25)}},
    };
}

class DoubleMath : public ::testing::TestWithParam<Case> {
  protected:
    void add(Operands operands) {
        x_.push_back(operands.x);
        y_.push_back(operands.y);
    }

    double worst_ulp(Backend& backend) const {
        const std::vector<double> results = evaluate(backend, GetParam().function, x_, y_);
        double worst = 0;
        for (std::size_t i = 0; i < results.size(); ++i) {
            const long double exact = GetParam().exact(x_[i], y_[i]);
            const double error = ulp_error(results[i], exact);
            // Where C gives exactly zero, the nearest subnormal will not do.
            if (error > 4 || (exact == 0 && error != 0)) {
                ADD_FAILURE() << fmt::format("{}({}, {}) is {}, not {}", GetParam().name, x_[i], y_[i],
                                             results[i], static_cast<double>(exact));
                return error;
            }
            worst = std::max(worst, error);
        }
        return worst;
    }

  private:
    std::vector<double> x_;
    std::vector<double> y_;
};

TEST_P(DoubleMath, IsWithinFourUlpOverAllDoubles) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp64);
    Random random;
    for (const Range& range : GetParam().ranges) {
        for (std::size_t draw = 0; draw < draws_per_range; ++draw) add(range(random));
    }
    const double worst = worst_ulp(backend);
    fmt::print("{} on {}: at worst {:.2f} ulp\n", GetParam().name, backend.info().name, worst);
    EXPECT_LE(worst, 4);
}

TEST_P(DoubleMath, TreatsZerosInfinitiesAndNaNAsCDoes) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp64);
    for (const double x : special_values()) {
        for (const double y : special_values()) add({x, y});
    }
    EXPECT_LE(worst_ulp(backend), 4);
}

INSTANTIATE_TEST_SUITE_P(Vulkan, DoubleMath, ::testing::ValuesIn(all_cases()),
                         ::testing::PrintToStringParamName());

TEST(UlpError, CountsLastPlacesAndRejectsWrongKinds) {
    EXPECT_EQ(ulp_error(1 + 3 * Limits::epsilon(), 1), 3);
    EXPECT_EQ(ulp_error(2 * Limits::denorm_min(), 0), 2);
    EXPECT_EQ(ulp_error(Limits::quiet_NaN(), Limits::quiet_NaN()), 0);
    EXPECT_EQ(ulp_error(-0.0, 0), Limits::infinity());
    EXPECT_EQ(ulp_error(Limits::quiet_NaN(), 1), Limits::infinity());
    EXPECT_EQ(ulp_error(Limits::max(), Limits::infinity()), Limits::infinity());
}

TEST(Fp64Check, AcceptsTheDevice) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp64);
    EXPECT_NO_THROW(check_fp64_arithmetic(backend));
}

TEST(Fp64Check, RefusesADeviceThatComputesInFloats) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::vulkan, Precision::fp32);
    const Error error = error_from([&] { check_fp64_arithmetic(backend); });
    EXPECT_EQ(error.code(), ExitCode::unavailable);
    EXPECT_TRUE(mentions(error, "--backend cpu"));
}

}  // namespace
}  // namespace spume
