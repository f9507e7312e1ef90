#include "app/view/actions.hpp"

#include "app/edit/additions.hpp"
#include "app/view/editing.hpp"
#include "app/view/saving.hpp"

namespace spume::view {
namespace {

Vec3 line_of_sight(const UiState& ui) {
    return render::Camera(ui.renderer->scene(), ui.view.camera, {1, 1}).forward();
}

void toggle_clip(UiState& ui) {
    if (std::exchange(ui.view.clip, std::nullopt)) return;
    const Vec3 sight = line_of_sight(ui);
    clip_across(ui, std::abs(sight.y) > std::abs(sight.x) ? 1 : 0);
}

template <class Choice, std::size_t Count>
Choice after(Choice choice, const std::array<std::string_view, Count>& /*names*/) {
    return static_cast<Choice>((static_cast<std::size_t>(choice) + 1) % Count);
}

void toggle_sheet(UiState& ui, Sheet sheet) {
    ui.sheet = ui.sheet == sheet ? Sheet::none : sheet;
}

void put_away(UiState& ui) {
    if (ui.sheet == Sheet::none && ui.status.phase != Phase::diverged) ui.session.dismiss_error();
    ui.controls.cloud.watched.reset();
    ui.sheet = Sheet::none;
    ui.editor.asks_to_replace = false;
    if (std::exchange(ui.tool, Tool::none) == Tool::none && !ui.status.error) ui.editor.selected.reset();
}

void toggle_editor(UiState& ui) {
    ui.editor.is_open = !ui.editor.is_open;
    if (ui.editor.is_open) ui.session.pause();
    ui.shows_panels = true;
}

template <Tool Wanted>
void toggle_tool(UiState& ui) {
    ui.tool = ui.tool == Wanted ? Tool::none : Wanted;
}

void delete_selected(UiState& ui) {
    if (!ui.editor.is_open || !ui.editor.selected) return;
    edit_items(edit::removal_of(*ui.editor.selected, ui.renderer->scene()), ui);
    ui.editor.selected.reset();
}

constexpr auto table = std::to_array<Action>({
    {"Space", "Play or pause", [](UiState& ui) { ui.session.toggle_play(); }},
    {"Right", "One step, or the next frame", [](UiState& ui) { ui.session.step(1); }, true, true},
    {"Left", "The frame before, in playback", [](UiState& ui) { ui.session.step(-1); }, true, true},
    {"R", "Back to the start", [](UiState& ui) { ui.session.reset(); }},
    {"W", "Water or spheres",
     [](UiState& ui) { ui.view.style = ui.view.style == Style::water ? Style::spheres : Style::water; }},
    {"C", "The next colouring", [](UiState& ui) { set_colour(ui, after(ui.view.color, quantity_names)); }},
    {"L", "The pressure on solids, or its peak",
     [](UiState& ui) { colour_solids(ui, after(ui.view.solids, solid_colour_names)); }},
    {"G", "Place a gauge of the surface", toggle_tool<Tool::gauge>},
    {"T", "Place a pressure sensor", toggle_tool<Tool::sensor>},
    {"D", "Place a section, for the discharge", toggle_tool<Tool::section>},
    {"E", "Edit the scene", toggle_editor},
    {"Delete", "Remove what is selected", delete_selected},
    {"Ctrl+Z", "Undo", [](UiState& ui) { ui.session.undo(-1); }},
    {"Ctrl+Y", "Redo", [](UiState& ui) { ui.session.undo(1); }},
    {"X", "Clip the scene open", toggle_clip},
    {"F", "Frame the whole scene",
     [](UiState& ui) { ui.view.camera.target.reset(), ui.view.camera.distance.reset(); }},
    {"S", "Save a screenshot", [](UiState& ui) { ui.wants_screenshot = true; }},
    {"V", "Record pictures for a video", toggle_filming},
    {"Ctrl+S", "Save the scene, with its changes", save_scene},
    {"N", "Start a new scene", [](UiState& ui) { start_new_scene(ui, 3); }, false},
    {"O", "Open a shipped scene", [](UiState& ui) { toggle_sheet(ui, Sheet::scenes); }, false},
    {"P", "Hide or show the panels", [](UiState& ui) { ui.shows_panels = !ui.shows_panels; }},
    {"H", "List the keys", [](UiState& ui) { toggle_sheet(ui, Sheet::keys); }, false},
    {"Esc", "Put away a list, message or particle", put_away, false},
    {"Ctrl+Q", "Quit", [](UiState& ui) { ui.wants_to_quit = true; }, false},
});

}  // namespace

std::span<const Action> actions() {
    return table;
}

void perform(UiState& ui, std::string_view key, bool is_repeat) {
    const auto* action = std::ranges::find(table, key, &Action::key);
    if (action == table.end() || (action->needs_scene && !ui.renderer)) return;
    // Steps must not pile up behind a slow one.
    if (!is_repeat || (action->repeats && !ui.status.busy)) action->perform(ui);
}

void open(UiState& ui, const std::filesystem::path& path) {
    if (edit::is_mesh_file(path)) return add_mesh(ui, path);
    save_if_edited(ui, ui.status.draft);
    ui.session.open(path, true);
    ui.sheet = Sheet::none;
    ui.editor.is_open = false;
}

void start_new_scene(UiState& ui, int dimensions) {
    save_if_edited(ui, ui.status.draft);
    ui.session.create(edit::new_scene(dimensions));
    ui.sheet = Sheet::none;
    ui.editor = {.is_open = true};
}

void add_mesh(UiState& ui, const std::filesystem::path& file) {
    if (!ui.status.solver && !ui.status.busy) start_new_scene(ui, 3);
    if (!ui.editor.is_open) toggle_editor(ui);
    ui.session.edit(
        [file](const Scene& scene) { return edit::new_mesh(file, render::stage_bounds(scene), scene); });
}

// In 3D, the fluid would hide the very faces that it presses on.
void colour_solids(UiState& ui, SolidColour colour) {
    const bool was_plain = std::exchange(ui.view.solids, colour) == SolidColour::plain;
    if (was_plain && ui.renderer->scene().dimensions == 3) ui.view.style = Style::hidden;
    if (colour == SolidColour::plain && ui.view.style == Style::hidden) ui.view.style = Style::spheres;
}

void set_colour(UiState& ui, Quantity quantity) {
    ui.view.style = Style::spheres;
    ui.view.color = quantity;
    ui.view.range.reset();
}

void clip_across(UiState& ui, int axis) {
    const Box box = render::stage_bounds(ui.renderer->scene());
    ClipPlane clip{.point = (box.min + box.max) / 2.0};
    clip.normal[axis] = line_of_sight(ui)[axis] > 0 ? -1 : 1;
    ui.view.clip = clip;
}

}  // namespace spume::view
