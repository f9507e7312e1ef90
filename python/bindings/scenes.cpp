#include <nlohmann/json.hpp>

#include "python/bindings/bindings.hpp"
#include "sim/scene_file/load.hpp"
#include "sim/scene_file/save.hpp"
#include "sim/scene_file/warnings.hpp"

namespace spume::python {

void bind_scenes(nb::module_& module) {
    module.def(
        "read_scene_text",
        [](const std::filesystem::path& file) {
            const std::string text = without_gil([&] { return read_scene_text(file); });
            return nb::bytes(text.data(), text.size());
        },
        "file"_a);

    nb::class_<SceneOptions>(module, "Options")
        .def(
            "__init__",
            [](SceneOptions* self, const std::filesystem::path& file, const nb::bytes& text,
               std::vector<std::string> overrides, std::optional<int> device, int threads) {
                new (self) SceneOptions{.file = file.string(),
                                        .overrides = std::move(overrides),
                                        .device = device,
                                        .threads = threads,
                                        .text = std::string(text.c_str(), text.size())};
            },
            "file"_a, "text"_a, "overrides"_a, "device"_a = nb::none(), "threads"_a = 0)
        .def("load", &SceneOptions::load, nb::call_guard<nb::gil_scoped_release>());

    nb::class_<Scene>(module, "Scene")
        .def("warnings", [](const Scene& scene) { return texts_of(scene_warnings(scene)); })
        .def("json",
             [](const Scene& scene) {
                 return text_of(
                     scene_to_json(scene).dump(-1, ' ', false, scene_file::Json::error_handler_t::replace));
             })
        .def(
            "with_probes",
            [](const Scene& scene, const std::filesystem::path& file, const nb::bytes& text) {
                return with_probes_of({text.c_str(), text.size()}, file, scene);
            },
            "file"_a, "text"_a);
}

}  // namespace spume::python
