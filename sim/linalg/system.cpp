#include "sim/linalg/system.hpp"

#include "sim/linalg/matrix.h"

namespace spume {

LinearSystem download_system(const DeviceState& state, uint rows) {
    const DeviceMemory& memory = state.memory();
    const Sizes& sizes = state.sizes();
    std::vector<uint> starts =
        memory.download(state.fields().slice_start, (sizes.rows >> sizes.slice_shift) + 1);
    LinearSystem system{.right_hand_side = memory.download(state.fields().defect, rows),
                        .solution = memory.download(state.fields().solution, rows)};
    std::vector<uint> columns;
    std::vector<double> values;
    for (uint index = 0; index < rows; ++index) {
        const Row row = row_of({{starts.data()}}, sizes, index);
        if (row.first == 0) {
            const std::size_t entries = std::size_t{rows_in_page(sizes, row.page)} * sizes.row_capacity;
            columns = memory.download(state.matrix_pages().at(row.page).columns, entries);
            values = memory.download(state.matrix_pages().at(row.page).values, entries);
        }
        for (uint entry = row.first; entry < row.end; entry += row.stride) {
            if (values[entry] != 0) system.matrix.push_back({index, columns[entry], values[entry]});
        }
    }
    return system;
}

}  // namespace spume
