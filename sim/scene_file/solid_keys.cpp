#include "sim/geometry/carving.hpp"
#include "sim/geometry/mass_properties.hpp"
#include "sim/geometry/surface.hpp"
#include "sim/scene/survey.hpp"
#include "sim/scene_file/sections.hpp"
#include "sim/shapes/mesh/model.hpp"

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

void check_roughness(const Entry& entry, const Solid& solid) {
    if (solid.roughness && solid.manning) entry.fail_as_a_whole("has roughness and manning; keep one");
    if (solid.is_rough() && solid.wall == WallKind::free_slip)
        entry.at("wall").fail(
            "a free-slip wall has no friction, so it cannot be rough; remove one of the two");
}

// An end of a cylinder that lies along an axis may also go by the name of a box's face.
Surface open_cylinder(const Entry& entry, const Cylinder& cylinder, const Solid& solid, const Scene& scene) {
    std::array<bool, 2> is_open = solid.open_ends;
    const Vec3 axis = glm::normalize(cylinder.end - cylinder.start);
    for (int face = 0; face < 6; ++face) {
        if (!solid.open.at(face)) continue;
        if (std::abs(axis[face / 2]) < 0.999)
            entry.fail("this cylinder has no such face; name its ends, start and end");
        is_open.at((axis[face / 2] > 0) == (face % 2 == 1) ? 1 : 0) = true;
    }
    Surface surface = surface_of(solid, 3, geometry::segments_for(cylinder.radius, 3, scene.spacing));
    // The first two vertices are the middles of the ends.
    std::erase_if(surface.triangles,
                  [&](const Triangle& triangle) { return triangle[0] < 2 && is_open.at(triangle[0]); });
    return surface;
}

// Any but an upright box becomes a vessel, as an open mesh does.
void open_faces(const Entry& entry, Solid& solid, const Scene& scene) {
    const Sketch& sketch = solid.sketch;
    const auto* cylinder = std::get_if<Cylinder>(&sketch.shape);
    if (!solid.container || (cylinder == nullptr && !std::holds_alternative<Box>(sketch.shape)))
        entry.fail("only a box or a cylinder with container: true has faces to open; remove it");
    if (cylinder == nullptr && solid.open_ends != std::array<bool, 2>{})
        entry.fail("a box has no start or end; name its faces, such as x_max");
    if (std::holds_alternative<Box>(solid.shape)) return;
    if (!sketch.without.empty() || scene.dimensions == 2)
        entry.fail(
            "a container that has `without`, or in 2D `rotate`, cannot have open faces too; draw its walls "
            "as a solid, `without` the space "
            "inside");
    Surface surface = cylinder != nullptr ? open_cylinder(entry, *cylinder, solid, scene)
                                          : surface_of({.shape = sketch.shape, .open = solid.open}, 3);
    for (Vec3& vertex : surface.vertices) vertex = geometry::turned(vertex, sketch, 3);
    if (surface.triangles.empty()) entry.fail("it leaves no wall; keep one face at least");
    solid.shape = mesh_of(std::make_shared<MeshModel>(std::move(surface), false));
}

void complete_solid(const Entry& entry, Solid& solid, const Scene& scene) {
    if (solid.name.empty()) solid.name = default_solid_name(scene.solids.size());
    if (std::ranges::count(scene.solids, solid.name, &Solid::name) > 0)
        entry.find("name").value_or(entry).fail(
            fmt::format("another solid is named '{}'; rename one", solid.name));
    if (solid.terrain) {
        complete_terrain(entry, *solid.terrain, solid, scene);
    } else {
        solid.shape = complete_shape(entry, solid.sketch, scene, solid.container ? 0 : 1);
    }
    if (!entry.children_of("open").empty()) open_faces(entry.at("open"), solid, scene);
    check_roughness(entry, solid);
    check_temperature(entry, bounds(solid.shape, scene.dimensions));

    if (solid.floating) {
        complete_floating(entry.at("floating"), *solid.floating, solid, scene.dimensions);
    } else if (!solid.terrain) {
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
    Names faces{"x_min", "x_max", "y_min", "y_max", "z_min", "z_max", "start", "end"};
    if (dimensions == 2) faces.resize(4);
    const auto is_open = [&solid](int face) -> bool& {
        return face < 6 ? solid.open.at(face) : solid.open_ends.at(face - 6);
    };
    const Key terrain{"terrain",
                      refused_if(dimensions == 2, "a terrain needs dimensions: 3; in 2D, use a polygon",
                                 maybe(solid.terrain, terrain_keys, std::ref(context))),
                      "", "Ground from a file of elevations. It is solid below.", one_of};
    const Keys keys{
        {"name", text(solid.name, Kind::name), "", "Unique among the solids. Probes and `--set` refer to it.",
         by_default("`solid_N`, N being its index from 0")},
        {"container", flag(solid.container), "", "Puts the fluid inside the shape, and the wall around it."},
        {"open", only_if(solid.container, subset_of(faces, is_open)), "",
         "Faces left out of a box container, or ends of a cylinder. A 2D box has none in z."},
        {"wall", choice(solid.wall, {"free_slip", "no_slip"}), "",
         "A real, smooth wall, or one with no friction.", derived("`no_slip`")},
        {"roughness", maybe(solid.roughness, number, 0, 100), "m",
         "The size of the sand that would be as rough.", by_default("smooth")},
        {"manning", maybe(solid.manning, number, 0.005, 0.5), "s/m^(1/3)",
         "Manning's n, in the place of `roughness`."},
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
    return section(joined(keys, shape_rows(solid.sketch, context, {terrain}, solid.terrain.has_value())),
                   [&](const Entry& entry) { complete_solid(entry, solid, context.scene); });
}

}  // namespace spume::scene_file
