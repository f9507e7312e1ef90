// The keys of a scene's settings.
#include "sim/scene_file/keys.hpp"

#include <algorithm>

#include "sim/core/compute.hpp"
#include "sim/core/series.hpp"
#include "sim/scene/view.hpp"
#include "sim/scene_file/key_types.hpp"

namespace spume::scene_file {
namespace {

using namespace key_types;

Type time_section() {
    return section({
        {"end", duration(), "Simulated time, s.", required},
        {"cfl", positive(100), "The step, as a share of its bound. Above 0.9, a run is likely to diverge."},
        {"max_step", duration(), "The longest step, s."},
    });
}

Type compute_section() {
    return section({
        {"backend", choice(backend_names), "What runs the solver."},
        {"precision", choice(precision_names), "Of the solver's numbers."},
        {"sparse_product", choice(product_names), "Who multiplies in the implicit scheme on CUDA."},
    });
}

Type solver_section() {
    return section({
        {"pressure", choice(scheme_names),
         "Explicit is faster in violent flows; implicit has no acoustic noise."},
        {"smoothing_ratio", number(1, 3), "The smoothing length over the spacing."},
        {"sound_speed", positive(1e10), "In m/s. The explicit scheme's step shrinks as it corrections."},
        {"artificial_viscosity", number(0, 10), "The coefficient α."},
        {"density_diffusion", number(0, 1), "The coefficient δ of the explicit scheme."},
        {"shifting", choice(shifting_names), "Whether particles are shifted to stay evenly spread."},
        {"tolerance", number(1e-14, 0.1), "The relative residual of the solves for pressure and viscosity."},
        {"preconditioner", choice(preconditioner_names), "For the solves for pressure and viscosity."},
        {"viscosity", choice(viscous_scheme_names), "Implicit gives thick fluids longer steps."},
        {"smagorinsky", number(0, 1), "The constant of the model for eddies smaller than the particles."},
    });
}

Type domain_section(int dimensions) {
    const auto axes = std::span(axis_names).first(dimensions);
    Type domain = box(dimensions);
    for (Key& corner : domain.keys) corner.need = optional;
    domain.keys.push_back({"periodic", list(axes.size(), choice(axes)), "Axes along which it repeats."});
    return domain;
}

Type spectrum_section(int dimensions) {
    return section({
        {"name", {Kind::name}, "Names its files.", required},
        {"field", choice(field_names), "Makes it the energy spectrum of the flow.", one_of},
        {"probe", {Kind::name}, "Makes it the spectrum of this probe, or column of probes.csv.", one_of},
        {"grid", integer(4, 16384), "A field's nodes along the longest side of its box."},
        {"every", duration(), "Simulated seconds between a field's spectra."},
        {"box", box(dimensions), "A field's region."},
        {"window", integer(FramingRequest::shortest_window, scene_limits::probe_rows),
         "A probe's samples in a frame."},
        {"hop", integer(1, scene_limits::probe_rows), "A probe's samples from one frame to the next."},
        {"window_function", choice(window_names), "Tapers the data before the transform."},
    });
}

Type output_section() {
    const Type interval = number(0, 1e9);
    return section({
        {"probes_every", interval,
         "Simulated seconds between rows of probes.csv and totals.csv; 0 for none."},
        {"frames_every", interval, "Simulated seconds between particle frames; 0 for none."},
        {"checkpoint_every", interval, "Simulated seconds between checkpoints; 0 for none."},
        {"checkpoint_wall_seconds", interval, "Seconds by the clock between checkpoints; 0 for none."},
        {"fields", list(frame_field_names.size(), choice(frame_field_names)),
         "Further arrays in the frames."},
        {"pictures", integer(0, 20), "How many the report shows."},
    });
}

Type camera_section(int dimensions) {
    Type camera = section({
        {"target", point(dimensions), "The point that it looks at, m."},
        {"distance", length(), "From the target, m."},
        {"field_of_view", number(1, 120), "Degrees from the bottom of the picture to its top."},
    });
    for (const Key& angle : {Key{"azimuth", number(-360, 360), "Degrees from the x axis towards y."},
                             Key{"elevation", number(-90, 90), "Degrees above the horizontal."}}) {
        if (dimensions == 3) {
            camera.keys.push_back(angle);
        } else {
            camera.refusals.push_back({angle.name, "a 2D scene is seen flat; remove it"});
        }
    }
    return camera;
}

Type view_section(int dimensions) {
    const Type clip = section({{"point", point(dimensions), "On the plane, m.", required},
                               {"normal", point(dimensions), "Points to the hidden side.", required}});
    return section({
        {"style", choice(style_names), "Particles, or a smooth surface."},
        {"color", choice(quantity_names), "What the colours show."},
        {"range", list(2, number(-1e30, 1e30)), "The ends of the colour scale, in SI units."},
        {"clip", clip, "Hides all on one side of a plane."},
        {"camera", camera_section(dimensions), "From where the scene is seen."},
    });
}

std::vector<Key> setting_keys(int dimensions) {
    return {
        {"spacing", length(), "Distance between particles, m.", required},
        {"gravity", tuple(dimensions, number(-1e6, 1e6)), "In m/s². The last axis points up."},
        {"time", time_section(), "The length of the run, and of its steps.", required},
        {"compute", compute_section(), "Where the scene runs."},
        {"solver", solver_section(), "The numerical method."},
        {"domain", domain_section(dimensions), "A particle that leaves this box is lost."},
    };
}

std::vector<Key> result_keys(int dimensions) {
    return {
        {"spectra", list(scene_limits::spectra, spectrum_section(dimensions)), "Of the flow, and of probes."},
        {"output", output_section(), "What a run writes, and how often."},
        {"view", view_section(dimensions), "How the scene is drawn."},
    };
}

}  // namespace

std::vector<Key> leading_keys() {
    return {
        {"version", integer(1, 1), "Of the scene format."},
        {"dimensions", integer(2, 3), "In 2D, points have two entries, and masses are per metre of depth."}};
}

Type scene_type(int dimensions) {
    Type scene = section(leading_keys());
    for (const auto keys_of : {setting_keys, content_keys, result_keys})
        std::ranges::move(keys_of(dimensions), std::back_inserter(scene.keys));
    return scene;
}

}  // namespace spume::scene_file
