#include "render/fonts.hpp"

#include <array>
#include <glm/common.hpp>
#include <utility>

#include "render/assets.hpp"
#include "render/points.hpp"

namespace spume::render {

Fonts::Fonts() {
    make_current();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

void Fonts::set_scale(float scale, Canvas& canvas) {
    if (std::exchange(scale_, scale) == scale) return;
    // Latin, Greek, Cyrillic, and punctuation.
    static constexpr std::array<ImWchar, 7> letters{0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2026, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    for (const char* file : {"fonts/OpenSans-Regular.ttf", "fonts/OpenSans-Semibold.ttf"}) {
        atlas.AddFontFromFileTTF(asset(file).string().c_str(), std::round(usual_height * scale), nullptr,
                                 letters.data());
    }
    canvas.set_font(atlas);
}

ImFont* bold_font() {
    return ImGui::GetIO().Fonts->Fonts[1];
}

glm::vec2 size_of(std::string_view text) {
    return point(ImGui::CalcTextSize(text.data(), text.data() + text.size()));
}

void write(ImDrawList& list, std::string_view text, glm::vec2 place, glm::vec2 anchor, ImU32 colour) {
    list.AddText(im(glm::round(place - anchor * size_of(text))), colour, text.data(),
                 text.data() + text.size());
}

}  // namespace spume::render
