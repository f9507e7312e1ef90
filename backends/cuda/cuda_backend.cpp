#include "backends/cuda/cuda_backend.hpp"

#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include <array>
#include <cstring>
#include <map>

#include "backends/cuda/cufft.hpp"
#include "backends/cuda/cusparse.hpp"
#include "backends/cuda/kernels.hpp"
#include "backends/kernel_table.hpp"
#include "sim/core/error.hpp"
#include "sim/core/units.hpp"

namespace spume {

namespace {

class CudaBackend final : public Backend {
  public:
    CudaBackend(int device, Precision precision)
        : device_(device), kernels_(precision == Precision::fp32 ? cuda_kernels::fp32 : cuda_kernels::fp64) {
        select_device();
        cudaDeviceProp properties{};
        check_cuda(cudaGetDeviceProperties(&properties, device), "describe the card");
        int driver = 0;
        check_cuda(cudaDriverGetVersion(&driver), "read the driver's version");
        info_ = {BackendKind::cuda, precision, properties.name, "CUDA " + cuda_version_text(driver)};
        info_.has_sparse_library = true;
        info_.copies_beside = true;
        info_.cuda_device = device;

        for (Owned<cudaStream_t>* owned : {&stream_, &copies_}) {
            cudaStream_t stream = nullptr;
            check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
            owned->reset(stream);
        }
    }

    // A thread that has selected no card would make a context on the first in order to free the members.
    ~CudaBackend() override { cudaSetDevice(device_); }

    const DeviceInfo& info() const override { return info_; }

    std::size_t free_bytes() const override {
        select_device();
        std::size_t free = 0;
        std::size_t total = 0;
        check_cuda(cudaMemGetInfo(&free, &total), "measure free memory");
        return free;
    }

    Address allocate(std::size_t bytes, Placement placement) override {
        select_device();
        const bool on_host = placement == Placement::host;
        void* address = nullptr;
        // With unified addressing, kernels reach pinned memory by the host's own pointer.
        const cudaError_t status = on_host ? cudaMallocHost(&address, bytes) : cudaMalloc(&address, bytes);
        if (status == cudaErrorMemoryAllocation && !on_host) {
            cudaGetLastError();
            throw Error(
                ExitCode::unavailable,
                fmt::format("{} is out of memory: {} more is needed and {} is free; use a larger spacing",
                            info_.name, format_bytes(static_cast<double>(bytes)),
                            format_bytes(static_cast<double>(free_bytes()))));
        }
        check_cuda(status, "allocate memory");
        buffers_.emplace(address, Buffer{{address, on_host ? cudaFreeHost : cudaFree}, on_host});
        if (on_host) {
            std::memset(address, 0, bytes);
        } else {
            check_cuda(cudaMemsetAsync(address, 0, bytes, stream_.get()), "clear memory");
            wait();
        }
        return address;
    }

    void release(Address buffer) override {
        cudaSetDevice(device_);  // unchecked, since destructors call this
        buffers_.erase(buffer);
    }

    void upload(Address buffer, std::span<const std::byte> bytes) override {
        copy(buffer, bytes.data(), bytes.size(), buffers_.at(buffer));
    }

    void download(Address buffer, std::span<std::byte> bytes) override {
        copy(bytes.data(), buffer, bytes.size(), buffers_.at(buffer));
    }

    std::byte* mapped(Address buffer) override { return static_cast<std::byte*>(buffer); }

    void bind(std::span<const std::byte> arguments) override {
        select_device();
        arguments_.assign(arguments.begin(), arguments.end());
        graphs_.clear();
        product_.reset();
    }

    void delegate(const SparseProduct& product) override {
        select_device();
        product_ = std::make_unique<CusparseProduct>(product, info_.precision, stream_.get());
    }

    std::unique_ptr<Routine> plan_transform(Address data, const TransformShape& shape) override {
        select_device();
        return plan_cufft(data, shape, info_.precision, stream_.get());
    }

