// The Fourier transforms, against direct sums.
#include "sim/linalg/fft/workflow.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "backends/cuda/library.hpp"
#include "sim/analysis/spectra/short_time.hpp"
#include "sim/particles/device_state.hpp"
#include "tests/support/random.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using Complex = std::complex<double>;

class Transform : public ::testing::TestWithParam<Target> {
  protected:
    static double tolerance() { return GetParam().precision == Precision::fp32 ? 1e-5 : 1e-12; }
};

Complex turn(std::size_t numerator, std::size_t denominator) {
    return std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(numerator % denominator) /
                               static_cast<double>(denominator));
}

Complex direct_mode(const std::vector<real2>& data, const TransformShape& shape, std::size_t index) {
    const auto [nx, ny, nz] = shape.points;
    const std::size_t points = nx * ny * nz;
    const std::size_t mode = index % points;
    Complex sum = 0;
    for (std::size_t point = 0; point < points; ++point) {
        const real2 value = data[index - mode + point];
        sum += Complex(value.x, value.y) * turn(point % nx * (mode % nx), nx) *
               turn(point / nx % ny * (mode / nx % ny), ny) * turn(point / nx / ny * (mode / nx / ny), nz);
    }
    return sum;
}

TEST_P(Transform, MatchesTheDirectSumAtAnySize) {
    SPUME_OPEN_ANY_TARGET_OR_SKIP(backend);
    bind_arguments(backend, {});
    Random random;
    for (const TransformShape& shape : std::vector<TransformShape>{{{2, 1, 1}, 1},
                                                                   {{31, 1, 1}, 5},
                                                                   {{37, 1, 1}, 3},
                                                                   {{2310, 1, 1}, 2},
                                                                   {{65537, 1, 1}, 1},
                                                                   {{1, 41, 1}, 2},
                                                                   {{17, 48, 1}, 2},
                                                                   {{9, 43, 20}, 3}}) {
        std::vector<real2> data(shape.size());
        for (real2& value : data) value = random.vector(1);
        Workflow workflow(backend);
        std::vector<std::string> warnings;
        const Real2Array place = workflow.allocate<real2>(data.size());
        const Real2Array result = add_transform(workflow, place, shape, warnings);
        EXPECT_THAT(warnings, ::testing::IsEmpty());
        workflow.memory().upload(place, data);
        workflow.run();

        const std::vector<real2> modes = workflow.memory().download(result, data.size());
        double peak = 0;
        for (const real2& mode : modes) peak = std::max(peak, length(mode));
        for (std::size_t index = data.size() % 7; index < data.size(); index += data.size() / 11 + 1) {
            ASSERT_LT(std::abs(Complex(modes[index].x, modes[index].y) - direct_mode(data, shape, index)),
                      tolerance() * peak)
                << shape.size() << " points, at " << index;
        }
    }
}

struct Expectation {
    Series series;
    std::vector<std::pair<std::size_t, Complex>> modes;  // two of each frame
};

constexpr Framing long_framing{8192, 2048};

Expectation a_million_samples(bool is_complex) {
    const auto [window, hop, function] = long_framing;
    Random random;
    Expectation expected;
    std::vector<Complex> samples;
    for (std::size_t index = 0; index < 1'000'000; ++index) {
        const Complex value =
            5.0 + turn(index * 100, window) + Complex(random.between(-1, 1), random.between(-1, 1));
        expected.series.values.push_back(value.real());
        if (is_complex) expected.series.imaginary.push_back(value.imag());
        samples.push_back(is_complex ? value : value.real());
    }
    std::vector<Complex> turns(window);
    for (std::size_t point = 0; point < window; ++point) turns[point] = turn(point, window);
    for (std::size_t frame = 0; frame < 485; ++frame) {
        const Complex* first = &samples[frame * hop];
        const Complex mean = std::accumulate(first, first + window, Complex()) / static_cast<double>(window);
        for (const std::size_t mode : {frame % 2 * (window - 100), frame * 1237 % window}) {
            Complex sum = 0;
            for (std::size_t point = 0; point < window; ++point)
                sum +=
                    (0.5 - 0.5 * turns[point].real()) * (first[point] - mean) * turns[point * mode % window];
            expected.modes.emplace_back(frame * window + mode, sum);
        }
    }
    return expected;
}

TEST_P(Transform, CutsAMillionSamplesInto485Frames) {
    SPUME_OPEN_ANY_TARGET_OR_SKIP(backend);
    static const std::array both{a_million_samples(false), a_million_samples(true)};
    for (const auto& [series, expected] : both) {
        std::vector<std::string> warnings;
        ShortTimeTransform transform(backend, series, long_framing, warnings);
        ASSERT_EQ(transform.frames(), 485);
        transform.upload();
        const std::vector<Complex> modes = transform.transform(0);
        double peak = 0;
        double error = 0;
        for (const auto& [index, mode] : expected) {
            peak = std::max(peak, std::abs(mode));
            error = std::max(error, std::abs(modes.at(index) - mode));
        }
        EXPECT_LT(error, tolerance() * peak);
        RecordProperty(series.is_complex() ? "complex_error" : "real_error",
                       ::testing::PrintToString(error / peak));
    }
}

SPUME_ON_ALL_TARGETS(Transform);

TEST(Cufft, AFailureHasItsNameTheSizesTheVersionAndACause) {
    EXPECT_EQ(
        cufft_failure("cufftMakePlanMany64", 2, "12.0.0", {{64, 32, 1}, 2}, Precision::fp64),
        "cufftMakePlanMany64 of cuFFT 12.0.0 failed with CUFFT_ALLOC_FAILED (2) for 2 transforms of 64 x 32 "
        "points in fp64: the card's memory is likely full; choose smaller sizes, or free some");
}

}  // namespace
}  // namespace spume::testing
