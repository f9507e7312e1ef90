#include "app/report/page.hpp"

#include <fmt/format.h>

#include <sstream>

#include "sim/api/version.hpp"

namespace spume::report {

using plot::escaped;

namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.5 sans-serif; color: #222; background: white; max-width: 1150px; margin: 2em auto; padding: 0 1em }
h1, p { overflow-wrap: anywhere }
h2 { border-bottom: 1px solid #ddd; margin-top: 1.6em }
figure { display: inline-block; vertical-align: top; width: 560px; max-width: 100%; margin: 0 8px 12px 0 }
figure > * { max-width: 100%; height: auto }
figcaption, footer { color: #666; font-size: 13px }
table { border-collapse: collapse; display: block; overflow-x: auto; margin-bottom: 1em }
th, td { text-align: left; padding: 2px 20px 2px 0; border-bottom: 1px solid #eee }
pre { background: #f6f6f6; padding: 1em; overflow-x: auto; font-size: 13px }
.alarm { border-left: 4px solid #d55e00; background: #fdf3ec; padding: 0.4em 0.8em }
)";

}  // namespace

void Page::heading(const std::string& words) {
    body_ += fmt::format("<h2>{}</h2>\n", escaped(words));
}

void Page::paragraph(const std::string& words, bool is_alarm) {
    body_ += fmt::format("<p{}>{}</p>\n", is_alarm ? " class='alarm'" : "", escaped(words));
}

void Page::listing(const std::string& lines) {
    body_ += "<pre>";
    std::istringstream stream(lines);
    for (std::string line; std::getline(stream, line);) body_ += escaped(line) + '\n';
    body_ += "</pre>\n";
}

void Page::table(const std::vector<std::string>& header, const std::vector<Row>& rows) {
    body_ += "<table>\n<tr>";
    for (const std::string& cell : header) body_ += fmt::format("<th>{}</th>", escaped(cell));
    for (const Row& row : rows) {
        body_ += "</tr>\n<tr>";
        std::string mark =
            row.colour ? fmt::format("<span style='color:{}'>●</span>&nbsp;", plot::hex(*row.colour)) : "";
        for (const std::string& cell : row.cells) {
            body_ += fmt::format("<td>{}{}</td>", mark, escaped(cell));
            mark.clear();
        }
    }
    body_ += "</tr>\n</table>\n";
}

void Page::time_plot(const std::string& title, const std::string& quantity, std::vector<plot::Line> lines) {
    // A single line needs no legend, and a long legend would crowd the plot out.
    if (lines.size() < 2 || lines.size() > 5) {
        for (plot::Line& line : lines) line.name.clear();
    }
    plot::Plot drawn{.title = title, .x = {"time", "s"}, .y = {quantity}, .lines = std::move(lines)};
    for (const double edge : window_ ? std::vector{window_->low, window_->high} : std::vector<double>{}) {
        const std::vector<double>& times = drawn.lines.front().x;
        if (!times.empty() && edge > times.front() && edge < times.back()) drawn.cursors.push_back(edge);
    }
    figure(drawn);
}

void Page::figure(const plot::Plot& drawn) {
    body_ += fmt::format("<figure>{}</figure>", plot::svg({&drawn, 1}, {560, 340}));
}

void Page::picture(std::string_view type, std::string_view bytes, const std::string& caption) {
    body_ += fmt::format("<figure><img alt='' src='{}'><figcaption>{}</figcaption></figure>",
                         plot::data_url(type, bytes), escaped(caption));
}

std::string Page::html() const {
    return fmt::format(
        "<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
        "<meta name='viewport' content='width=device-width'>\n<title>{0}</title>\n<style>{1}</style>\n"
        "<h1>{0}</h1>\n{2}<footer>Spume {3}</footer>\n</html>\n",
        escaped(title_), style, body_, escaped(version()));
}

}  // namespace spume::report
