#pragma once

#include <functional>
#include <vector>

#include "sim/analysis/probes/gauges.hpp"
#include "sim/bodies/tables.hpp"
#include "sim/core/device_memory.hpp"
#include "sim/geometry/geometry.hpp"
#include "sim/particles/room.hpp"

namespace spume {

// A scene's particles, walls and lists in a backend's memory, bound as the arguments of its passes.
class DeviceState {
  public:
    // No page of lists, or of the matrix, is larger than `page_bytes`.
    DeviceState(const Scene& scene, Geometry geometry, const Gauges& gauges, Backend& backend,
                std::size_t page_bytes);

    const Constants& constants() const { return arguments_.constants; }
    const Sizes& sizes() const { return arguments_.sizes; }
    const Fields& fields() const { return arguments_.fields; }
    const std::vector<MatrixPage>& matrix_pages() const { return matrix_pages_; }
    DeviceMemory& memory() { return memory_; }
    const DeviceMemory& memory() const { return memory_; }

    // Whether a library makes the sparse product, and why not, if one should have.
    bool delegates_product() const { return delegates_product_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

    // For what a rebuild or an assembly needed. Lists or a matrix that have to grow are lost.
    void make_room(const Tally& needed);
    // Grows to exactly this many places for the fluid. The lists are lost.
    void hold(uint particles);
    void rebind(const std::function<void(Arguments&)>& change);
    // It counts the changes by those three, each of which discards the backend's programs.
    std::size_t bindings() const { return bindings_; }

  private:
    void set_switches(const Scene& scene, const Geometry& geometry);
    void upload_openings(const Scene& scene, const Geometry& geometry);
    void upload_solids(const Scene& scene, const Barriers& barriers, const BodyTables& bodies);
    void set_up_solve(ProductKind product);
    void size_solve();
    Room larger_room(uint particles) const;
    void move_into(const Room& larger);
    void allocate_lists();
    void allocate_matrix();
    void bind();
    void delegate_product();

    template <class T>
    void place(Array<T>& array, const std::vector<T>& values) {
        memory_.allocate(array, values.size());
        memory_.upload(array, values);
    }

    Backend& backend_;
    DeviceMemory memory_;
    Arguments arguments_{};
    Room room_;
    std::size_t page_bytes_;
    std::vector<ListPage> pages_;
    std::vector<MatrixPage> matrix_pages_;
    std::size_t bindings_ = 0;
    bool delegates_product_ = false;
    std::vector<std::string> warnings_;
};

}  // namespace spume
