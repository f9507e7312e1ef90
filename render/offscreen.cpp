#include "render/offscreen.hpp"

#include <algorithm>

#include "render/annotations.hpp"
#include "render/points.hpp"

namespace spume::render {

Offscreen::Offscreen(Gpu& gpu, const Scene& scene, glm::ivec2 size, int samples)
    : renderer_(gpu, scene), canvas_(gpu) {
    const float scale = std::clamp(static_cast<float>(std::min(size.x, size.y)) / 720, 0.6F, 6.0F);
    shot_ = {.size = size, .samples = samples, .line_width = scale};
    fonts_.set_scale(scale, canvas_);
    ImGui::GetIO().DisplaySize = im(size);
}

void Offscreen::expose(const Cloud& cloud, const ViewSettings& view) {
    renderer_.set_cloud(cloud);
    expose(view);
}

void Offscreen::expose(const ViewSettings& view) {
    shot_.view = view;
    renderer_.paint(shot_);
    ImGui::NewFrame();
    annotate(renderer_);
    const ImDrawList* annotations = ImGui::GetBackgroundDrawList();
    ImGui::Render();
    canvas_.compose(&renderer_, {&annotations, 1}, shot_.size);
}

}  // namespace spume::render
