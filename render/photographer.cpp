#include "render/photographer.hpp"

#include <algorithm>

#include "render/annotations.hpp"
#include "render/points.hpp"

namespace spume::render {

Photographer::Photographer(Gpu& gpu, const Scene& scene, glm::ivec2 size, int samples)
    : painter_(gpu, scene), canvas_(gpu) {
    const float scale = std::clamp(static_cast<float>(std::min(size.x, size.y)) / 720, 0.6F, 6.0F);
    shot_ = {.size = size, .samples = samples, .line_width = scale};
    lettering_.set_scale(scale, canvas_);
    ImGui::GetIO().DisplaySize = im(size);
}

void Photographer::expose(const Cloud& cloud, const ViewSettings& view) {
    painter_.set_cloud(cloud);
    expose(view);
}

void Photographer::expose(const ViewSettings& view) {
    shot_.view = view;
    painter_.paint(shot_);
    ImGui::NewFrame();
    annotate(painter_);
    const ImDrawList* annotations = ImGui::GetBackgroundDrawList();
    ImGui::Render();
    canvas_.compose(&painter_, {&annotations, 1}, shot_.size);
}

}  // namespace spume::render
