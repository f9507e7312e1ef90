#include "app/view/editing.hpp"

#include "app/edit/additions.hpp"
#include "app/edit/picking.hpp"
#include "app/view/saving.hpp"
#include "app/view/widgets.hpp"
#include "render/annotations.hpp"
#include "render/points.hpp"
#include "sim/core/round_numbers.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume::view {
namespace {

using edit::Item, render::im;

glm::dvec2 pixels_in_a_point() {
    return render::point(ImGui::GetIO().DisplayFramebufferScale);
}

render::Camera camera_in_points(const UiState& ui) {
    return {ui.renderer->scene(), ui.view.camera, glm::dvec2(ui.renderer->shot().size) / pixels_in_a_point()};
}

edit::Sight sight_through(glm::dvec2 place, const UiState& ui) {
    const render::Camera camera = camera_in_points(ui);
    const Vec3 point = camera.point_at(place, camera.target());
    return {camera.is_flat() ? point - camera.forward() : camera.eye(), camera.sight_towards(point),
            ui.view.clip};
}

// A gauge has no height, so its frame is put at its dot.
std::optional<Box> shown_frame(const UiState& ui) {
    const Scene& scene = ui.renderer->scene();
    const std::optional<Item>& item = ui.editor.selected;
    if (!ui.editor.is_open || !item) return std::nullopt;
    std::optional<Box> frame = ui.editor.dragged ? ui.editor.dragged : edit::frame_of(*item, scene);
    const int up = scene.up_axis();
    if (frame && !edit::moves_along(up, *item, scene))
        frame->min[up] = frame->max[up] =
            render::marker_of(scene.probes[item->index], scene).value_or(Vec3(0))[up];
    return frame;
}

// One on each face, and beyond the upper ones an arrow.
std::vector<Handle> handles_of(const UiState& ui) {
    std::vector<Handle> handles;
    const std::optional<Box> frame = shown_frame(ui);
    const Scene& scene = ui.renderer->scene();
    const render::Camera camera = camera_in_points(ui);
    for (int axis = 0; frame && edit::moves_along(axis, ui.editor.selected.value_or(Item{}), scene); ++axis) {
        for (const int side : {0, -1, 1}) {
            Vec3 point = (frame->min + frame->max) / 2.0;
            point[axis] = side < 0 ? frame->min[axis] : frame->max[axis];
            const std::optional<glm::dvec2> place = camera.pixel_of(point);
            point[axis] += scene.spacing;
            const std::optional<glm::dvec2> next = camera.pixel_of(point);
            if (!place || !next || (side != 0 && frame->max[axis] - frame->min[axis] < 1e-6 * scene.spacing))
                continue;
            const glm::dvec2 way = (*next - *place) / scene.spacing;
            // One that points at the eye would fly off at a touch.
            if (glm::length(way) < 0.1 * camera.pixels_per_metre(point)) continue;
            handles.push_back(
                {axis, side, *place + (side == 0 ? lines(2.4F) : 0.0) * glm::normalize(way), way});
        }
    }
    return handles;
}

}  // namespace

bool can_edit(const Item& item, const UiState& ui) {
    return ui.status.solver || (item.list == Item::probes && item.index >= ui.status.recorded_probes);
}

void edit_items(const edit::Assignments& assignments, UiState& ui) {
    edit_items_by([assignments](const Scene&) { return assignments; }, ui);
}

void edit_items_by(std::function<edit::Assignments(const Scene&)> edit, UiState& ui) {
    ui.session.edit(
        [assignments_for = std::move(edit), shown = edit::items_of(ui.renderer->scene())](const Scene& now) {
            if (edit::items_of(now) != shown)
                throw Error(ExitCode::bad_input, "The scene has changed meanwhile; try again.");
            return assignments_for(now);
        });
}

void follow_scene(UiState& ui, const Scene* before) {
    const Scene& scene = ui.renderer->scene();
    Editor& editor = ui.editor;
    editor.document.reset();
    editor.dragged.reset();
    if (before == nullptr) {
        editor = {.is_open = editor.is_open};
        ui.chosen_plots.clear();
        return;
    }
    const std::vector<Item> known = edit::items_of(*before);
    std::vector<Item> added = edit::items_of(scene);
    if (added.size() < known.size()) editor.selected.reset();
    if (editor.selected && std::ranges::count(added, *editor.selected) == 0) editor.selected.reset();
    std::erase_if(added, [&](const Item& item) { return std::ranges::count(known, item) > 0; });
    if (added.size() == 1) editor.selected = added.front();
    for (const Item& item : added) {
        if (item.list != Item::probes) continue;
        ui.chosen_plots[quantity_of(scene.probes[item.index], 0, scene)] = true;
        ui.enlarged_plot.clear();
    }
}

