#pragma once

#include "app/session/session.hpp"
#include "app/session/spectrograms.hpp"
#include "render/image_sequence.hpp"
#include "render/renderer.hpp"

namespace spume::view {

enum class Sheet { none, scenes, keys };

// All that the panels show, and that they, the keys and the mouse change.
struct UiState {
    Session& session;
    Status status;
    std::vector<Sample> history;
    Spectrograms spectrograms;
    std::unique_ptr<render::Renderer> renderer;  // from the first cloud on
    std::optional<ParticleReading> watched;
    std::string drawing_device;

    ViewSettings view;
    Controls controls;
    int antialias = 1;
    bool shows_panels = true;
    Sheet sheet = Sheet::none;
    std::string enlarged_plot;
    std::string typed;  // into a field, and not entered yet

    bool wants_screenshot = false;
    bool wants_to_quit = false;
    std::unique_ptr<render::ImageSequence> film;
    std::string notice;
    Stopwatch notice_age;
};

}  // namespace spume::view
