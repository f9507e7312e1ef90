// The part of DeviceState that holds the matrix, and hands its product to a library.
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "sim/core/error.hpp"
#include "sim/linalg/matrix.h"
#include "sim/particles/device_state.hpp"

namespace spume {

void DeviceState::set_up_solve(ProductKind product) {
    Sizes& sizes = arguments_.sizes;
    sizes.multigrid = room_.nodes > 0 ? 1 : 0;
    std::vector<uint> numbers(std::numeric_limits<int>::digits);
    std::iota(numbers.begin(), numbers.end(), 0);
    place(arguments_.fields.level_numbers, numbers);
    delegates_product_ = backend_.info().has_sparse_library && product != ProductKind::own;
    const bool is_csr = backend_.info().backend == BackendKind::cpu ||
                        (delegates_product_ && product == ProductKind::cusparse_csr);
    sizes.slice_shift = is_csr ? 0 : std::countr_zero(largest_slice);
    size_solve();
}

void DeviceState::size_solve() {
    Sizes& sizes = arguments_.sizes;
    sizes.rows = static_cast<uint>(room_.rows);
    sizes.chunk_slices = static_cast<uint>(std::sqrt(sizes.rows >> sizes.slice_shift)) + 1;
    sizes.sum_folds = static_cast<uint>(room_.sum_folds());
    allocate_matrix();
}

void DeviceState::allocate_matrix() {
    auto& [constants, sizes, fields] = arguments_;
    sizes.row_capacity = static_cast<uint>(room_.row_capacity);
    const std::size_t row_bytes = sizes.row_capacity * device_size<real>(memory_.precision());
    sizes.matrix_page_shift =
        std::bit_width(std::max<std::size_t>(page_bytes_ / row_bytes, largest_slice)) - 1;

    for (MatrixPage& page : matrix_pages_) {
        memory_.release(page.columns);
        memory_.release(page.values);
    }
    matrix_pages_.assign(((sizes.rows - 1) >> sizes.matrix_page_shift) + 1, {});
    for (uint index = 0; MatrixPage & page : matrix_pages_) {
        const std::size_t entries = std::size_t{rows_in_page(sizes, index++)} * sizes.row_capacity;
        memory_.allocate(page.columns, entries);
        memory_.allocate(page.values, entries);
    }
    memory_.allocate(fields.matrix_pages, matrix_pages_.size());
    memory_.upload(fields.matrix_pages, matrix_pages_);
}

void DeviceState::delegate_product() {
    const auto& [constants, sizes, fields] = arguments_;
    SparseProduct product{.pass = "multiply",
                          .rows = sizes.rows,
                          .slice_rows = 1U << sizes.slice_shift,
                          .slice_start = fields.slice_start.at.first,
                          .is_due = &fields.tally.at.first->multiplying,
                          .operand = fields.operand.at.first,
                          .image = fields.image.at.first};
    for (uint index = 0; const MatrixPage& page : matrix_pages_) {
        const uint rows = rows_in_page(sizes, index);
        product.pages.push_back({index++ << sizes.matrix_page_shift, rows,
                                 std::size_t{rows} * sizes.row_capacity, page.columns.at.first,
                                 page.values.at.first});
    }
    try {
        backend_.delegate(product);
    } catch (const Error& error) {
        delegates_product_ = false;
        warnings_.push_back(std::string(error.what()) + ". The run goes on with Spume's own sparse product");
    }
}

}  // namespace spume
