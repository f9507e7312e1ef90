#pragma once

#include <library_types.h>

#include "backends/cuda/library.hpp"
#include "backends/cuda/runtime.hpp"
#include "sim/core/backend.hpp"
#include "sim/core/compute.hpp"

namespace spume {

// A sparse product by cuSPARSE, in a stream that may be recording a graph.
class CusparseProduct {
  public:
    // It makes one product as a trial. Throws Error if the library cannot be had, or refuses.
    CusparseProduct(SparseProduct product, Precision precision, cudaStream_t stream);

    std::string_view pass() const { return product_.pass; }
    void enqueue() const;

  private:
    using Handle = Owned<void*, int>;

    struct Page {
        Owned<void*> offsets;
        Handle matrix;
        Handle image;
        Owned<void*> workspace{nullptr, cudaFree};
    };

    template <class... Values>
    void call(const char* function, Values... values) const;
    template <class... Values>
    Handle create(const char* function, const char* destroyer, Values... values) const;
    template <class... Last>
    void call_product(const char* function, const Page& page, Last... last) const;
    Page describe(const SparseProduct::Page& page) const;

    bool is_csr() const { return product_.slice_rows == 1; }
    int value_type() const { return precision_ == Precision::fp32 ? CUDA_R_32F : CUDA_R_64F; }

    SparseProduct product_;
    Precision precision_;
    cudaStream_t stream_;
    SharedLibrary library_;
    Handle context_;
    Handle operand_;
    std::vector<Page> pages_;
};

}  // namespace spume
