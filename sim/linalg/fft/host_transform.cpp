#include "sim/linalg/fft/host_transform.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <kissfft/kissfft.hh>
#include <numbers>

namespace spume {

namespace {

bool has_factor_above(std::size_t number, std::size_t limit) {
    for (std::size_t factor = 2; factor <= limit; ++factor) {
        while (number % factor == 0) number /= factor;
    }
    return number > 1;
}

// It has working memory, so each thread needs a copy.
template <class Real>
class LineTransform {
  public:
    using Complex = std::complex<Real>;

    explicit LineTransform(std::size_t points) : points_(points), line_(points) {
        if (needs_chirp(points)) {
            const Chirp tables(points);
            chirp_.assign(tables.chirp.begin(), tables.chirp.end());
            filter_.assign(tables.filter.begin(), tables.filter.end());
            line_.resize(filter_.size());
            padded_.resize(filter_.size());
        }
        plan_ = {line_.size(), false};
    }

    void operator()(Complex* first, std::size_t stride) {
        if (chirp_.empty()) {
            plan_.transform(first, line_.data(), 0, 1, stride);
        } else {
            convolve(first, stride);
        }
        for (std::size_t point = 0; point < points_; ++point) first[point * stride] = line_[point];
    }

  private:
    void convolve(const Complex* first, std::size_t stride) {
        std::ranges::fill(padded_, 0);
        for (std::size_t point = 0; point < points_; ++point)
            padded_[point] = chirp_[point] * first[point * stride];
        plan_.transform(padded_.data(), line_.data());
        for (std::size_t point = 0; point < line_.size(); ++point)
            padded_[point] = filter_[point] * std::conj(line_[point]);
        plan_.transform(padded_.data(), line_.data());
        for (std::size_t point = 0; point < points_; ++point)
            line_[point] = chirp_[point] * std::conj(line_[point]);
    }

    std::size_t points_;
    std::vector<Complex> line_;
    std::vector<Complex> padded_;
    std::vector<Complex> chirp_;
    std::vector<Complex> filter_;
    kissfft<Real> plan_{1, false};
};

template <class Real>
void transform_axes(std::complex<Real>* data, const TransformShape& shape) {
    for (std::size_t stride = 1; const std::size_t points : shape.points) {
        if (points == 1) continue;
        const LineTransform<Real> original(points);
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, shape.size() / points), [&](const auto& lines) {
            LineTransform<Real> transform = original;
            for (std::size_t line = lines.begin(); line < lines.end(); ++line)
                transform(data + line / stride * stride * points + line % stride, stride);
        });
        stride *= points;
    }
}

}  // namespace

void transform_on_host(void* data, const TransformShape& shape, Precision precision) {
    if (precision == Precision::fp32) {
        transform_axes(static_cast<std::complex<float>*>(data), shape);
    } else {
        transform_axes(static_cast<std::complex<double>*>(data), shape);
    }
}

bool needs_chirp(std::size_t points) {
    return has_factor_above(points, 31);
}

Chirp::Chirp(std::size_t points) : chirp(points) {
    std::size_t padded = 2 * points - 1;
    while (has_factor_above(padded, 5)) ++padded;
    std::vector<std::complex<double>> response(padded);
    for (std::size_t point = 0; point < points; ++point) {
        // Whole turns come off while the angle is still an exact integer.
        const auto half_turns =
            static_cast<double>(point * point % (2 * points)) / static_cast<double>(points);
        chirp[point] = std::polar(1.0, -std::numbers::pi * half_turns);
        response[point] = response[(padded - point) % padded] = std::conj(chirp[point]);
    }
    filter.resize(padded);
    kissfft<double>(padded, false).transform(response.data(), filter.data());
    for (std::complex<double>& factor : filter) factor = std::conj(factor) / static_cast<double>(padded);
}

}  // namespace spume
