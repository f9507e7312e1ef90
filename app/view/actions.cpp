#include "app/view/actions.hpp"

#include "app/view/saving.hpp"

namespace spume::view {
namespace {

Vec3 line_of_sight(const Desk& desk) {
    return render::Camera(desk.painter->scene(), desk.view.camera, {1, 1}).forward();
}

void toggle_clip(Desk& desk) {
    if (std::exchange(desk.view.clip, std::nullopt)) return;
    const Vec3 sight = line_of_sight(desk);
    clip_across(desk, std::abs(sight.y) > std::abs(sight.x) ? 1 : 0);
}

template <class Choice, std::size_t Count>
Choice after(Choice choice, const std::array<std::string_view, Count>& /*names*/) {
    return static_cast<Choice>((static_cast<std::size_t>(choice) + 1) % Count);
}

void toggle_sheet(Desk& desk, Sheet sheet) {
    desk.sheet = desk.sheet == sheet ? Sheet::none : sheet;
}

void put_away(Desk& desk) {
    if (desk.sheet == Sheet::none && desk.status.phase != Phase::diverged) desk.session.dismiss_error();
    desk.wishes.cloud.watched.reset();
    desk.sheet = Sheet::none;
}

constexpr auto table = std::to_array<Action>({
    {"Space", "Play or pause", [](Desk& desk) { desk.session.toggle_play(); }},
    {"Right", "One step, or the next frame", [](Desk& desk) { desk.session.step(1); }, true, true},
    {"Left", "The frame before, in playback", [](Desk& desk) { desk.session.step(-1); }, true, true},
    {"R", "Back to the start", [](Desk& desk) { desk.session.reset(); }},
    {"W", "Water or spheres", [](Desk& desk) { desk.view.style = after(desk.view.style, style_names); }},
    {"C", "The next colouring", [](Desk& desk) { set_colour(desk, after(desk.view.color, quantity_names)); }},
    {"X", "Clip the scene open", toggle_clip},
    {"F", "Frame the whole scene",
     [](Desk& desk) { desk.view.camera.target.reset(), desk.view.camera.distance.reset(); }},
    {"S", "Save a screenshot", [](Desk& desk) { desk.wants_screenshot = true; }},
    {"V", "Record pictures for a video", toggle_filming},
    {"Ctrl+S", "Save the scene, with its changes", save_scene},
    {"O", "Open a shipped scene", [](Desk& desk) { toggle_sheet(desk, Sheet::scenes); }, false},
    {"P", "Hide or show the panels", [](Desk& desk) { desk.shows_panels = !desk.shows_panels; }},
    {"H", "List the keys", [](Desk& desk) { toggle_sheet(desk, Sheet::keys); }, false},
    {"Esc", "Put away a list, message or particle", put_away, false},
    {"Ctrl+Q", "Quit", [](Desk& desk) { desk.wants_to_quit = true; }, false},
});

}  // namespace

std::span<const Action> actions() {
    return table;
}

void perform(Desk& desk, std::string_view key, bool is_repeat) {
    const auto* action = std::ranges::find(table, key, &Action::key);
    if (action == table.end() || (action->needs_scene && !desk.painter)) return;
    // Steps must not pile up behind a slow one.
    if (!is_repeat || (action->repeats && !desk.status.busy)) action->perform(desk);
}

void open(Desk& desk, const std::filesystem::path& path) {
    desk.session.open(path, true);
    desk.sheet = Sheet::none;
}

void set_colour(Desk& desk, Quantity quantity) {
    desk.view.style = Style::spheres;
    desk.view.color = quantity;
    desk.view.range.reset();
}

void clip_across(Desk& desk, int axis) {
    const Box box = render::stage_bounds(desk.painter->scene());
    ClipPlane clip{.point = (box.min + box.max) / 2.0};
    clip.normal[axis] = line_of_sight(desk)[axis] > 0 ? -1 : 1;
    desk.view.clip = clip;
}

}  // namespace spume::view
