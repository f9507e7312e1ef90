#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>
#include <string_view>

#include "render/canvas.hpp"

namespace spume::render {

// Dear ImGui's context, with Spume's fonts. A new one is the current one.
class Fonts {
  public:
    static constexpr float usual_height = 18;  // pixels

    Fonts();
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts() { ImGui::DestroyContext(context_); }

    void make_current() { ImGui::SetCurrentContext(context_); }

    // Comes before the first frame, or between two.
    void set_scale(float scale, Canvas& canvas);

  private:
    ImGuiContext* context_ = ImGui::CreateContext();
    float scale_ = 0;
};

ImFont* bold_font();

// `anchor` is the place in the text's box that lies at `place`: (0, 0) is its top left, (1, 1) its bottom
// right.
void write(ImDrawList& list, std::string_view text, glm::vec2 place, glm::vec2 anchor, ImU32 colour);
glm::vec2 size_of(std::string_view text);

}  // namespace spume::render
