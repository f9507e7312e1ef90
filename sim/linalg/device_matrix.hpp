#pragma once

#include <string>

#include "sim/particles/device_state.hpp"
#include "sim/particles/stage.hpp"
#include "sim/scene/scene.hpp"

namespace spume {

struct LinearSystem {
    struct Entry {
        uint row;
        uint column;
        double value;
    };

    std::vector<Entry> matrix;
    std::vector<double> right_hand_side;
    std::vector<double> solution;
};

// The sparse matrix on a device, and what a solve needs besides its fields. A scene without a solve has none.
class DeviceMatrix {
  public:
    DeviceMatrix(DeviceState& state, ProductKind product);

    // Before each submission: grows with the state's capacity, which loses the entries, and hands the product
    // to a library.
    void prepare();

    // Whether a library makes the sparse product, and why not, if one should have.
    bool delegates_product() const { return delegates_product_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

    // Of the last solve.
    LinearSystem download(uint rows) const;
    // Padding included.
    double entries() const;

  private:
    void allocate_rows(Sizes& sizes, Solver& solver);
    void allocate_pages(Sizes& sizes, Solver& solver);
    void delegate_product();
    std::vector<uint> slice_starts() const;

    DeviceState& state_;
    std::vector<MatrixPage> pages_;
    bool delegates_product_;
    bool is_csr_;
    std::size_t delegated_binding_ = 0;
    std::vector<std::string> warnings_;
};

// Lays out the matrix, once each slice knows its longest row.
Stages matrix_layout();

// One round of preconditioned conjugate gradients, as particles/solve.h describes it.
Stages conjugate_gradient_round(const Constants& constants, const Sizes& sizes);

}  // namespace spume
