#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

Type clip_keys(ClipPlane& clip, int dimensions) {
    const Type normal =
        direction(clip.normal, dimensions, "the direction is zero; point it to the side that is hidden");
    return section({{"point", point(clip.point, dimensions), "m", "On the plane.", required},
                    {"normal", normal, "", "Points to the hidden side.", required}});
}

Type camera_keys(CameraSettings& camera, int dimensions) {
    const auto angle = [&](double& member, double most) {
        return refused_if(dimensions == 2, "a 2D scene is seen flat; remove it", number(member, -most, most));
    };
    constexpr Default framed = by_default("frames the scene");
    return section({
        {"target", maybe(camera.target, point, dimensions), "m", "The point that it looks at.", framed},
        {"distance", maybe(camera.distance, length), "m", "From the target.", framed},
        {"field_of_view", number(camera.field_of_view, 1, 120), "degrees",
         "From the bottom of the picture to its top."},
        {"azimuth", angle(camera.azimuth, 360), "degrees",
         "From the x axis towards y, to where the camera stands."},
        {"elevation", angle(camera.elevation, 90), "degrees", "Above the horizontal."},
    });
}

}  // namespace

Type view_keys(ViewSettings& view, int dimensions) {
    const Keys keys{
        {"style", choice(view.style, style_names), "", "Particles, a smooth surface, or no fluid at all.",
         by_default("`spheres`; in 3D, `hidden` if `solids` are coloured")},
        {"color", choice(view.color, quantity_names), "", "What the colours show."},
        {"range", maybe(view.range, rising_pair), "", "The two ends of the colour scale, in SI units.",
         by_default("what a fall from the top of the fluid would give")},
        {"solids", choice(view.solids, solid_colour_names), "",
         "Colours the solids by their pressure, or by its highest so far."},
        {"solids_range", maybe(view.solids_range, rising_pair), "Pa", "The two ends of that scale.",
         by_default("0 to the highest so far")},
        {"clip", maybe(view.clip, clip_keys, dimensions), "",
         "Hides all on the side of `point` that `normal` points to."},
        {"camera", camera_keys(view.camera, dimensions), "", "From where the scene is seen."},
    };
    return section(keys, [&view, dimensions](const Entry& entry) {
        // The fluid would hide the very faces that it presses on.
        const auto style = entry.find("style");
        if (view.solids != SolidColour::plain && dimensions == 3 &&
            (!style || (entry.at("solids").is_from_option() && !style->is_from_option())))
            view.style = Style::hidden;
        // The file's range is for the file's quantity.
        const auto color = entry.find("color");
        if (view.range && color && color->is_from_option() && !entry.at("range").is_from_option())
            view.range.reset();
    });
}

}  // namespace spume::scene_file
