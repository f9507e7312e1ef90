// What the viewer writes to disk. None of it throws: a failure is announced.
#pragma once

#include "app/view/desk.hpp"

namespace spume::view {

// In the window and on standard output.
void announce(Desk& desk, std::string text);

void save_scene(Desk& desk);
void toggle_filming(Desk& desk);
void save_screenshot(Desk& desk, const render::Picture& picture);
void add_to_film(Desk& desk, render::Picture picture);
void stop_filming(Desk& desk);

}  // namespace spume::view
