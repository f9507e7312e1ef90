// The root of the table, and the settings. A plain key takes a member and a row that is bound to it.
// scripts/key_tables.py then brings the manual up to date.
#include "sim/scene_file/keys.hpp"

#include "sim/scene_file/sections.hpp"

namespace spume::scene_file {
namespace {

Type time_keys(TimeSettings& time) {
    return section({
        {"end", duration(time.end), "s", "Simulated time.", required},
        {"cfl", positive(time.cfl, 100), "",
         "The step, as a fraction of h / sound speed; if implicit, of 0.25 h / the largest speed. Above 1.1, "
         "a run is likely to diverge.",
         derived("1")},
        {"max_step", maybe(time.max_step, duration), "s", "The longest step."},
    });
}

Type compute_keys(ComputeSettings& compute) {
    return section({
        {"backend", choice(compute.backend, backend_names), "", "What runs the solver."},
        {"precision", choice(compute.precision, precision_names), "", "Of the solver's numbers."},
        {"sparse_product", choice(compute.sparse_product, product_names), "",
         "How a solve on a GPU multiplies by its matrix. It changes results by rounding."},
    });
}

Type solver_keys(SolverSettings& solver) {
    return section({
        {"pressure", choice(solver.pressure, scheme_names), "",
         "Explicit is faster in violent flows; implicit has no acoustic noise."},
        {"smoothing_ratio", number(solver.smoothing_ratio, 1, 3), "",
         "The smoothing length h over the spacing. The support radius is 2h."},
        {"sound_speed", positive(solver.sound_speed, 1e10), "m/s",
         "The speed of sound. The explicit scheme's step shrinks as it rises; the implicit one's does not.",
         derived()},
        {"artificial_viscosity", number(solver.artificial_viscosity, 0, 10), "",
         "The coefficient α. It damps only motion that the particles do not resolve."},
        {"density_diffusion", number(solver.density_diffusion, 0, 1), "",
         "The coefficient δ. Explicit only."},
        {"shifting", choice(solver.shifting, {"auto", "true", "false"}), "",
         "Whether particles are shifted to stay evenly spread. `auto` is `true`."},
        {"tolerance", number(solver.tolerance, 1e-14, 0.1), "",
         "The relative residual of the solves for pressure and viscosity."},
        {"preconditioner", choice(solver.preconditioner, {"auto", "jacobi", "multigrid"}), "",
         "For the solves for pressure and viscosity."},
        {"viscosity", choice(solver.viscosity, {"auto", "explicit", "implicit"}), "",
         "Implicit takes a solve, and gives thick fluids longer steps."},
        {"smagorinsky", number(solver.smagorinsky, 0, 1), "",
         "The constant of the model for eddies smaller than the particles."},
    });
}

// One that gives at most so many `things` in the run.
Type interval(double& member, const double& end, double most, std::string_view things) {
    return then(number(member, 0, 1e9), [&member, &end, most, things](const Entry& entry) {
        if (member == 0 || member >= end / most) return;
        entry.fail(
            fmt::format("gives {:.3g} {} in {:g} s, and the limit is {:.0f}; give at least {}, or 0 for none",
                        end / member, things, end, most, end / most));
    });
}

Type output_keys(OutputSettings& output, const double& end) {
    return section({
        {"probes_every", interval(output.probes_every, end, scene_limits::probe_rows, "rows"), "s",
         "Between rows of `probes.csv` and `totals.csv`. 0 for none; at most 10⁷ rows.", derived()},
        {"frames_every", interval(output.frames_every, end, scene_limits::frames, "frames"), "s",
         "Between particle frames. 0 for none; at most 10⁵ frames.", derived()},
        {"format", choice(output.format, {"vtu", "vtkhdf"}), "",
         "A file for each frame of the fluid, or one for all."},
        {"checkpoint_every", number(output.checkpoint_every, 0, 1e9), "s",
         "Simulated time between checkpoints. 0 for none."},
        {"checkpoint_wall_seconds", number(output.checkpoint_wall_seconds, 0, 1e9), "s",
         "Time by the clock between checkpoints. 0 for none."},
        {"fields", subset(output.fields, {"shear_rate", "viscosity"}), "", "Further arrays in the frames.",
         by_default("both if the viscosity varies, else `[]`")},
        {"wall_loads", flag(output.wall_loads), "",
         "Whether the solids' frames have the pressure and the shear stress."},
        {"window", maybe(output.window, rising_pair), "s", "`[start, end]`: the span of every statistic.",
         by_default("the whole run")},
        {"pictures", integer(output.pictures, 0, 20), "", "How many the report shows."},
    });
}

}  // namespace

Scene blank_scene(int dimensions) {
    Scene scene{.dimensions = dimensions, .materials = {Material{}}};
    scene.gravity[scene.up_axis()] = -9.81;
    return scene;
}

Type scene_keys(Context& context) {
    constexpr std::size_t most = scene_limits::items;
    Scene& scene = context.scene;
    const Type version{.kind = Kind::integer, .range = {1, 1}, .write = [] { return Json(1); }};
    return section({
        {"version", version, "", "Of the scene format."},
        {"dimensions", integer(scene.dimensions, 2, 3), "",
         "In 2D, points have two entries, and masses are per metre of depth.", by_default("3")},
        {"spacing", length(scene.spacing), "m", "Distance between particles.", required},
        {"time", time_keys(scene.time), "", "The length of the run, and of its steps.", required},
        {"gravity", gravity_keys(context), "m/s²",
         "For each axis a number up to 1e6, a formula in `t`, or a table. The last axis points up.",
         by_default("9.81 down the last axis")},
        {"compute", compute_keys(scene.compute), "", "Where the scene runs."},
        {"solver", solver_keys(scene.solver), "", "The numerical method."},
        {"domain", domain_keys(scene), "", "A particle that leaves this box is lost."},
        {"materials", material_list(scene.materials), "",
         "Density, rheology, heat and surface tension, under names of your choice. Water needs no entry."},
        {"fluids", list(scene.fluids, most, fluid_keys, std::ref(context)), "",
         "Where fluid starts. Solids carve it away."},
        {"inlets", list(scene.inlets, most, inlet_keys, std::ref(context)), "", "Where fluid enters."},
        {"outlets", list(scene.outlets, most, outlet_keys, std::ref(context)), "",
         "Where fluid leaves, or meets a reservoir."},
        {"solids",
         then(list(scene.solids, scene_limits::solids, solid_keys, std::ref(context)),
              [&](const Entry& /*entry*/) { fill_pools(scene); }),
         "", "Tanks, obstacles, paddles and floating bodies."},
        {"links", list(scene.links, most, link_keys, std::ref(scene)), "",
         "Hinges, sliders, balls, springs and lines that hold floating bodies."},
        {"absorbers", list(scene.absorbers, most, absorber_keys, std::ref(scene)), "",
         "Zones that damp waves."},
        {"probes", list(scene.probes, most, probe_keys, std::ref(context)), "", "What `probes.csv` records."},
        {"spectra", list(scene.spectra, scene_limits::spectra, spectrum_keys, std::ref(scene)), "",
         "Of the flow, and of probes."},
        {"output", output_keys(scene.output, scene.time.end), "", "What a run writes, and how often."},
        {"view", view_keys(scene.view, scene.dimensions), "", "How the scene is drawn."},
    });
}

const Type& scene_type(int dimensions) {
    static std::array contexts{Context{blank_scene(2)}, Context{blank_scene(3)}};
    static const std::array types{scene_keys(contexts[0]), scene_keys(contexts[1])};
    return types.at(dimensions - 2);
}

}  // namespace spume::scene_file
