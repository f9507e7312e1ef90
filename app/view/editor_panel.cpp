// The scene's parts, and the numbers of the one that is selected.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/edit/additions.hpp"
#include "app/view/actions.hpp"
#include "app/view/editing.hpp"
#include "app/view/panels.hpp"
#include "app/view/saving.hpp"
#include "sim/scene_file/save.hpp"

namespace spume::view {
namespace {

using edit::Item, scene_file::Json;

void draw_additions(UiState& ui, const Scene& scene) {
    constexpr std::array names{"Water", "Box", "Sphere", "Cylinder"};
    for (int index = 0; index <= scene.dimensions; ++index) {
        if (index > 0) ImGui::SameLine();
        if (!ImGui::Button(names.at(index), {share_of_row(scene.dimensions + 1 - index), 0})) continue;
        ui.session.edit([index](const Scene& now) {
            return edit::new_primitive(static_cast<edit::Primitive>(index), render::stage_bounds(now), now);
        });
    }
    if (scene.dimensions == 2) return;
    row("Mesh file");
    if (const auto path = text_field(ui, "mesh", "", "or drop it here")) add_mesh(ui, *path);
}

void draw_items(UiState& ui, const Scene& scene) {
    constexpr std::array kinds{"fluid", "solid", "probe"};
    std::vector<Item> items = edit::items_of(scene);
    std::erase_if(items, [&](const Item& item) { return !can_edit(item, ui); });
    if (items.empty())
        return say("A run cannot be changed, but probes can be placed in it.", colours::quiet_text);
    ImGui::BeginChild("items", {0, 5 * ImGui::GetTextLineHeightWithSpacing()});
    ImGui::PushStyleColor(ImGuiCol_Header, colours::accent);
    for (const Item& item : items) {
        if (ImGui::Selectable(("##" + item.key()).c_str(), ui.editor.selected == item))
            ui.editor.selected = item;
        ImGui::SameLine(lines(0.3F));
        say(kinds.at(item.list), colours::quiet_text);
        ImGui::SameLine(lines(3));
        say(edit::name_of(item, scene));
    }
    ImGui::PopStyleColor();
    ImGui::EndChild();
}

// A row for each number or point, however deep it lies.
void draw_numbers(UiState& ui, const std::string& key, const std::string& label, const Json& value) {
    if (value.is_object()) {
        for (const auto& [name, part] : value.items())
            draw_numbers(ui, fmt::format("{}.{}", key, name), name, part);
        return;
    }
    const Json parts = value.is_array() ? value : Json::array({value});
    if (parts.empty() || !parts[0].is_number()) return;
    row(static_cast<char>(std::toupper(label.front())) + label.substr(1));
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto typed = field(ui, fmt::format("{}#{}", key, index), parts[index].get<double>(),
                                 static_cast<int>(parts.size() - index), 10);
        if (!typed) continue;
        const auto edit = [=](const Scene& now) -> edit::Assignments {
            if (!value.is_array()) return {key + '=' + *typed};
            std::string path = '/' + key;
            std::ranges::replace(path, '.', '/');
            const Json others = scene_to_json(now).value(Json::json_pointer(path), value);
            std::string text;
            for (std::size_t other = 0; other < others.size(); ++other)
                text += (other > 0 ? ", " : "") + (other == index ? *typed : others[other].dump());
            return {fmt::format("{}=[{}]", key, text)};
        };
        edit_items_by(edit, ui);
    }
}

void draw_middle(UiState& ui, const Item& item, const Box& frame, const Scene& scene) {
    const Vec3 middle = (frame.min + frame.max) / 2.0;
    const int axes = scene.dimensions - (edit::moves_along(scene.up_axis(), item, scene) ? 0 : 1);
    row("Move to");
    for (int axis = 0; axis < axes; ++axis) {
        const auto typed =
            field(ui, fmt::format("middle{}", axis), edit::tidy(middle[axis]), axes - axis, 10);
        if (!typed) continue;
        const std::optional<double> place = number_in(*typed);
        const auto edit = [=](const Scene& now) {
            const Box own = edit::frame_of(item, now).value_or(frame);
            const double distance = *place - (own.min[axis] + own.max[axis]) / 2;
            return edit::fitted_to(edit::dragged(item, now, axis, 0, distance), item, now);
        };
        place ? edit_items_by(edit, ui) : announce(ui, "That needs a number, with a decimal point");
    }
}

void draw_solid(UiState& ui, const Item& item, const Solid& solid, const Json& keys) {
    static constexpr std::array<std::string_view, 3> roles{"fixed", "floats", "tank"};
    const auto role = solid.terrain || solid.motion ? std::nullopt
                                                    : choice("Role", roles,
                                                             solid.floating    ? 1
                                                             : solid.container ? 2
                                                                               : 0);
    if (role) {
        const std::string key = item.key();
        edit::Assignments assignments;
        if (solid.container) assignments = {key + ".container=null", key + ".open=[]", key + ".open=null"};
        if (solid.floating) assignments.push_back(key + ".floating=null");
        if (*role > 0)
            assignments.push_back(key + (*role == 1 ? ".floating={density: 500}" : ".container=true"));
        edit_items(assignments, ui);
    }
    if (solid.floating && solid.floating->density)
        draw_numbers(ui, item.key() + ".floating.density", "density", keys["floating"]["density"]);
    if (ImGui::Button("Measure its load", {share_of_row(2) + lines(2), 0}))
        edit_items(edit::new_load_probes(item.index, ui.renderer->scene()), ui);
    tooltip("Add probes of its force, and of the highest pressure on it");
    ImGui::SameLine();
}

void draw_selected(UiState& ui, const Item& item, const Scene& scene) {
    if (!ui.editor.document) ui.editor.document = std::make_shared<Json>(scene_to_json(scene));
    Json keys = (*ui.editor.document)[edit::list_names.at(item.list)][item.index];
    if (item.list != Item::fluids) {
        row("Name");
        if (const auto name = text_field(ui, item.key() + ".name", edit::name_of(item, scene)))
            edit_items(edit::renaming_of(item, *name, scene), ui);
    }
    const std::optional<Box> frame = edit::frame_of(item, scene);
    if (frame && frame->min != frame->max) draw_middle(ui, item, *frame, scene);
    if (keys.contains("box") && !keys["box"].contains("rotate"))
        keys["box"]["rotate"] = scene.dimensions == 3 ? Json{0, 0, 0} : Json(0);
    constexpr std::array shapes{"box", "sphere", "cylinder", "mesh", "terrain", "pool"};
    for (const auto& [name, value] : keys.items()) {
        if (item.list == Item::probes || std::ranges::count(shapes, name) > 0)
            draw_numbers(ui, fmt::format("{}.{}", item.key(), name), name, value);
    }
    if (item.list == Item::solids) draw_solid(ui, item, scene.solids[item.index], keys);
    key_button(ui, "Delete", "Delete", share_of_row(1));
}

}  // namespace

void draw_editor(UiState& ui) {
    const Scene& scene = ui.renderer->scene();
    ImGui::BeginDisabled(!ui.status.can_undo);
    key_button(ui, "Undo", "Ctrl+Z", share_of_row(2));
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(!ui.status.can_redo);
    key_button(ui, "Redo", "Ctrl+Y", share_of_row(1));
    ImGui::EndDisabled();
    row("Save as");
    if (const auto file =
            text_field(ui, "file", "", ui.editor.file.empty() ? "name.yaml" : ui.editor.file.c_str()))
        save_scene_as(ui, *file, false);
    if (ui.status.solver) {
        setting(ui, "Spacing (m)", "spacing", scene.spacing);
        setting(ui, "End (s)", "time.end", scene.time.end);
        if (section("Add")) draw_additions(ui, scene);
    }
    if (section("Scene")) draw_items(ui, scene);
    if (const std::optional<Item> item = ui.editor.selected; item && section("Selected"))
        draw_selected(ui, *item, scene);
}

}  // namespace spume::view
