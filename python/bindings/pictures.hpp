#pragma once

#include <functional>

#include "python/bindings/bindings.hpp"
#include "render/offscreen.hpp"

namespace spume::python {

// Draws one scene, in its `view`. Making one compiles the shaders, so it is worth keeping.
class Painter {
  public:
    Painter(Scene scene, int width, int height)
        : scene_(std::move(scene)), offscreen_(gpu_, scene_, {width, height}, 2) {}

    // A PNG file's bytes.
    nb::bytes paint(const std::function<Cloud(const CloudRequest&)>& cloud_for);

  private:
    Scene scene_;
    render::Gpu gpu_;
    render::Offscreen offscreen_;
};

}  // namespace spume::python
