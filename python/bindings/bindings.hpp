// The compiled part of the Python package, `spume._core`. The package's own classes check the types of
// arguments, and let one thread at a time use an object.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "sim/api/scene_options.hpp"
#include "sim/geometry/frame.hpp"
#include "sim/io/vtk.hpp"

namespace spume::python {

namespace nb = nanobind;
using namespace nb::literals;

void bind_scenes(nb::module_& module);
void bind_simulations(nb::module_& module);
void bind_results(nb::module_& module);
void bind_pictures(nb::module_& module);

// Other threads of Python run meanwhile.
template <class Work>
decltype(auto) without_gil(Work work) {
    const nb::gil_scoped_release released;
    return work();
}

// A message may quote a file's bytes, whatever they are.
nb::str text_of(std::string_view bytes);
nb::list texts_of(const std::vector<std::string>& lines);

// A NumPy array that owns a copy of the values, with a column for each component if there are several.
template <class Stored, class Given>
nb::object array_of(std::span<const Given> values, std::size_t components = 1) {
    auto* copy = new std::vector<Stored>(values.begin(), values.end());
    const nb::capsule owner(copy,
                            [](void* held) noexcept { delete static_cast<std::vector<Stored>*>(held); });
    const std::array shape{values.size() / components, components};
    return nb::ndarray<nb::numpy, Stored>(copy->data(), components > 1 ? 2 : 1, shape.data(), owner).cast();
}

// By name, and of the types that a run's frames have.
nb::dict arrays_of(const Frame& frame, VtuPrecision precision);

}  // namespace spume::python
