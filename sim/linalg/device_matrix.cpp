#include "sim/linalg/device_matrix.hpp"

#include <bit>
#include <utility>

#include "sim/core/error.hpp"
#include "sim/linalg/matrix.h"
#include "sim/linalg/passes.hpp"

namespace spume {

DeviceMatrix::DeviceMatrix(DeviceState& state, ProductKind product)
    : state_(state),
      delegates_product_(state.sizes().has(feature_stored_matrix) && product != ProductKind::own &&
                         state.memory().backend().info().has_sparse_library),
      is_csr_(state.memory().backend().info().backend == BackendKind::cpu ||
              (delegates_product_ && product == ProductKind::cusparse_csr)) {}

void DeviceMatrix::prepare() {
    const Capacity& capacity = state_.capacity();
    const bool has_more_rows = capacity.rows() > state_.sizes().rows;
    if (has_more_rows || capacity.row_capacity > state_.sizes().row_capacity) {
        state_.rebind([&](Arguments& arguments) {
            if (has_more_rows) allocate_rows(arguments.sizes, arguments.solver);
            if (capacity.has(feature_stored_matrix)) allocate_pages(arguments.sizes, arguments.solver);
        });
    }
    if (delegates_product_ && std::exchange(delegated_binding_, state_.bindings()) != state_.bindings())
        delegate_product();
}

void DeviceMatrix::allocate_rows(Sizes& sizes, Solver& solver) {
    const Capacity& capacity = state_.capacity();
    DeviceMemory& memory = state_.memory();
    sizes.rows = static_cast<uint>(capacity.rows());
    sizes.slice_shift = is_csr_ ? 0 : std::countr_zero(largest_slice);
    sizes.chunk_slices = static_cast<uint>(std::sqrt(sizes.rows >> sizes.slice_shift)) + 1;
    sizes.sum_folds = static_cast<uint>(capacity.sum_folds());

    if (capacity.has(feature_stored_matrix)) {
        memory.allocate(solver.slice_width, sizes.rows + 1);
        memory.allocate(solver.slice_start, sizes.rows + 1);
        memory.allocate(solver.chunk_width, static_cast<std::size_t>(std::sqrt(sizes.rows)) + 2);
    }
    memory.allocate(solver.product_shares, std::size_t{sizes.sum_folds} * sizes.sum_folds);
    memory.allocate(solver.product_folds, sizes.sum_folds);
    memory.allocate(solver.solve, 1);
    memory.allocate(solver.slab_sums, static_cast<std::size_t>(4 * capacity.slabs));
    memory.allocate(solver.node_sums, static_cast<std::size_t>(capacity.nodes));
    memory.allocate(solver.node_corrections, static_cast<std::size_t>(capacity.nodes));
}

void DeviceMatrix::allocate_pages(Sizes& sizes, Solver& solver) {
    DeviceMemory& memory = state_.memory();
    sizes.row_capacity = static_cast<uint>(state_.capacity().row_capacity);
    const std::size_t row_bytes = sizes.row_capacity * device_size<real>(memory.precision());
    sizes.matrix_page_shift =
        std::bit_width(std::max<std::size_t>(state_.page_bytes() / row_bytes, largest_slice)) - 1;

    for (MatrixPage& page : pages_) {
        memory.release(page.columns);
        memory.release(page.values);
    }
    pages_.assign(((sizes.rows - 1) >> sizes.matrix_page_shift) + 1, {});
    for (uint index = 0; MatrixPage & page : pages_) {
        const std::size_t entries = std::size_t{rows_in_page(sizes, index++)} * sizes.row_capacity;
        memory.allocate(page.columns, entries);
        memory.allocate(page.values, entries);
    }
    memory.assign(solver.matrix_pages, pages_);
}

void DeviceMatrix::delegate_product() {
    const Arguments& arguments = state_.arguments();
    const Sizes& sizes = arguments.sizes;
    SparseProduct product{.pass = pass::multiply().name,
                          .rows = sizes.rows,
                          .slice_rows = 1U << sizes.slice_shift,
                          .slice_start = arguments.solver.slice_start.at.first,
                          .is_due = &arguments.control.tally.at.first->multiplying,
                          .operand = arguments.fields.operand.at.first,
                          .image = arguments.fields.product.at.first};
    for (uint index = 0; const MatrixPage& page : pages_) {
        const uint rows = rows_in_page(sizes, index);
        product.pages.push_back({index++ << sizes.matrix_page_shift, rows,
                                 std::size_t{rows} * sizes.row_capacity, page.columns.at.first,
                                 page.values.at.first});
    }
    try {
        state_.memory().backend().delegate(product);
    } catch (const Error& error) {
        delegates_product_ = false;
        warnings_.push_back(std::string(error.what()) + ". The run goes on with Spume's own sparse product");
    }
}

std::vector<uint> DeviceMatrix::slice_starts() const {
    const Sizes& sizes = state_.sizes();
    return state_.memory().download(state_.arguments().solver.slice_start,
                                    pages_.empty() ? 0 : (sizes.rows >> sizes.slice_shift) + 1);
}

LinearSystem DeviceMatrix::download(uint rows) const {
    const DeviceMemory& memory = state_.memory();
    const Sizes& sizes = state_.sizes();
    std::vector<uint> starts = slice_starts();
    LinearSystem system{.right_hand_side = memory.download(state_.fields().defect, rows),
                        .solution = memory.download(state_.fields().solution, rows)};
    std::vector<uint> columns;
    std::vector<double> values;
    for (uint index = 0; index < rows; ++index) {
        const Row row = row_of({{starts.data()}}, sizes, index);
        if (row.first == 0) {
            const std::size_t entries = std::size_t{rows_in_page(sizes, row.page)} * sizes.row_capacity;
            columns = memory.download(pages_.at(row.page).columns, entries);
            values = memory.download(pages_.at(row.page).values, entries);
        }
        for (uint entry = row.first; entry < row.end; entry += row.stride) {
            if (values[entry] != 0) system.matrix.push_back({index, columns[entry], values[entry]});
        }
    }
    return system;
}

double DeviceMatrix::entries() const {
    const std::vector<uint> starts = slice_starts();
    double entries = 0;
    for (std::size_t slice = 1; slice < starts.size(); ++slice) entries += starts[slice] - starts[slice - 1];
    return entries;
}

}  // namespace spume
