// The keys of what a scene holds: materials, fluids, openings, solids and probes.
#include <algorithm>

#include "sim/scene_file/key_types.hpp"
#include "sim/scene_file/read_materials.hpp"

namespace spume::scene_file {
namespace {

using namespace key_types;

Type mesh_section() {
    return section({
        {"file",
         {Kind::text},
         "An STL, OBJ, PLY, 3MF or glTF file. The path starts at the scene's folder.",
         required},
        {"scale", number(1e-9, 1e9), "Metres in a unit of the file: 0.001 for millimetres."},
        {"rotate", tuple(3, number(-360, 360)), "Degrees about x, y and z in turn, after the scaling."},
        {"translate", point(3), "Metres, after the rotation."},
        {"close_holes", {Kind::flag}, "Whether small holes are patched."},
    });
}

Type with_shape(Type owner, int dimensions) {
    const Type position = point(dimensions);
    const Key radius{"radius", length(), "In metres.", required};
    const Type sphere = section({{"center", position, "In metres.", required}, radius});
    owner.keys.push_back({"box", box(dimensions), "A box along the axes.", one_of});
    owner.keys.push_back({"sphere", sphere, "A ball; in 2D, a disc.", one_of});
    if (dimensions == 3) {
        const Type cylinder = section({{"start", position, "The centre of one end, m.", required},
                                       {"end", position, "The centre of the other end, m.", required},
                                       radius});
        owner.keys.push_back({"cylinder", cylinder, "A cylinder with flat ends.", one_of});
        owner.keys.push_back({"mesh", mesh_section(), "A shape from a CAD file.", one_of});
        owner.refusals.push_back({"polygon", "a polygon needs dimensions: 2; use a box, sphere or cylinder"});
    } else {
        owner.keys.push_back({"polygon", list(scene_limits::polygon_vertices, position),
                              "The vertices of an outline that does not cross itself, m.", one_of});
        owner.refusals.push_back({"cylinder", "a cylinder needs dimensions: 3; in 2D, a sphere is a disc"});
        owner.refusals.push_back({"mesh", "a mesh needs dimensions: 3; in 2D, use a polygon"});
    }
    return owner;
}

Type rheology_section() {
    Type rheology = section({{"model", choice(rheology_names), "The law.", required}});
    for (const RheologyKey& key : rheology_keys)
        rheology.keys.push_back({key.name, {.range = key.range}, key.meaning});
    return rheology;
}

Type material_section() {
    const Type arrhenius = section({
        {"activation_energy", number(0, 1e7), "In J/mol.", required},
        {"reference_temperature", number(1, scene_limits::temperature),
         "At which the viscosity is as given, K.", required},
    });
    return section({
        {"density", number(1e-6, 1e6), "At rest, kg/m³."},
        {"kinematic_viscosity", number(0, 1e6), "In m²/s."},
        {"rheology", rheology_section(),
         "A viscosity that follows the shear rate, in the place of `kinematic_viscosity`."},
        {"arrhenius", arrhenius, "Makes the viscosity fall as the temperature corrections."},
        {"surface_tension", number(0, 1e6), "In N/m."},
        {"conductivity", number(0, 1e9), "Of heat, W/(m K)."},
        {"specific_heat", number(1e-6, 1e9), "In J/(kg K)."},
    });
}

Key material_key() {
    return {"material", {Kind::name}, "One of `materials`, or water."};
}

Type fluid_section(int dimensions) {
    Type fluid = section({
        material_key(),
        {"velocity", tuple(dimensions, {Kind::formula}), "At the start, m/s: a formula for each axis."},
        {"temperature", {Kind::formula}, "At the start, K: a formula in the coordinates."},
    });
    return with_shape(std::move(fluid), dimensions);
}

Type signal() {
    return {.kind = Kind::signal,
            .keys = {{"table", {Kind::text}, "A CSV file whose first column is the time, s.", required},
                     {"column", {Kind::text}, "The heading of the values.", required},
                     {"scale", number(-1e9, 1e9), "Turns the values into SI units, or degrees."}}};
}

Type waves_section(int dimensions) {
    return section({
        {"type", choice(paddle_names), "A piston slides, and a flap swings."},
        {"height", length(), "From trough to crest, m; of a spectrum, the significant height.", required},
        {"period", duration(), "In seconds; of a spectrum, the peak's.", required},
        {"depth", length(), "Of the still water at the paddle, m.", required},
        {"direction", point(dimensions), "In which the waves travel. It is level."},
        {"hinge", point(dimensions), "A point on a flap's axis, m."},
        {"ramp", number(0, 1e9), "The time in which the stroke rises from rest, s."},
        {"spectrum", choice(wave_spectrum_names), "One frequency, or an irregular sea."},
        {"gamma", number(1, 20), "How sharp JONSWAP's peak is."},
        {"seed", integer(0, 4294967295), "Picks JONSWAP's phases, alike on every machine."},
    });
}

Type motion_section(int dimensions) {
    const Key axis{"axis", point(3), "The direction of the axis.", required};
    Type rotation = section({{"center", point(dimensions), "A point on the axis, m."},
                             {"degrees", signal(), "Anticlockwise: a formula in t, or a table.", required}});
    if (dimensions == 3) {
        rotation.keys.push_back(axis);
    } else {
        rotation.refusals.push_back(
            {axis.name, "in 2D a solid turns in its plane, anticlockwise for positive degrees; remove it"});
    }
    return section({
        {"translation", tuple(dimensions, signal()), "For each axis a formula in t, or a table, m."},
        {"rotation", rotation, "A turn about one axis."},
        {"waves", waves_section(dimensions), "A wave maker's stroke, in the place of the others."},
    });
}

Type floating_section(int dimensions) {
    std::vector<std::string_view> freedoms;
    std::ranges::remove_copy(freedom_names(dimensions), std::back_inserter(freedoms), "");
    const Type speed = number(-scene_limits::initial_speed, scene_limits::initial_speed);
    return section({
        {"density", number(1e-6, 1e6), "Of the whole shape, kg/m³.", one_of},
        {"mass", positive(1e30), "In kg; in 2D, per metre.", one_of},
        {"center_of_mass", point(dimensions), "As drawn, m."},
        {"inertia", dimensions == 3 ? list(6, number(-1e30, 1e30)) : positive(1e30),
         "About the centre of mass, kg m²: xx, yy and zz, and perhaps xy, xz and yz; in 2D, one number, per "
         "metre."},
        {"velocity", tuple(dimensions, speed), "At the start, m/s."},
        {"angular_velocity", dimensions == 3 ? tuple(3, speed) : speed, "At the start, degrees/s."},
        {"locked", list(freedoms.size(), choice(freedoms)), "The ways in which it may not move."},
        {"friction", number(0, 10), "Coulomb's coefficient against other solids."},
    });
}

Type solid_section(int dimensions) {
    const auto faces = std::span(face_names).first(2 * static_cast<std::size_t>(dimensions));
    Type solid = section({
        {"name", {Kind::name}, "By which probes and --set refer to it."},
        {"container", {Kind::flag}, "Puts the fluid inside the shape, and the wall around it."},
        {"open", list(faces.size(), choice(faces)), "Faces left out of a box container."},
        {"wall", choice(wall_names), "Whether the fluid slides along it."},
        {"motion", motion_section(dimensions), "A prescribed path."},
        {"surface_velocity", tuple(dimensions, {Kind::formula}),
         "Slides the surface like a belt, m/s: a formula for each axis. The wall is then no_slip."},
        {"temperature", {Kind::formula}, "A formula in the coordinates, K. Without it, the solid insulates."},
        {"floating", floating_section(dimensions), "Makes it a free body, in the place of `motion`."},
    });
    return with_shape(std::move(solid), dimensions);
}

Type with_gate(Type owner, int dimensions) {
    owner.keys.insert(owner.keys.begin(),
                      {{"center", point(dimensions), "In metres.", required},
                       {"direction", point(dimensions), "Of the flow through it.", required},
                       {"size", tuple(dimensions - 1, length()), "Width and height, m; in 2D, one length."},
                       {"radius", length(), "In the place of `size`, m."}});
    return owner;
}

Type inlet_section(int dimensions) {
    Type inlet = section({
        material_key(),
        {"speed", {Kind::flow}, "Along `direction`, m/s: a formula in the coordinates and t.", one_of},
        {"velocity", tuple(dimensions, {Kind::flow}),
         "A formula in the coordinates and t for each axis, m/s.", one_of},
        {"discharge", signal(), "A formula in t, or a table, m³/s; in 2D, m²/s.", one_of},
        {"temperature", {Kind::formula}, "A formula in the coordinates, K."},
    });
    return with_gate(std::move(inlet), dimensions);
}

Type outlet_section(int dimensions) {
    Type outlet = section({
        {"pressure", number(-1e9, 1e9), "The gauge pressure behind it, Pa."},
        {"level", number(-scene_limits::coordinate, scene_limits::coordinate),
         "The height of still fluid behind it, m. Without it, the flow falls freely out."},
    });
    return with_gate(std::move(outlet), dimensions);
}

Type absorber_section(int dimensions) {
    return section({
        {"box", box(dimensions), "The zone.", required},
        {"direction", point(dimensions), "In which the damping corrections."},
        {"strength", positive(1e9), "The rate of damping at the far end, 1/s."},
    });
}

Type probe_section(int dimensions) {
    Type measured = section(signal().keys);
    measured.keys.push_back({"against", {Kind::text}, "Which of the probe's columns it is compared with."});
    return section({
        {"name", {Kind::name}, "Heads its columns in probes.csv.", required},
        {"height", point(dimensions - 1), "Records the fluid's depth in this vertical column, m.", one_of},
        {"pressure", point(dimensions), "Records the gauge pressure at this point, Pa.", one_of},
        {"velocity", point(dimensions), "Records the velocity at this point, m/s.", one_of},
        {"temperature", point(dimensions), "Records the temperature at this point, K.", one_of},
        {"front", point(dimensions), "Records how far the fluid reaches in this direction, m.", one_of},
        {"discharge", with_gate(section({}), dimensions),
         "Records the flow through a rectangle or a disc, m³/s; in 2D, through a line, m²/s.", one_of},
        {"force",
         {Kind::name},
         "Records the fluid's force, N, and torque, N m, on the solid of this name.",
         one_of},
        {"pose",
         {Kind::name},
         "Records the place, m, and the turn, degrees, of the solid of this name.",
         one_of},
        {"attached_to", {Kind::name}, "The solid that the probe moves with."},
        {"measured", measured, "A record that the report compares it with."},
    });
}

}  // namespace

std::vector<Key> content_keys(int dimensions) {
    constexpr std::size_t most = scene_limits::items;
    return {
        {"materials", named(most, material_section()),
         "Each under a name of your choice. Water needs no entry."},
        {"fluids", list(most, fluid_section(dimensions)), "Where fluid starts. Solids carve it away."},
        {"inlets", list(most, inlet_section(dimensions)), "Where fluid enters."},
        {"outlets", list(most, outlet_section(dimensions)), "Where fluid leaves."},
        {"solids", list(most, solid_section(dimensions)), "Tanks, obstacles, paddles and floating bodies."},
        {"absorbers", list(most, absorber_section(dimensions)), "Zones that damp waves."},
        {"probes", list(most, probe_section(dimensions)), "What probes.csv records."},
    };
}

}  // namespace spume::scene_file
