#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/plot/svg.hpp"

namespace spume::report {

// A page of HTML that needs no other file. All words are taken as text.
class Page {
  public:
    struct Row {
        std::vector<std::string> cells;
        std::optional<plot::Colour> colour{};  // of a mark before the first cell
    };

    explicit Page(std::string title) : title_(std::move(title)) {}

    // Plots against time show it from now on.
    void mark_window(const std::optional<Interval>& window) { window_ = window; }

    void heading(const std::string& words);
    void paragraph(const std::string& words, bool is_alarm = false);
    void listing(const std::string& lines);
    // The header may be empty.
    void table(const std::vector<std::string>& header, const std::vector<Row>& rows);
    // These three stand side by side where there is room.
    void time_plot(const std::string& title, const std::string& quantity, std::vector<plot::Line> lines);
    void figure(const plot::Plot& drawn);
    void picture(std::string_view type, std::string_view bytes, const std::string& caption);

    std::string html() const;

  private:
    std::string title_;
    std::string body_;
    std::optional<Interval> window_;
};

}  // namespace spume::report
