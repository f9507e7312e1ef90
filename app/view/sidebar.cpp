#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "app/view/actions.hpp"
#include "app/view/panels.hpp"
#include "app/view/saving.hpp"
#include "sim/core/units.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume::view {
namespace {

void draw_files(Desk& desk) {
    heading(desk.painter->scene().name);
    tooltip(desk.status.path.string());
    key_button(desk, "Open", "O", share_of_row(5));
    ImGui::SameLine();
    key_button(desk, "Save", "Ctrl+S", share_of_row(4));
    ImGui::SameLine();
    key_button(desk, "Photo", "S", share_of_row(3));
    ImGui::SameLine();
    key_button(desk, "Record", "V", share_of_row(2), desk.film != nullptr);
    ImGui::SameLine();
    key_button(desk, "Keys", "H", share_of_row(1));
}

void draw_range(Desk& desk) {
    Interval range = desk.painter->colour_range();
    const auto edit = [&](const char* id, double& end, int left_in_row) {
        const std::optional<std::string> text = field(desk, id, end, left_in_row, 9);
        if (!text) return;
        const char* last = text->data() + text->size();
        const bool is_number = std::from_chars(text->data(), last, end).ptr == last && std::abs(end) < 1e30;
        if (is_number && range.low < range.high)
            desk.view.range = range;
        else
            announce(desk, "The range needs two numbers, with the lower one first");
    };
    row("Range");
    edit("low", range.low, 3);
    edit("high", range.high, 2);
    if (ImGui::Button("Fit", {share_of_row(1), 0}))
        desk.view.range = render::fitted_range(desk.painter->dots());
    tooltip("Fit the range to the particles as they are now");
}

void draw_colour(Desk& desk) {
    row("Colour");
    const auto chosen =
        menu("##colour", quantity_names, static_cast<std::size_t>(desk.view.color), share_of_row(1));
    if (chosen) set_colour(desk, static_cast<Quantity>(*chosen));
    if (desk.view.color != Quantity::material) draw_range(desk);
}

void draw_clip(Desk& desk) {
    static constexpr std::array<std::string_view, 4> names{"off", "x", "y", "z"};
    const Scene& scene = desk.painter->scene();
    const Box box = render::stage_bounds(scene);
    std::optional<ClipPlane>& clip = desk.view.clip;
    int axis = 0;
    for (int other = 1; clip && other < 3; ++other) {
        if (std::abs(clip->normal[other]) > std::abs(clip->normal[axis])) axis = other;
    }
    if (const auto chosen =
            choice("Clip", std::span(names).first(1 + scene.dimensions), clip ? 1 + axis : 0)) {
        clip.reset();
        if (*chosen > 0) clip_across(desk, static_cast<int>(*chosen) - 1);
    }
    if (!clip) return;
    row("Plane at");
    ImGui::SetNextItemWidth(2 * share_of_row(3) + ImGui::GetStyle().ItemSpacing.x);
    ImGui::SliderScalar("##plane", ImGuiDataType_Double, &clip->point[axis], &box.min[axis], &box.max[axis],
                        "%.4g m", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
    if (ImGui::Button("Flip", {share_of_row(1), 0})) clip->normal = Vec3(0) - clip->normal;
}

void draw_view(Desk& desk) {
    if (const auto style = choice("Style", style_names, static_cast<std::size_t>(desk.view.style))) {
        desk.view.style = static_cast<Style>(*style);
    }
    if (desk.view.style == Style::spheres) draw_colour(desk);
    draw_clip(desk);
    static constexpr std::array<std::string_view, 3> samples{"off", "2×2", "3×3"};
    if (const auto chosen = choice("Antialias", samples, desk.antialias - 1))
        desk.antialias = static_cast<int>(*chosen) + 1;
}

// What is typed goes through the scene's own reader, which knows the limits and how to word a mistake.
void setting(Desk& desk, const char* label, const std::string& key, double value, const char* note = "") {
    row(label);
    if (const auto text = field(desk, key, value)) desk.session.change(key + "=" + *text);
    tooltip(key + note);
}

void draw_gravity(Desk& desk, const Scene& scene) {
    row("Gravity (m/s²)");
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        const auto text =
            field(desk, fmt::format("gravity{}", axis), scene.gravity[axis], scene.dimensions - axis);
        if (!text) continue;
        std::vector<std::string> parts(scene.dimensions);
        for (int other = 0; other < scene.dimensions; ++other) {
            parts[other] = other == axis ? *text : fmt::to_string(scene.gravity[other]);
        }
        desk.session.change(fmt::format("gravity=[{}]", fmt::join(parts, ", ")));
    }
}

void draw_physics(Desk& desk, const Scene& scene) {
    draw_gravity(desk, scene);
    if (const Material& material = scene.densest();
        scene.used_materials().size() == 1 && !material.rheology) {
        setting(desk, "Viscosity (m²/s)", fmt::format("materials.{}.kinematic_viscosity", material.name),
                material.kinematic_viscosity);
    }
    setting(desk, "Sound speed (m/s)", "solver.sound_speed", scene.solver.sound_speed);
    setting(desk, "Artificial viscosity", "solver.artificial_viscosity", scene.solver.artificial_viscosity);
    if (scene.is_implicit())
        setting(desk, "Tolerance", "solver.tolerance", scene.solver.tolerance);
    else
        setting(desk, "Density diffusion", "solver.density_diffusion", scene.solver.density_diffusion);
    setting(desk, "Smoothing ratio", "solver.smoothing_ratio", scene.solver.smoothing_ratio);
    setting(desk, "CFL number", "time.cfl", scene.time.cfl);
    setting(desk, "Spacing (m)", "spacing", scene.spacing, "; a change restarts the run");
}

void draw_device(Desk& desk, const SolverStatus& solver) {
    const auto backends = std::span(backend_names).subspan(1);
    if (const auto chosen =
            choice("Backend", backends, static_cast<std::size_t>(solver.device.backend) - 1)) {
        desk.session.change(fmt::format("compute.backend={}", backends[*chosen]));
    }
    if (const auto chosen =
            choice("Precision", precision_names, static_cast<std::size_t>(solver.device.precision))) {
        desk.session.change(fmt::format("compute.precision={}", precision_names[*chosen]));
    }
    if (const auto chosen = choice("Pressure", scene_file::scheme_names, solver.effort ? 1 : 0))
        desk.session.change(fmt::format("solver.pressure={}", scene_file::scheme_names.at(*chosen)));
    if (const std::optional<SolveEffort>& effort = solver.effort)
        fact("Solve", fmt::format("{:.0f} iterations to {:.1e}", effort->iterations, effort->residual));
    fact("Device", solver.device.name + (solver.device.software ? ", in software" : ""));
    tooltip(fmt::format("{}\nThe picture is drawn on {}", solver.device.driver, desk.drawing_device));
    fact("Memory", format_bytes(static_cast<double>(solver.device_bytes)));
    fact("Particles",
         fmt::format("{} + {} wall", format_count(solver.particles), format_count(solver.wall_particles)));
    if (solver.lost_particles > 0) fact("Left the domain", format_count(solver.lost_particles));
    fact("Step set by", std::string(solver.step_cause));
}

void draw_passes(const SolverStatus& solver) {
    double total = 0;
    for (const PassTime& time : solver.passes) total += time.seconds;
    if (total == 0) return say("No step has been timed yet.", colours::quiet_text);
    const auto duration = [&](double seconds) {
        return total < 1e-3 ? fmt::format("{:.1f} µs", 1e6 * seconds)
                            : fmt::format("{:.3f} ms", 1e3 * seconds);
    };
    say(fmt::format("{} in step {}", duration(total), format_count(solver.steps)));
    for (const PassTime& time : solver.passes) {
        // The name comes last, and over its bar, since it can be longer than a label.
        say(duration(time.seconds), colours::quiet_text);
        ImGui::SameLine(lines(5));
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const auto width = static_cast<float>(time.seconds / total) * ImGui::GetContentRegionAvail().x;
        ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width + 1, corner.y + lines(1)},
                                                  colours::hovered);
        say(time.pass);
    }
}

void draw_warnings(const Status& status) {
    if (status.warnings.empty() || !section("Warnings")) return;
    for (const std::string& warning : status.warnings) say(warning, colours::warning);
}

void draw_run(const Desk& desk) {
    fact("Frames", format_count(desk.status.frames));
    fact("Particles", format_count(desk.painter->ids().size()));
    fact("Spacing", fmt::format("{:g} m", desk.painter->scene().spacing));
    fact("Drawn on", desk.drawing_device);
}

}  // namespace

void draw_sidebar(Desk& desk, const Placement& placement) {
    panel("sidebar", placement, ImGuiWindowFlags_NoBringToFrontOnFocus, [&] {
        draw_files(desk);
        if (section("View")) draw_view(desk);
        if (const std::optional<SolverStatus>& solver = desk.status.solver) {
            if (section("Physics")) draw_physics(desk, *desk.status.scene);
            if (section("Compute")) draw_device(desk, *solver);
            draw_warnings(desk.status);
            if (section("Time for each pass")) draw_passes(*solver);
        } else {
            draw_warnings(desk.status);
            if (section("Run")) draw_run(desk);
        }
    });
}

}  // namespace spume::view
