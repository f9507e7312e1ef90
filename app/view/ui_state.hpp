#pragma once

#include "app/session/session.hpp"
#include "app/session/spectrograms.hpp"
#include "render/image_sequence.hpp"
#include "render/renderer.hpp"
#include "sim/scene_file/keys.hpp"

namespace spume::view {

enum class Sheet { none, scenes, keys };
// What the next click places.
enum class Tool { none, gauge, sensor, section };
enum class TimeAxis { so_far, latest, whole };

struct Editor {
    bool is_open = false;
    std::optional<edit::Item> selected;
    std::optional<Box> dragged;                        // its frame, until the scene has followed
    std::shared_ptr<const scene_file::Json> document;  // of the shown scene, once it has been needed
    std::string file;                                  // to save as
    bool asks_to_replace = false;
    edit::Assignments saved_changes;
    std::filesystem::path saved_as;
    std::string saved_text;  // to tell whether someone else has written that file since
};

// All that the panels show, and that they, the keys and the mouse change.
struct UiState {
    Session& session;
    Status status;
    std::vector<Sample> history;
    Spectrograms spectrograms;
    std::vector<std::filesystem::path> waiting_saves;  // an empty one is for a new file
    std::unique_ptr<render::Renderer> renderer;        // from the first cloud on
    std::optional<ParticleReading> watched;
    std::string drawing_device;

    ViewSettings view;
    Controls controls;
    int antialias = 1;
    bool shows_panels = true;
    Sheet sheet = Sheet::none;
    Tool tool = Tool::none;
    Editor editor;
    std::string enlarged_plot;
    std::map<std::string, bool> chosen_plots;  // by title. The others are shown if there is room.
    std::optional<TimeAxis> time_axis;         // none for what suits the source
    std::string typed;                         // into a field, and not entered yet

    bool wants_screenshot = false;
    bool wants_to_quit = false;
    std::unique_ptr<render::ImageSequence> film;
    std::string notice;
    Stopwatch notice_age;
};

}  // namespace spume::view
