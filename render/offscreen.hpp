#pragma once

#include "render/canvas.hpp"
#include "render/fonts.hpp"

namespace spume::render {

// Makes the viewer's pictures of one scene, with no window.
class Offscreen {
  public:
    // Text and lines grow with the size.
    Offscreen(Gpu& gpu, const Scene& scene, glm::ivec2 size, int samples);
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen();

    // Returns when the picture is complete on the device.
    void expose(const Cloud& cloud, const ViewSettings& view);
    // Of the cloud that the renderer has.
    void expose(const ViewSettings& view);
    Picture picture() { return canvas_.read(shot_.size); }

    Renderer& renderer() { return renderer_; }

  private:
    Renderer renderer_;
    Canvas canvas_;
    std::unique_ptr<Fonts> fonts_;
    Shot shot_;
};

}  // namespace spume::render
