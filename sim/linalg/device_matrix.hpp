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

// What a solve needs on a device besides its fields: its sums, and the sparse matrix if that is stored.
class DeviceMatrix {
  public:
    DeviceMatrix(DeviceState& state, ProductKind product);

    // Before each submission: grows with the state's capacity, which loses the entries, and hands the product
    // to a library.
    void prepare();

    // Whether a library makes the sparse product, and why not, if one should have.
    bool delegates_product() const { return delegates_product_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

    // Of the last solve, whose matrix must be stored.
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

Stage stored_product();

// One round of preconditioned conjugate gradients, as particles/solve.h describes it.
Stages conjugate_gradient_round(const Stage& product, const Constants& constants, const Sizes& sizes);

}  // namespace spume
