#include "render/offscreen.hpp"

#include <algorithm>
#include <mutex>

#include "render/annotations.hpp"
#include "render/points.hpp"

namespace spume::render {
namespace {

// Dear ImGui has one current context for all threads.
std::unique_lock<std::mutex> turn_with_imgui() {
    static auto* turn = new std::mutex;
    return std::unique_lock(*turn);
}

}  // namespace

Offscreen::Offscreen(Gpu& gpu, const Scene& scene, glm::ivec2 size, int samples)
    : renderer_(gpu, scene), canvas_(gpu) {
    const float scale = std::clamp(static_cast<float>(std::min(size.x, size.y)) / 720, 0.6F, 6.0F);
    shot_ = {.size = size, .samples = samples, .line_width = scale};
    const auto turn = turn_with_imgui();
    auto fonts = std::make_unique<Fonts>();
    fonts->set_scale(scale, canvas_);
    ImGui::GetIO().DisplaySize = im(size);
    fonts_ = std::move(fonts);
}

Offscreen::~Offscreen() {
    const auto turn = turn_with_imgui();
    fonts_.reset();
}

void Offscreen::expose(const Cloud& cloud, const ViewSettings& view) {
    renderer_.set_cloud(cloud);
    expose(view);
}

void Offscreen::expose(const ViewSettings& view) {
    shot_.view = view;
    renderer_.paint(shot_);
    const auto turn = turn_with_imgui();
    fonts_->make_current();
    ImGui::NewFrame();
    annotate(renderer_);
    const ImDrawList* annotations = ImGui::GetBackgroundDrawList();
    ImGui::Render();
    canvas_.compose(&renderer_, {&annotations, 1}, shot_.size);
}

}  // namespace spume::render
