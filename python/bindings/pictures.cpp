#include "python/bindings/pictures.hpp"

namespace spume::python {

nb::bytes Painter::paint(const std::function<Cloud(const CloudRequest&)>& cloud_for) {
    const std::string png = without_gil([&] {
        offscreen_.expose(cloud_for(request_for(scene_.view)), scene_.view);
        return render::encode_png(offscreen_.picture());
    });
    return nb::bytes(png.data(), png.size());
}

void bind_pictures(nb::module_& module) {
    nb::class_<Painter>(module, "Painter")
        .def(nb::init<const Scene&, int, int>(), "scene"_a, "width"_a, "height"_a,
             nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace spume::python
