#include "backends/cuda/cusparse.hpp"

#include <fmt/format.h>

#include "backends/cuda/page_offsets.hpp"
#include "sim/core/error.hpp"

namespace spume {

namespace {

// From cusparse.h, so that a build needs no more of the toolkit than the compiler and the runtime.
constexpr int index_32i = 2;
constexpr int index_base_zero = 0;
constexpr int non_transpose = 0;
// The two algorithms whose results repeat bit for bit.
constexpr int csr_alg2 = 3;
constexpr int sell_alg1 = 5;

}  // namespace

template <class... Values>
void CusparseProduct::call(const char* function, Values... values) const {
    const int status = library_.function<int(Values...)>(function)(values...);
    if (status == 0) return;
    throw Error(
        ExitCode::failure,
        fmt::format("{} of cuSPARSE {} failed with {} on {} rows; the library may be older than the card",
                    function, version_of(library_, "cusparseGetProperty"),
                    library_.function<const char*(int)>("cusparseGetErrorName")(status), product_.rows));
}

template <class... Values>
CusparseProduct::Handle CusparseProduct::create(const char* function, const char* destroyer,
                                                Values... values) const {
    void* handle = nullptr;
    call(function, &handle, values...);
    return {handle, library_.function<int(void*)>(destroyer)};
}

template <class... Last>
void CusparseProduct::call_product(const char* function, const Page& page, Last... last) const {
    const auto with = [&](auto one, auto zero) {
        call(function, context_.get(), non_transpose, &one, page.matrix.get(), operand_.get(), &zero,
             page.image.get(), value_type(), is_csr() ? csr_alg2 : sell_alg1, last...);
    };
    precision_ == Precision::fp32 ? with(1.0F, 0.0F) : with(1.0, 0.0);
}

CusparseProduct::CusparseProduct(SparseProduct product, Precision precision, cudaStream_t stream)
    : product_(std::move(product)),
      precision_(precision),
      stream_(stream),
      library_(load(cusparse_library(CUDART_VERSION))),
      context_(create("cusparseCreate", "cusparseDestroy")),
      operand_(create("cusparseCreateDnVec", "cusparseDestroyDnVec", std::int64_t{product_.rows},
                      product_.operand, value_type())) {
    call("cusparseSetStream", context_.get(), stream);
    for (const SparseProduct::Page& page : product_.pages) pages_.push_back(describe(page));
    enqueue();
    check_cuda(cudaStreamSynchronize(stream), "try cuSPARSE");
}

// A graph fixes the count of entries, so it is the page's capacity. CSR shares its work out by that count,
// and therefore gets one row more, which holds the entries that are to spare.
CusparseProduct::Page CusparseProduct::describe(const SparseProduct::Page& page) const {
    const std::int64_t rows = page.rows + (is_csr() ? 1 : 0);
    const std::int64_t columns = product_.rows;
    const auto entries = static_cast<std::int64_t>(page.capacity);
    Owned<void*> offsets = allocate_on_card((rows / product_.slice_rows + 1) * sizeof(std::uint32_t));
    const auto matrix = [&](const char* function, auto... slicing) {
        return create(function, "cusparseDestroySpMat", rows, columns, entries, slicing..., offsets.get(),
                      page.columns, page.values, index_32i, index_32i, index_base_zero, value_type());
    };
    Handle layout = is_csr() ? matrix("cusparseCreateCsr")
                             : matrix("cusparseCreateSlicedEll", entries, std::int64_t{product_.slice_rows});
    void* image = static_cast<std::byte*>(product_.image) + page.first_row * real_bytes(precision_);

    Page described{std::move(offsets), std::move(layout),
                   create("cusparseCreateDnVec", "cusparseDestroyDnVec", rows, image, value_type())};
    std::size_t bytes = 0;
    call_product("cusparseSpMV_bufferSize", described, &bytes);
    described.workspace = allocate_on_card(bytes);
    return described;
}

void CusparseProduct::enqueue() const {
    for (std::size_t index = 0; index < pages_.size(); ++index) {
        const SparseProduct::Page& page = product_.pages[index];
        const PageOffsets offsets{.starts = product_.slice_start + page.first_row / product_.slice_rows,
                                  .is_due = product_.is_due,
                                  .offsets = static_cast<std::uint32_t*>(pages_[index].offsets.get()),
                                  .slices = page.rows / product_.slice_rows,
                                  .last = is_csr() ? static_cast<std::uint32_t>(page.capacity) : 0};
        check_cuda(enqueue_offsets(offsets, stream_), "launch a kernel");
        call_product("cusparseSpMV", pages_[index], pages_[index].workspace.get());
    }
}

}  // namespace spume
