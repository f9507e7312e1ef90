// The parts that the panels are made of. Texts are never taken for formats, since many are the user's.
#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <optional>
#include <span>
#include <string>

#include "app/view/theme.hpp"
#include "app/view/ui_state.hpp"

namespace spume::view {

// Lines of text, in points.
float lines(float count);

// `anchor` is the point of the panel that lies at `place`, from (0, 0) to (1, 1). A side of 0 fits the
// content.
struct Placement {
    glm::vec2 place{0};
    glm::vec2 size{0};
    glm::vec2 anchor{0};
};

void panel(const char* name, const Placement& placement, ImGuiWindowFlags flags,
           const std::function<void()>& content);
// A panel that floats over the picture.
void card(const char* name, const Placement& placement, const std::function<void()>& content,
          ImGuiWindowFlags flags = 0);

void say(std::string_view text, ImU32 colour = colours::text);
void heading(std::string_view text, ImU32 colour = colours::text);
// Whether it is unfolded.
bool section(const char* title);
// Of the last item.
void tooltip(std::string_view text);

// Begins a row of controls.
void row(std::string_view label);
// The width of each of the items that are still to come in the row.
float share_of_row(int items);
void fact(std::string_view label, std::string_view value);

// A row of buttons, one of which is lit. Gives the one that was pressed, if it is another.
std::optional<std::size_t> choice(const char* label, std::span<const std::string_view> names,
                                  std::size_t chosen);
// The same, as a list that drops down.
std::optional<std::size_t> menu(const char* id, std::span<const std::string_view> names, std::size_t chosen,
                                float width);
// Call it within the list.
void close_list_on_escape();
// Gives what the user has typed in the value's place, once it is entered.
std::optional<std::string> field(UiState& ui, const std::string& id, double value, int left_in_row = 1,
                                 int digits = 6);
std::optional<std::string> text_field(UiState& ui, const std::string& id, const std::string& shown,
                                      const char* hint = "", int left_in_row = 1);
std::optional<double> number_in(const std::string& text);
// A row for a key of the scene. What is typed goes through the scene's own reader, which knows the limits and
// how to word a mistake.
void setting(UiState& ui, const char* label, const std::string& key, double value, const char* note = "");
// It does what the key does.
void key_button(UiState& ui, const char* label, std::string_view key, float width = 0, bool is_lit = false);

}  // namespace spume::view