std::optional<Handle> handle_at(glm::dvec2 place, const UiState& ui) {
    const std::vector<Handle> handles = handles_of(ui);
    const auto distance = [&](const Handle& handle) { return glm::distance(handle.place, place); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    return nearest != handles.end() && distance(*nearest) < lines(0.7F) ? std::optional(*nearest)
                                                                        : std::nullopt;
}

// In round steps, of a few points each.
void drag_handle(const Handle& handle, glm::dvec2 by, UiState& ui) {
    if (!ui.editor.selected) return;
    const double step = round_number_near(3 / glm::length(handle.way));
    const double distance =
        step * std::round(glm::dot(by, handle.way) / glm::dot(handle.way, handle.way) / step);
    ui.editor.dragged =
        edit::dragged(*ui.editor.selected, ui.renderer->scene(), handle.axis, handle.side, distance);
}

void fit_selected_to(const Box& frame, UiState& ui) {
    if (!ui.editor.selected) return;
    const edit::Assignments assignments = edit::fitted_to(frame, *ui.editor.selected, ui.renderer->scene());
    if (assignments.empty()) ui.editor.dragged.reset();
    edit_items(assignments, ui);
}

void select_at(glm::dvec2 place, UiState& ui) {
    const Scene& scene = ui.renderer->scene();
    std::optional<Item> found = edit::item_in_sight(sight_through(place, ui), scene, ui.renderer->poses());
    for (std::size_t index = 0; index < scene.probes.size(); ++index) {
        for (const Probe& point : single_probes(scene.probes[index])) {
            const std::optional<Vec3> marker = render::marker_of(point, scene);
            const std::optional<glm::dvec2> dot =
                marker ? camera_in_points(ui).pixel_of(
                             point.solid ? ui.renderer->carried(*marker, *point.solid) : *marker)
                       : std::nullopt;
            if (dot && glm::distance(*dot, place) < lines(0.6F)) found = {Item::probes, index};
        }
    }
    ui.editor.selected = found && can_edit(*found, ui) ? found : std::nullopt;
}

void use_tool_at(glm::dvec2 place, UiState& ui) {
    const Scene& scene = ui.renderer->scene();
    const edit::Sight sight = sight_through(place, ui);
    const std::optional<edit::Hit> hit = edit::solid_in_sight(sight, scene, ui.renderer->poses());
    // A sensor goes through the fluid, to the wall behind it.
    const std::optional<std::size_t> particle =
        ui.tool == Tool::sensor && hit ? std::nullopt : ui.renderer->particle_at(place * pixels_in_a_point());
    if (scene.dimensions == 3 && !hit && !particle) return announce(ui, "Click on the fluid or on a solid");
    Vec3 point = hit ? hit->point : sight.eye;
    if (particle && scene.dimensions == 3) point = scene.origin() + Vec3(ui.renderer->dots()[*particle]);
    const Vec3 right = glm::abs(camera_in_points(ui).right());
    ui.session.edit([=, tool = std::exchange(ui.tool, Tool::none)](const Scene& now) {
        if (tool == Tool::gauge) return edit::new_gauge(point, now);
        if (tool == Tool::section)
            return edit::new_section(point, right.y > right.x ? 1 : 0, render::stage_bounds(now), now);
        return hit && hit->solid < now.solids.size() ? edit::new_sensor(hit->drawn_point, hit->solid, now)
                                                     : edit::new_sensor(point, {}, now);
    });
}

void draw_selection(const UiState& ui, ImDrawList& list) {
    constexpr std::array axis_colours{IM_COL32(230, 40, 40, 255), IM_COL32(20, 170, 70, 255),
                                      IM_COL32(40, 90, 240, 255)};
    const std::optional<Box> frame = shown_frame(ui);
    if (!frame) return;
    const render::Camera camera = camera_in_points(ui);
    for (const auto& [from, to] : edges_of(*frame)) {
        const std::optional<glm::dvec2> start = camera.pixel_of(from);
        const std::optional<glm::dvec2> end = camera.pixel_of(to);
        if (start && end) list.AddLine(im(*start), im(*end), IM_COL32(255, 160, 0, 255), lines(0.12F));
    }
    const double size = lines(0.3F);
    for (const Handle& handle : handles_of(ui)) {
        const ImU32 colour = axis_colours.at(handle.axis);
        if (handle.side != 0) {
            list.AddRectFilled(im(handle.place - size), im(handle.place + size), IM_COL32_WHITE);
            list.AddRect(im(handle.place - size), im(handle.place + size), colour, 0, 0, lines(0.12F));
            continue;
        }
        const glm::dvec2 along = size * glm::normalize(handle.way);
        const glm::dvec2 aside(-along.y, along.x);
        list.AddLine(im(handle.place - 6.5 * along), im(handle.place), colour, lines(0.12F));
        list.AddTriangleFilled(im(handle.place + 2.2 * along), im(handle.place - along + 1.4 * aside),
                               im(handle.place - along - 1.4 * aside), colour);
    }
}

}  // namespace spume::view
