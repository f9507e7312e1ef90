#include "app/view/widgets.hpp"

#include <fmt/format.h>

#include <charconv>

#include "app/view/actions.hpp"
#include "render/fonts.hpp"
#include "render/points.hpp"

namespace spume::view {

using render::im;

namespace {

bool button(const char* label, float width, bool is_lit) {
    ImGui::PushStyleColor(ImGuiCol_Button, is_lit ? colours::accent : colours::control);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_lit ? colours::accent : colours::hovered);
    const bool is_pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(2);
    return is_pressed;
}

// ImGui would also break a line at a number's decimal point.
std::string broken_at_spaces(std::string text) {
    std::size_t line = 0;
    for (std::size_t space = text.find(' '); space != std::string::npos;) {
        const std::size_t next = text.find(' ', space + 1);
        if (render::size_of(std::string_view(text).substr(line, next - line)).x >
            ImGui::GetContentRegionAvail().x) {
            text[space] = '\n';
            line = space + 1;
        }
        space = next;
    }
    return text;
}

void write_label(std::string_view label) {
    say(label, colours::quiet_text);
    ImGui::SameLine(lines(8));
}

}  // namespace

float lines(float count) {
    return std::round(count * ImGui::GetFontSize());
}

void panel(const char* name, const Placement& placement, ImGuiWindowFlags flags,
           const std::function<void()>& content) {
    ImGui::SetNextWindowPos(im(placement.place), ImGuiCond_Always, im(placement.anchor));
    ImGui::SetNextWindowSize(im(placement.size));
    constexpr ImGuiWindowFlags fixed =
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;
    if (ImGui::Begin(name, nullptr, fixed | flags)) content();
    ImGui::End();
}

void card(const char* name, const Placement& placement, const std::function<void()>& content,
          ImGuiWindowFlags flags) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, lines(0.4F));
    ImGui::SetNextWindowSizeConstraints({0, 0}, ImGui::GetIO().DisplaySize);
    panel(name, placement, flags | ImGuiWindowFlags_NoFocusOnAppearing, content);
    ImGui::PopStyleVar();
}

void say(std::string_view text, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(broken_at_spaces(std::string(text)).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void heading(std::string_view text, ImU32 colour) {
    ImGui::PushFont(render::bold_font());
    say(text, colour);
    ImGui::PopFont();
}

bool section(const char* title) {
    ImGui::Spacing();
    ImGui::Separator();
    bool& is_open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(title), true);
    ImGui::PushFont(render::bold_font());
    if (ImGui::Selectable(title)) is_open = !is_open;
    ImGui::PopFont();
    const glm::vec2 corner = render::point(ImGui::GetItemRectMax()) - glm::vec2(lines(0.3F), 0);
    render::write(*ImGui::GetWindowDrawList(), is_open ? "–" : "+", corner, {1, 1.15}, colours::quiet_text);
    return is_open;
}

void tooltip(std::string_view text) {
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(text).c_str());
}

void row(std::string_view label) {
    ImGui::AlignTextToFramePadding();
    write_label(label);
}

float share_of_row(int items) {
    const float gaps = static_cast<float>(items - 1) * ImGui::GetStyle().ItemSpacing.x;
    return std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(items));
}

void fact(std::string_view label, std::string_view value) {
    write_label(label);
    say(value);
}

std::optional<std::size_t> choice(const char* label, std::span<const std::string_view> names,
                                  std::size_t chosen) {
    row(label);
    ImGui::PushID(label);
    const float width = share_of_row(static_cast<int>(names.size()));
    std::optional<std::size_t> pressed;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index > 0) ImGui::SameLine();
        if (button(std::string(names[index]).c_str(), width, index == chosen) && index != chosen)
            pressed = index;
    }
    ImGui::PopID();
    return pressed;
}

void close_list_on_escape() {
    if (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) ImGui::CloseCurrentPopup();
}

std::optional<std::size_t> menu(const char* id, std::span<const std::string_view> names, std::size_t chosen,
                                float width) {
    // ImGui's own arrow is as tall as a line.
    const glm::vec2 tip =
        render::point(ImGui::GetCursorScreenPos()) + glm::vec2(width - lines(0.7F), lines(0.85F));
    const glm::vec2 arm(lines(0.22F), -lines(0.28F));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImGui::SetNextItemWidth(width);
    const bool is_open =
        ImGui::BeginCombo(id, std::string(names[chosen]).c_str(), ImGuiComboFlags_NoArrowButton);
    list.AddTriangleFilled(im(tip), im(tip + glm::vec2(-arm.x, arm.y)), im(tip + arm), colours::quiet_text);
    if (!is_open) return std::nullopt;
    std::optional<std::size_t> pressed;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (ImGui::Selectable(std::string(names[index]).c_str(), index == chosen) && index != chosen)
            pressed = index;
    }
    close_list_on_escape();
    ImGui::EndCombo();
    return pressed;
}

std::optional<std::string> field(UiState& ui, const std::string& id, double value, int left_in_row,
                                 int digits) {
    return text_field(ui, id, fmt::format("{:.{}g}", value, digits), "", left_in_row);
}

std::optional<double> number_in(const std::string& text) {
    double number = NAN;
    const char* last = text.data() + text.size();
    return std::from_chars(text.data(), last, number).ptr == last && std::abs(number) < 1e30
               ? std::optional(number)
               : std::nullopt;
}

void setting(UiState& ui, const char* label, const std::string& key, double value, const char* note) {
    row(label);
    if (const auto text = field(ui, key, value)) ui.session.change(key + "=" + *text);
    tooltip(key + note);
}

std::optional<std::string> text_field(UiState& ui, const std::string& id, const std::string& shown,
                                      const char* hint, int left_in_row) {
    std::array<char, 4096> text{};
    shown.copy(text.data(), text.size() - 1);
    ImGui::SetNextItemWidth(share_of_row(left_in_row));
    if (ImGui::InputTextWithHint(("##" + id).c_str(), hint, text.data(), text.size(),
                                 ImGuiInputTextFlags_AutoSelectAll)) {
        ui.typed = text.data();
    }
    const bool is_entered = ImGui::IsItemDeactivatedAfterEdit() && ui.typed != shown;
    if (left_in_row > 1) ImGui::SameLine();
    return is_entered ? std::optional(ui.typed) : std::nullopt;
}

void key_button(UiState& ui, const char* label, std::string_view key, float width, bool is_lit) {
    if (button(label, width, is_lit)) perform(ui, key);
    tooltip(fmt::format("{} ({})", std::ranges::find(actions(), key, &Action::key)->description, key));
}

}  // namespace spume::view
