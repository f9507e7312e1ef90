#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/view/actions.hpp"
#include "app/view/panels.hpp"
#include "app/view/saving.hpp"
#include "sim/core/units.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume::view {
namespace {

void draw_files(UiState& ui) {
    heading(ui.renderer->scene().name);
    tooltip(ui.status.path.string());
    key_button(ui, "Open", "O", share_of_row(5));
    ImGui::SameLine();
    key_button(ui, "Save", "Ctrl+S", share_of_row(4));
    ImGui::SameLine();
    key_button(ui, "Photo", "S", share_of_row(3));
    ImGui::SameLine();
    key_button(ui, "Record", "V", share_of_row(2), ui.film != nullptr);
    ImGui::SameLine();
    key_button(ui, "Keys", "H", share_of_row(1));
    key_button(ui, "Edit", "E", share_of_row(4), ui.editor.is_open);
    ImGui::SameLine();
    key_button(ui, "Gauge", "G", share_of_row(3), ui.tool == Tool::gauge);
    ImGui::SameLine();
    key_button(ui, "Sensor", "T", share_of_row(2), ui.tool == Tool::sensor);
    ImGui::SameLine();
    key_button(ui, "Section", "D", share_of_row(1), ui.tool == Tool::section);
}

// Says whether Fit was pressed.
bool draw_range(UiState& ui, Interval shown, std::optional<Interval>& chosen, const char* fit_does) {
    const auto edit = [&](const char* id, double& end, int left_in_row) {
        const std::optional<std::string> text = field(ui, id, end, left_in_row, 9);
        if (!text) return;
        end = number_in(*text).value_or(NAN);
        if (shown.low < shown.high)
            chosen = shown;
        else
            announce(ui, "The range needs two numbers, with the lower one first");
    };
    ImGui::PushID(&chosen);
    row("Range");
    edit("low", shown.low, 3);
    edit("high", shown.high, 2);
    const bool is_pressed = ImGui::Button("Fit", {share_of_row(1), 0});
    tooltip(fit_does);
    ImGui::PopID();
    return is_pressed;
}

void draw_solids(UiState& ui) {
    row("Solids");
    if (const auto chosen =
            menu("##solids", solid_colour_names, static_cast<std::size_t>(ui.view.solids), share_of_row(1)))
        colour_solids(ui, static_cast<SolidColour>(*chosen));
    const std::optional<render::ColourScale>& scale = ui.renderer->solids_scale();
    if (scale && draw_range(ui, scale->expected, ui.view.solids_range, "Follow the highest pressure so far"))
        ui.view.solids_range.reset();
}

void draw_colour(UiState& ui) {
    row("Colour");
    const auto chosen =
        menu("##colour", quantity_names, static_cast<std::size_t>(ui.view.color), share_of_row(1));
    if (chosen) set_colour(ui, static_cast<Quantity>(*chosen));
    if (ui.view.color != Quantity::material && draw_range(ui, ui.renderer->colour_range(), ui.view.range,
                                                          "Fit the range to the particles as they are now"))
        ui.view.range = render::fitted_range(ui.renderer->dots());
}

void draw_clip(UiState& ui) {
    static constexpr std::array<std::string_view, 4> names{"off", "x", "y", "z"};
    const Scene& scene = ui.renderer->scene();
    const Box box = render::stage_bounds(scene);
    std::optional<ClipPlane>& clip = ui.view.clip;
    int axis = 0;
    for (int other = 1; clip && other < 3; ++other) {
        if (std::abs(clip->normal[other]) > std::abs(clip->normal[axis])) axis = other;
    }
    if (const auto chosen =
            choice("Clip", std::span(names).first(1 + scene.dimensions), clip ? 1 + axis : 0)) {
        clip.reset();
        if (*chosen > 0) clip_across(ui, static_cast<int>(*chosen) - 1);
    }
    if (!clip) return;
    row("Plane at");
    ImGui::SetNextItemWidth(2 * share_of_row(3) + ImGui::GetStyle().ItemSpacing.x);
    ImGui::SliderScalar("##plane", ImGuiDataType_Double, &clip->point[axis], &box.min[axis], &box.max[axis],
                        "%.4g m", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
    if (ImGui::Button("Flip", {share_of_row(1), 0})) clip->normal = Vec3(0) - clip->normal;
}

void draw_view(UiState& ui) {
    row("Fluid");
    if (const auto style =
            menu("##style", style_names, static_cast<std::size_t>(ui.view.style), share_of_row(1))) {
        ui.view.style = static_cast<Style>(*style);
    }
    if (ui.view.style == Style::spheres) draw_colour(ui);
    draw_solids(ui);
    draw_clip(ui);
    static constexpr std::array<std::string_view, 3> samples{"off", "2×2", "3×3"};
    if (const auto chosen = choice("Antialias", samples, ui.antialias - 1))
        ui.antialias = static_cast<int>(*chosen) + 1;
}

void draw_gravity(UiState& ui, const Scene& scene) {
    row("Gravity (m/s²)");
    for (int axis = 0; axis < scene.dimensions; ++axis) {
        const auto text =
            field(ui, fmt::format("gravity{}", axis), scene.gravity[axis], scene.dimensions - axis);
        if (!text) continue;
        // The signals of the other axes stay.
        if (scene.varying_gravity) return ui.session.change(fmt::format("gravity.{}={}", axis, *text));
        std::vector<std::string> parts(scene.dimensions);
        for (int other = 0; other < scene.dimensions; ++other) {
            parts[other] = other == axis ? *text : fmt::to_string(scene.gravity[other]);
        }
        ui.session.change(fmt::format("gravity=[{}]", fmt::join(parts, ", ")));
    }
}

void draw_physics(UiState& ui, const Scene& scene) {
    draw_gravity(ui, scene);
    if (const Material& material = scene.densest();
        scene.used_materials().size() == 1 && !material.rheology) {
        setting(ui, "Viscosity (m²/s)", fmt::format("materials.{}.kinematic_viscosity", material.name),
                material.kinematic_viscosity);
    }
    setting(ui, "Sound speed (m/s)", "solver.sound_speed", scene.solver.sound_speed);
    setting(ui, "Artificial viscosity", "solver.artificial_viscosity", scene.solver.artificial_viscosity);
    if (scene.is_implicit())
        setting(ui, "Tolerance", "solver.tolerance", scene.solver.tolerance);
    else
        setting(ui, "Density diffusion", "solver.density_diffusion", scene.solver.density_diffusion);
    setting(ui, "Smoothing ratio", "solver.smoothing_ratio", scene.solver.smoothing_ratio);
    setting(ui, "CFL number", "time.cfl", scene.time.cfl);
    setting(ui, "Spacing (m)", "spacing", scene.spacing, "; a change restarts the run");
}

void draw_device(UiState& ui, const SolverStatus& solver) {
    const auto backends = std::span(backend_names).subspan(1);
    if (const auto chosen =
            choice("Backend", backends, static_cast<std::size_t>(solver.device.backend) - 1)) {
        ui.session.change(fmt::format("compute.backend={}", backends[*chosen]));
    }
    if (const auto chosen =
            choice("Precision", precision_names, static_cast<std::size_t>(solver.device.precision))) {
        ui.session.change(fmt::format("compute.precision={}", precision_names[*chosen]));
    }
    if (const auto chosen = choice("Pressure", scene_file::scheme_names, solver.effort ? 1 : 0))
        ui.session.change(fmt::format("solver.pressure={}", scene_file::scheme_names.at(*chosen)));
    if (const std::optional<SolveEffort>& effort = solver.effort)
        fact("Solve", fmt::format("{:.0f} iterations to {:.1e}", effort->iterations, effort->residual));
    fact("Device", solver.device.name + (solver.device.software ? ", in software" : ""));
    tooltip(fmt::format("{}\nThe picture is drawn on {}", solver.device.driver, ui.drawing_device));
    fact("Memory", format_bytes(static_cast<double>(solver.device_bytes)));
    fact("Particles",
         fmt::format("{} + {} wall", format_count(solver.particles), format_count(solver.wall_elements)));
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

void draw_run(const UiState& ui) {
    fact("Frames", format_count(ui.status.frames));
    fact("Particles", format_count(ui.renderer->ids().size()));
    fact("Spacing", fmt::format("{:g} m", ui.renderer->scene().spacing));
    fact("Drawn on", ui.drawing_device);
}

}  // namespace

void draw_sidebar(UiState& ui, const Placement& placement) {
    panel("sidebar", placement, ImGuiWindowFlags_NoBringToFrontOnFocus, [&] {
        draw_files(ui);
        if (ui.editor.is_open) {
            draw_editor(ui);
            return draw_warnings(ui.status);
        }
        if (section("View")) draw_view(ui);
        if (const std::optional<SolverStatus>& solver = ui.status.solver) {
            if (section("Physics")) draw_physics(ui, *ui.status.scene);
            if (section("Compute")) draw_device(ui, *solver);
            draw_warnings(ui.status);
            if (section("Time for each pass")) draw_passes(*solver);
        } else {
            draw_warnings(ui.status);
            if (section("Run")) draw_run(ui);
        }
    });
}

}  // namespace spume::view
