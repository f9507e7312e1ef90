#include "sim/linalg/fft/workflow.hpp"

#include <bit>
#include <numbers>
#include <utility>

#include "sim/core/error.hpp"
#include "sim/linalg/fft/host_transform.hpp"
#include "sim/linalg/fft/jobs.h"
#include "sim/linalg/passes.hpp"

namespace spume {

namespace {

class TransformByWayOfHost final : public Routine {
  public:
    TransformByWayOfHost(Backend& backend, Address data, const TransformShape& shape)
        : backend_(backend), data_(data), shape_(shape) {}

    void enqueue() override {
        const Precision precision = backend_.info().precision;
        std::vector<std::byte> bytes(shape_.size() * device_size<real2>(precision));
        backend_.download(data_, bytes);
        transform_on_host(bytes.data(), shape_, precision);
        backend_.upload(data_, bytes);
    }

  private:
    Backend& backend_;
    Address data_;
    TransformShape shape_;
};

// Each stage reads and writes all of the data, so small factors share one. The first stage's writes are
// scattered, and so it gets the fewest.
std::vector<uint> radices_of(uint points) {
    std::vector<uint> radices;
    for (uint factor = 3; points > 1 && !std::has_single_bit(points); factor += 2) {
        for (; points % factor == 0; points /= factor) {
            if (radices.empty() || radices.back() * factor > 9) radices.push_back(1);
            radices.back() *= factor;
        }
    }
    int levels = std::countr_zero(points);
    constexpr int most_levels = std::countr_zero(widest_butterfly);
    for (int stages = (levels + most_levels - 1) / most_levels; stages > 0; --stages) {
        radices.push_back(1U << (levels / stages));
        levels -= levels / stages;
    }
    return radices;
}

class StockhamPasses {
  public:
    StockhamPasses(Workflow& workflow, Real2Array data, const TransformShape& shape)
        : workflow_(workflow), data_(data) {
        for (const std::size_t points : shape.points) {
            if (points == 1) continue;
            lines_ = shape.size() / points;
            needs_chirp(points) ? add_convolution(points) : add_stages(data_, spare_, points);
            stride_ *= static_cast<uint>(points);
        }
    }

    Real2Array result() const { return data_; }

  private:
    // The data goes back and forth between the two arrays, and ends in the first.
    void add_stages(Real2Array& data, Real2Array& spare, std::size_t points) {
        if (spare.at.first == nullptr) spare = workflow_.allocate<real2>(lines_ * points);
        std::vector<std::complex<double>> twiddles(points);
        for (std::size_t point = 0; point < points; ++point) {
            twiddles[point] = std::polar(
                1.0, -2 * std::numbers::pi * static_cast<double>(point) / static_cast<double>(points));
        }
        StageJob stage{
            .twiddles = table(twiddles), .points = static_cast<uint>(points), .stride = stride_, .span = 1};
        for (const uint radix : radices_of(stage.points)) {
            stage.source = data;
            stage.target = spare;
            stage.radix = radix;
            if (std::has_single_bit(radix)) {
                workflow_.add(pass::butterfly_stage, lines_ * points / radix, stage);
            } else {
                workflow_.add(pass::fourier_stage, lines_ * points, stage);
            }
            stage.span *= radix;
            std::swap(data, spare);
        }
    }

    void add_convolution(std::size_t points) {
        const Chirp tables(points);
        const Real2Array chirp = table(tables.chirp);
        const auto plain = static_cast<uint>(points);
        const auto longer = static_cast<uint>(tables.filter.size());
        Real2Array padded = workflow_.allocate<real2>(lines_ * longer);
        Real2Array spare{};
        const auto multiply = [&](const ChirpJob& job) {
            workflow_.add(pass::apply_chirp, lines_ * job.target_points, job);
        };
        multiply({data_, padded, chirp, plain, longer, stride_, 0});
        add_stages(padded, spare, longer);
        multiply({padded, padded, table(tables.filter), longer, longer, stride_, 1});
        add_stages(padded, spare, longer);
        multiply({padded, data_, chirp, longer, plain, stride_, 1});
    }

    Real2Array table(const std::vector<std::complex<double>>& values) {
        std::vector<real2> pairs;
        pairs.reserve(values.size());
        for (const std::complex<double>& value : values) pairs.emplace_back(value.real(), value.imag());
        return workflow_.table(pairs);
    }

    Workflow& workflow_;
    Real2Array data_;
    Real2Array spare_{};
    std::size_t lines_ = 0;
    uint stride_ = 1;
};

}  // namespace

Real2Array add_transform(Workflow& workflow, Real2Array data, const TransformShape& shape,
                         std::vector<std::string>& warnings) {
    std::unique_ptr<Routine> routine;
    try {
        routine = workflow.backend().plan_transform(data.at.first, shape);
    } catch (const Error& error) {
        warnings.push_back(std::string(error.what()) + ". The transform goes on with the CPU");
        routine = std::make_unique<TransformByWayOfHost>(workflow.backend(), data.at.first, shape);
    }
    if (!routine) return StockhamPasses(workflow, data, shape).result();
    workflow.add(std::move(routine));
    return data;
}

}  // namespace spume
