#include "app/view/theme.hpp"

#include <initializer_list>

namespace spume::view {

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle() = {};
    const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    paint(colours::panel, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_Header});
    paint(colours::well, {ImGuiCol_PopupBg});
    paint(colours::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border,
                             ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive});
    paint(colours::hovered,
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab});
    paint(colours::accent,
          {ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_TextSelectedBg});
    paint(colours::text, {ImGuiCol_Text, ImGuiCol_CheckMark});
    paint(colours::quiet_text, {ImGuiCol_TextDisabled});

    style.WindowPadding = {14, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
}

}  // namespace spume::view
