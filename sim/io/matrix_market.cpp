#include "sim/io/matrix_market.hpp"

#include <fmt/format.h>

#include <utility>

#include "sim/core/platform/output_file.hpp"
#include "sim/files/run_files.hpp"

namespace spume {
namespace {

template <class Item, class Format>
void write_lines(const std::filesystem::path& path, std::string text, const std::vector<Item>& items,
                 Format line_of) {
    write_atomically(path, [&](OutputFile& file) {
        for (const Item& item : items) {
            text += line_of(item);
            if (text.size() > 1U << 20U) file.write(std::exchange(text, {}));
        }
        file.write(text);
    });
}

void write_vector(const std::filesystem::path& path, const std::vector<double>& values) {
    write_lines(path, fmt::format("%%MatrixMarket matrix array real general\n{} 1\n", values.size()), values,
                [](double value) { return fmt::format("{}\n", value); });
}

}  // namespace

// The matrix is written whole, so that its symmetry can be checked.
void write_system(const LinearSystem& system, const std::filesystem::path& folder) {
    write_lines(folder / run_files::matrix,
                fmt::format("%%MatrixMarket matrix coordinate real general\n{0} {0} {1}\n",
                            system.solution.size(), system.matrix.size()),
                system.matrix, [](const LinearSystem::Entry& entry) {
                    return fmt::format("{} {} {}\n", entry.row + 1, entry.column + 1, entry.value);
                });
    write_vector(folder / run_files::right_hand_side, system.right_hand_side);
    write_vector(folder / run_files::solution, system.solution);
}

}  // namespace spume