    Program record(std::span<const Launch> launches) override {
        select_device();
        check_cuda(cudaStreamBeginCapture(stream_.get(), cudaStreamCaptureModeThreadLocal), "begin a graph");
        cudaGraph_t captured = nullptr;
        try {
            for (const Launch& launch : launches) enqueue(launch);
        } catch (...) {
            // Until the capture ends, this thread can allocate nothing.
            if (cudaStreamEndCapture(stream_.get(), &captured) == cudaSuccess) cudaGraphDestroy(captured);
            throw;
        }
        check_cuda(cudaStreamEndCapture(stream_.get(), &captured), "end a graph");
        const Owned<cudaGraph_t> graph(captured, cudaGraphDestroy);

        cudaGraphExec_t executable = nullptr;
        check_cuda(cudaGraphInstantiate(&executable, graph.get(), 0), "instantiate a graph");
        graphs_.emplace_back(executable, cudaGraphExecDestroy);
        return graphs_.size() - 1;
    }

    void run(std::span<const Program> programs) override {
        select_device();
        for (const Program program : programs) {
            check_cuda(cudaGraphLaunch(graphs_.at(program).get(), stream_.get()), "launch a graph");
        }
        wait();
    }

    void run_once(std::span<const Launch> launches) override {
        run_beside(launches, [] {});
    }

    void run_beside(std::span<const Launch> launches, const std::function<void()>& meanwhile) override {
        select_device();
        for (const Launch& launch : launches) enqueue(launch);
        meanwhile();
        wait();
    }

    std::vector<double> run_timed(std::span<const Launch> launches) override {
        select_device();
        mark_time(0);
        for (std::size_t index = 0; index < launches.size(); ++index) {
            enqueue(launches[index]);
            mark_time(index + 1);
        }
        wait();
        std::vector<double> seconds;
        for (std::size_t index = 0; index < launches.size(); ++index) {
            float milliseconds = 0;
            check_cuda(cudaEventElapsedTime(&milliseconds, events_[index].get(), events_[index + 1].get()),
                       "read a timer");
            seconds.push_back(milliseconds * 1e-3);
        }
        return seconds;
    }

  private:
    struct Buffer {
        Owned<void*> memory;
        bool on_host;
    };

    // The current device belongs to the calling thread, which another backend may have used since.
    void select_device() const { check_cuda(cudaSetDevice(device_), "select the card"); }

    void wait() { check_cuda(cudaStreamSynchronize(stream_.get()), "finish its work"); }

    void copy(void* to, const void* from, std::size_t bytes, const Buffer& buffer) {
        if (buffer.on_host) {
            std::memcpy(to, from, bytes);
            return;
        }
        select_device();
        check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, copies_.get()), "copy memory");
        check_cuda(cudaStreamSynchronize(copies_.get()), "copy memory");
    }

    void enqueue(Launch launch) {
        if (launch.routine != nullptr) launch.routine->enqueue();
        if (launch.items == launch.first) return;
        if (product_ && launch.pass == product_->pass()) {
            product_->enqueue();
            return;
        }
        std::array<void*, 4> parameters{arguments_.data(), &launch.first, &launch.items,
                                        static_cast<void*>(&launch.job)};
        const unsigned blocks = (launch.items - launch.first + cuda_block_size - 1) / cuda_block_size;
        check_cuda(cudaLaunchKernel(find_kernel(kernels_, launch.pass).function, blocks, cuda_block_size,
                                    parameters.data(), 0, stream_.get()),
                   "launch a pass");
    }

    void mark_time(std::size_t index) {
        if (index == events_.size()) {
            cudaEvent_t event = nullptr;
            check_cuda(cudaEventCreate(&event), "create a timer");
            events_.emplace_back(event, cudaEventDestroy);
        }
        check_cuda(cudaEventRecord(events_[index].get(), stream_.get()), "start a timer");
    }

    int device_;
    const CudaKernel* kernels_;
    DeviceInfo info_;
    Owned<cudaStream_t> stream_{nullptr, cudaStreamDestroy};
    Owned<cudaStream_t> copies_{nullptr, cudaStreamDestroy};
    std::map<Address, Buffer> buffers_;
    std::vector<std::byte> arguments_;
    std::unique_ptr<CusparseProduct> product_;
    std::vector<Owned<cudaGraphExec_t>> graphs_;
    std::vector<Owned<cudaEvent_t>> events_;
};

}  // namespace

std::unique_ptr<Backend> open_cuda(int device, Precision precision) {
    return std::make_unique<CudaBackend>(device, precision);
}

}  // namespace spume
