#include "render/annotations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "render/fonts.hpp"
#include "render/points.hpp"
#include "sim/core/round_numbers.hpp"
#include "sim/scene/probe_columns.hpp"
#include "sim/scene/survey.hpp"

namespace spume::render {
namespace {

constexpr ImU32 ink = IM_COL32(32, 42, 58, 255);
constexpr ImU32 faint_ink = IM_COL32(32, 42, 58, 150);
constexpr ImU32 paper = IM_COL32(255, 255, 255, 190);
constexpr ImU32 probe_colour = IM_COL32(214, 72, 38, 255);

// Lengths are in lines of text.
class Annotator {
  public:
    explicit Annotator(const Renderer& renderer)
        : renderer_(renderer),
          scene_(renderer.scene()),
          size_(glm::vec2(renderer.shot().size) / point(ImGui::GetIO().DisplayFramebufferScale)),
          camera_(scene_, renderer.shot().view.camera, size_) {}

    void draw() {
        list_.PushClipRect({0, 0}, im(size_));
        for (const Probe& probe : scene_.probes) mark(probe);
        clock();
        camera_.is_flat() ? ruler() : axes();
        if (const std::optional<ColourScale>& scale = renderer_.solids_scale())
            legend(*scale, scale->expected);
        if (renderer_.shot().view.style == Style::spheres)
            legend(renderer_.colour_scale(), renderer_.colour_range());
        list_.PopClipRect();
    }

  private:
    void card(glm::vec2 low, glm::vec2 high) { list_.AddRectFilled(im(low), im(high), paper, 0.3F * line_); }

