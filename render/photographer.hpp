#pragma once

#include "render/canvas.hpp"
#include "render/lettering.hpp"

namespace spume::render {

// Makes the viewer's pictures of one scene, with no window.
class Photographer {
  public:
    // Text and lines grow with the size.
    Photographer(Gpu& gpu, const Scene& scene, glm::ivec2 size, int samples);

    // Returns when the picture is complete on the device.
    void expose(const Cloud& cloud, const ViewSettings& view);
    // Of the cloud that the painter has.
    void expose(const ViewSettings& view);
    Picture picture() { return canvas_.read(shot_.size); }

    Painter& painter() { return painter_; }

  private:
    Painter painter_;
    Canvas canvas_;
    Lettering lettering_;
    Shot shot_;
};

}  // namespace spume::render
