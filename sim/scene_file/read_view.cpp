#include "sim/scene_file/read_view.hpp"

#include <glm/geometric.hpp>

namespace spume::scene_file {
namespace {

Interval read_range(const Entry& entry) {
    const std::vector<Entry> ends = entry.children();
    if (ends.size() != 2 || ends[0].number() >= ends[1].number()) {
        entry.fail_as_a_whole("give two numbers, the lower first, as in [0, 2.5]");
    }
    return {ends[0].number(), ends[1].number()};
}

ClipPlane read_clip(const Entry& entry) {
    const ClipPlane clip{entry.at("point").vector(), entry.at("normal").vector()};
    if (glm::length(clip.normal) == 0) {
        entry.at("normal").fail_as_a_whole("the direction is zero; point it to the side that is hidden");
    }
    return clip;
}

CameraSettings read_camera(const Entry& entry) {
    CameraSettings camera;
    entry.read("azimuth", camera.azimuth);
    entry.read("elevation", camera.elevation);
    entry.read("field_of_view", camera.field_of_view);
    if (const auto target = entry.find("target")) camera.target = target->vector();
    if (const auto distance = entry.find("distance")) camera.distance = distance->number();
    return camera;
}

}  // namespace

ViewSettings read_view(const Entry& entry) {
    ViewSettings view;
    entry.read("style", view.style, style_names);
    entry.read("color", view.color, quantity_names);
    if (const auto range = entry.find("range")) {
        view.range = read_range(*range);
        // The file's range is for the file's quantity.
        const auto color = entry.find("color");
        if (color && color->is_from_option() && !range->is_from_option()) view.range.reset();
    }
    if (const auto clip = entry.find("clip")) view.clip = read_clip(*clip);
    if (const auto camera = entry.find("camera")) view.camera = read_camera(*camera);
    return view;
}

}  // namespace spume::scene_file
