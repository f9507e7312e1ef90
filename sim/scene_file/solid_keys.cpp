#include "sim/geometry/mass_properties.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

void complete_sliding(const Entry& owner, const VectorFormula& formula, Solid& solid, int dimensions) {
    const Entry entry = owner.at("surface_velocity");
    if (solid.wall == WallKind::free_slip)
        entry.fail("a free-slip wall cannot drag the fluid along; set wall: no_slip");
    const std::optional<double> speed = top_speed_on(formula, bounds(solid.shape, dimensions));
    if (!speed || *speed > scene_limits::initial_speed)
        entry.fail_as_a_whole("it is not a finite speed on the solid; check the formulas");
    solid.top_speed += *speed;
}

void complete_solid(const Entry& entry, Solid& solid, const Scene& scene) {
    if (solid.name.empty()) solid.name = default_solid_name(scene.solids.size());
    if (std::ranges::count(scene.solids, solid.name, &Solid::name) > 0)
        entry.find("name").value_or(entry).fail(
            fmt::format("another solid is named '{}'; rename one", solid.name));
    const auto* box = std::get_if<Box>(&solid.shape);
    if (box != nullptr) check_box(entry.at("box"), *box, scene.dimensions, solid.container ? 0 : 1);
    if (!entry.children_of("open").empty() && (!solid.container || box == nullptr))
        entry.at("open").fail("only a box with container: true has faces to open; remove it");
    check_temperature(entry, bounds(solid.shape, scene.dimensions));

    if (solid.floating) {
        complete_floating(entry.at("floating"), *solid.floating, solid, scene.dimensions);
    } else {
        solid.center = mass_properties_of(solid.shape, scene.dimensions).center;
    }
    if (solid.motion) complete_motion(entry.at("motion"), *solid.motion, solid, scene);
    if (solid.floating) complete_drive(entry, *solid.floating, solid, scene);
    if (solid.surface_velocity) complete_sliding(entry, *solid.surface_velocity, solid, scene.dimensions);
}

}  // namespace

std::size_t solid_named(const Entry& name, const Scene& scene) {
    if (scene.solids.empty()) name.fail("the scene has no solids; add one of this name");
    Names names;
    for (const Solid& solid : scene.solids) names.push_back(solid.name);
    return name.choice(names);
}

Type solid_by_name(std::size_t& index, const Scene& scene) {
    Type type{.kind = Kind::name, .write = [&] { return Json(scene.solids.at(index).name); }};
    type.read = [&](const Entry& name) { index = solid_named(name, scene); };
    return type;
}

Type solid_keys(Solid& solid, Context& context) {
    const int dimensions = context.scene.dimensions;
    Names faces{"x_min", "x_max", "y_min", "y_max", "z_min", "z_max"};
    if (dimensions == 2) faces.resize(4);
    const Keys keys{
        {"name", text(solid.name, Kind::name), "", "Unique among the solids. Probes and `--set` refer to it.",
         by_default("`solid_N`, N being its index from 0")},
        {"container", flag(solid.container), "", "Puts the fluid inside the shape, and the wall around it."},
        {"open", only_if(solid.container, subset(solid.open, faces)), "",
         "Faces left out of a box container. A 2D one has none in z."},
        {"wall", choice(solid.wall, {"free_slip", "no_slip"}), "",
         "A real, smooth wall, or one with no friction.", derived("`no_slip`")},
        {"motion", maybe(solid.motion, motion_keys, std::ref(context)), "", "A prescribed path."},
        {"surface_velocity", maybe(solid.surface_velocity, formulas, dimensions, Kind::formula), "m/s",
         "Slides the surface like a belt: a formula for each axis."},
        {"temperature", maybe(solid.temperature, text, Kind::formula), "K",
         "A formula in the coordinates. Without it, the solid insulates."},
        {"contact_angle", maybe(solid.contact_angle, number, 30, 150), "degrees",
         "At which a fluid with surface tension meets it, measured through that fluid.", by_default("90")},
        {"floating", maybe(solid.floating, floating_keys, std::ref(solid), std::ref(context)), "",
         "Makes it a free body. With `motion`, it follows that in its `locked` axes."},
    };
    return section(joined(keys, shape_rows(solid.shape, context)),
                   [&](const Entry& entry) { complete_solid(entry, solid, context.scene); });
}

}  // namespace spume::scene_file