    void clock() {
        const int decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(scene_.time.end))), 1, 15);
        const std::string text = fmt::format("t = {:.{}f} s", renderer_.time(), decimals);
        const glm::vec2 corner(0.8F * line_);
        const glm::vec2 margin = line_ * glm::vec2(0.5, 0.2);
        ImGui::PushFont(bold_font());
        card(corner, corner + size_of(text) + 2.0F * margin);
        write(list_, text, corner + margin, {0, 0}, ink);
        ImGui::PopFont();
    }

    // A second one stands above the first.
    void legend(const ColourScale& scale, Interval range) {
        const glm::vec2 high = size_ - line_ * glm::vec2(0.8, scale_ == nullptr ? 0.8 : 4.5);
        scale_ = &scale;
        range_ = range;
        const glm::vec2 low = high - line_ * glm::vec2(15, 3.4);
        card(low, high);
        ImGui::PushFont(bold_font());
        write(list_, scale.title, low + line_ * glm::vec2(1, 0.25), {0, 0}, ink);
        ImGui::PopFont();
        const glm::vec2 start = glm::round(low + line_ * glm::vec2(1, 1.45));
        const glm::vec2 bar = glm::round(line_ * glm::vec2(13, 0.6));
        scale.quantity == Quantity::material ? swatches(start, bar) : colour_bar(start, bar);
    }

    ImU32 colour_at(double share) const {
        const auto step = std::min(static_cast<uint>(share * colour_steps), colour_steps - 1);
        return im_colour(srgb(scale_->colours[step]));
    }

    float share_of(double value) const {
        const auto [low, high] = range_;
        return static_cast<float>((value - low) / (high - low));
    }

    void colour_bar(glm::vec2 start, glm::vec2 size) {
        for (int column = 0; column < static_cast<int>(size.x); ++column) {
            const glm::vec2 corner = start + glm::vec2(column, 0);
            list_.AddRectFilled(im(corner), im(corner + glm::vec2(1, size.y)),
                                colour_at((column + 0.5) / size.x));
        }
        const auto [low, high] = range_;
        std::vector<double> ticks = ticks_between(low, high, 5);
        if (std::ranges::any_of(
                ticks, [&](double tick) { return size_of(fmt::format("{:.9g}", tick)).x > 2 * line_; })) {
            ticks = ticks_between(low, high, 3);
        }
        for (const double tick : ticks) {
            const glm::vec2 foot = start + size * glm::vec2(share_of(tick), 1);
            list_.AddLine(im(foot), im(foot + glm::vec2(0, 0.2F * line_)), faint_ink);
            write(list_, fmt::format("{:.9g}", tick), foot + glm::vec2(0, 0.2F * line_), {0.5, 0}, ink);
        }
    }

    void swatches(glm::vec2 start, glm::vec2 size) {
        const std::vector<std::size_t> used = scene_.used_materials();
        size.x /= static_cast<float>(used.size());
        for (const std::size_t material : used) {
            list_.AddRectFilled(im(start), im(start + size),
                                colour_at(share_of(static_cast<double>(material))));
            write(list_, scene_.materials[material].name, start + size * glm::vec2(0.5, 1.3), {0.5, 0}, ink);
            start.x += size.x;
        }
    }

    void axes() {
        constexpr std::array colours{IM_COL32(200, 62, 62, 255), IM_COL32(44, 142, 82, 255),
                                     IM_COL32(48, 104, 200, 255)};
        const glm::vec2 centre(2.8F * line_, size_.y - 2.6F * line_);
        for (int axis = 0; axis < 3; ++axis) {
            const glm::vec2 arm = line_ * glm::vec2(camera_.right()[axis], -camera_.up()[axis]);
            list_.AddLine(im(centre), im(centre + 1.4F * arm), colours.at(axis), 0.1F * line_);
            write(list_, std::string_view("xyz").substr(axis, 1), centre + 1.95F * arm, {0.5, 0.55},
                  colours.at(axis));
        }
    }

    void ruler() {
        const double per_metre = camera_.pixels_per_metre(camera_.target());
        const double metres = round_number_near(size_.y / per_metre / 10);
        const glm::vec2 start(line_, size_.y - 1.2F * line_);
        const glm::vec2 length(metres * per_metre, 0);
        list_.AddLine(im(start), im(start + length), ink, 0.12F * line_);
        write(list_, fmt::format("{:g} m", metres), start - glm::vec2(0, 0.2F * line_), {0, 1}, ink);
    }

    std::optional<glm::dvec2> pixel_of(const Vec3& point, const Probe& probe) const {
        return camera_.pixel_of(probe.solid ? renderer_.carried(point, *probe.solid) : point);
    }

    void dashed_line(const Vec3& from, const Vec3& to, const Probe& probe) {
        const std::optional<glm::dvec2> start = pixel_of(from, probe);
        const std::optional<glm::dvec2> end = pixel_of(to, probe);
        constexpr int dashes = 12;
        for (int dash = 0; dash < dashes && start && end && *start != *end; ++dash) {
            list_.AddLine(im(glm::mix(*start, *end, 1.0 * dash / dashes)),
                          im(glm::mix(*start, *end, (dash + 0.55) / dashes)), probe_colour, 0.06F * line_);
        }
    }

    void outline(const Probe& probe) {
        const Gate& gate = probe.gate;
        const int corners = gate.is_round ? 12 : 4;
        const auto corner = [&](int index) {
            const double angle = 2 * std::numbers::pi * (index + 0.5) / corners;
            const glm::dvec2 way(std::cos(angle), std::sin(angle));
            return gate.center +
                   gate.axes() * Vec3((gate.is_round ? way : glm::sign(way)) * gate.size / 2.0, 0);
        };
        if (probe.kind == ProbeKind::discharge) {
            for (int index = 0; index < (gate.size.y > 0 ? corners : 1); ++index)
                dashed_line(corner(index), corner(index + 1), probe);
        }
        if (probe.kind != ProbeKind::volume) return;
        for (const auto& [from, to] : edges_of(bounds(probe.shape, scene_.dimensions)))
            dashed_line(from, to, probe);
    }

    void mark(const Probe& probe) {
        outline(probe);
        std::optional<glm::dvec2> dot;
        for (const Probe& point : single_probes(probe)) {
            const std::optional<Vec3> head = marker_of(point, scene_);
            if (!head) return;
            Vec3 foot = *head;
            if (probe.is_column()) foot[scene_.up_axis()] = stage_bounds(scene_).min[scene_.up_axis()];
            dashed_line(foot, *head, probe);
            dot = pixel_of(*head, probe);
            if (!dot) continue;
            list_.AddCircleFilled(im(*dot), 0.22F * line_, IM_COL32_WHITE);
            list_.AddCircleFilled(im(*dot), 0.15F * line_, probe_colour);
        }
        if (dot) label(probe.name, *dot);
    }

    // It moves up until it is clear of those before it.
    void label(std::string_view text, glm::vec2 place) {
        const glm::vec2 half = (size_of(text) + glm::vec2(0.6F * line_, 0)) / 2.0F;
        glm::vec2 centre = place + glm::vec2(half.x + 0.5F * line_, -0.7F * line_);
        const auto overlaps = [&](const glm::vec4& other) {
            return glm::all(
                glm::lessThan(glm::abs(glm::vec2(other) - centre), half + glm::vec2(other.z, other.w)));
        };
        for (int move = 0; std::ranges::any_of(labels_, overlaps); ++move) {
            if (move == 12) return;
            centre.y -= 0.55F * line_;
        }
        labels_.emplace_back(centre, half);
        list_.AddLine(im(place), im(centre - glm::vec2(half.x, 0)), probe_colour, 0.06F * line_);
        card(centre - half, centre + half);
        write(list_, text, centre, {0.5, 0.5}, ink);
    }

    const Renderer& renderer_;
    const Scene& scene_;
    glm::vec2 size_;
    Camera camera_;
    ImDrawList& list_ = *ImGui::GetBackgroundDrawList();
    float line_ = ImGui::GetFontSize();
    const ColourScale* scale_ = nullptr;  // of the legend that is being drawn
    Interval range_;
    std::vector<glm::vec4> labels_;  // the centre and half the size of each
};

}  // namespace

std::optional<Vec3> marker_of(const Probe& probe, const Scene& scene) {
    const int up = scene.up_axis();
    Vec3 head = probe.vector;
    if (probe.is_column())
        head[up] = glm::mix(stage_bounds(scene).min[up], fluid_bounds(scene).max[up], 1.15);
    if (probe.has_place()) return head;
    if (probe.kind != ProbeKind::discharge && probe.kind != ProbeKind::volume) return std::nullopt;
    const Box box =
        probe.kind == ProbeKind::volume ? bounds(probe.shape, scene.dimensions) : probe.gate.bounds();
    return glm::mix((box.min + box.max) / 2.0, box.max, scene.up());
}

void annotate(const Renderer& renderer) {
    Annotator(renderer).draw();
}

}  // namespace spume::render
