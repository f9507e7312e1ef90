#include "backends/cuda/cufft.hpp"

#include "backends/cuda/library.hpp"
#include "backends/cuda/runtime.hpp"

namespace spume {

namespace {

// From cufft.h, so that a build needs no more of the toolkit than the compiler and the runtime.
constexpr int c2c = 0x29;
constexpr int z2z = 0x69;
constexpr int forward = -1;

class CufftTransform final : public Routine {
  public:
    CufftTransform(Address data, const TransformShape& shape, Precision precision)
        : library_(load(cufft_library(CUDART_VERSION))),
          destroy_(library_.function<int(int)>("cufftDestroy")),
          data_(data),
          shape_(shape),
          precision_(precision) {
        call("cufftCreate", &plan_);
    }

    CufftTransform(const CufftTransform&) = delete;
    CufftTransform& operator=(const CufftTransform&) = delete;
    ~CufftTransform() override { destroy_(plan_); }

    void plan(cudaStream_t stream) {
        std::vector<long long> points;
        for (const std::size_t count : shape_.points) {
            if (count > 1) points.insert(points.begin(), static_cast<long long>(count));
        }
        long long* const packed = nullptr;
        std::size_t workspace = 0;
        call("cufftMakePlanMany64", plan_, static_cast<int>(points.size()), points.data(), packed, 1LL, 0LL,
             packed, 1LL, 0LL, precision_ == Precision::fp32 ? c2c : z2z,
             static_cast<long long>(shape_.count), &workspace);
        call("cufftSetStream", plan_, stream);
    }

    void enqueue() override {
        call(precision_ == Precision::fp32 ? "cufftExecC2C" : "cufftExecZ2Z", plan_, data_, data_, forward);
    }

  private:
    template <class... Values>
    void call(const char* function, Values... values) const {
        const int status = library_.function<int(Values...)>(function)(values...);
        if (status == 0) return;
        throw Error(
            ExitCode::failure,
            cufft_failure(function, status, version_of(library_, "cufftGetProperty"), shape_, precision_));
    }

    SharedLibrary library_;
    int (*destroy_)(int);
    Address data_;
    TransformShape shape_;
    Precision precision_;
    int plan_ = 0;
};

}  // namespace

std::unique_ptr<Routine> plan_cufft(Address data, const TransformShape& shape, Precision precision,
                                    cudaStream_t stream) {
    auto transform = std::make_unique<CufftTransform>(data, shape, precision);
    transform->plan(stream);
    transform->enqueue();
    check_cuda(cudaStreamSynchronize(stream), "try cuFFT");
    return transform;
}

}  // namespace spume
