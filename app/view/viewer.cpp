#include "app/view/viewer.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "app/view/actions.hpp"
#include "app/view/panels.hpp"
#include "app/view/saving.hpp"
#include "render/annotations.hpp"
#include "render/points.hpp"

namespace spume::view {
namespace {

using render::point;

// It tells how things stand even when the window is minimised.
std::string title_of(const Status& status) {
    static constexpr std::array phases{"", "paused", "playing", "ended", "diverged"};
    const bool has_error = status.error && status.phase != Phase::diverged;
    const char* ending = status.busy ? "working - Spume" : has_error ? "error - Spume" : "Spume";
    if (!status.scene) return ending;
    const std::string source = status.solver ? fmt::format("{} {}", name_of(status.solver->device.backend),
                                                           name_of(status.solver->device.precision))
                                             : "playback";
    const std::string time = status.phase == Phase::playing ? "" : fmt::format(" at {:g} s", status.time);
    return fmt::format("{} - {} - {}{} - {}", status.scene->name, source,
                       phases.at(static_cast<std::size_t>(status.phase)), time, ending);
}

}  // namespace

Viewer::Viewer(Window& window, render::Gpu& gpu, render::Lettering& lettering, Session& session)
    : window_(window), gpu_(gpu), lettering_(lettering), desk_{.session = session} {
    desk_.drawing_device = gpu.device.physical().name;
    const bool is_discrete = gpu.device.physical().type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    desk_.antialias = is_discrete && window.scale() < 1.5F ? 2 : 1;
}

void Viewer::run() {
    constexpr std::chrono::microseconds frame_time(1'000'000 / 62);  // a little ahead of a display of 60 Hz
    constexpr int frames_to_settle = 3;                              // ImGui fits a panel over several
    int frames_owed = frames_to_settle;
    while (!window_.should_close() && !desk_.wants_to_quit) {
        const std::vector<Input> inputs = window_.wait(frames_owed > 0 ? 0 : 0.5);
        const auto start = std::chrono::steady_clock::now();
        const glm::ivec2 pixels = window_.pixels();
        collect();
        const bool is_done = pixels.x <= 0 || pixels.y <= 0 || draw(inputs, pixels);
        frames_owed = !inputs.empty() || !is_done ? frames_to_settle : std::max(frames_owed - 1, 0);

        desk_.wishes.cloud.quantity = desk_.view.style == Style::water ? Quantity::speed : desk_.view.color;
        desk_.wishes.filming = desk_.film != nullptr;
        desk_.session.wish(desk_.wishes);
        window_.set_title(title_of(desk_.status));
        std::this_thread::sleep_until(start + frame_time);
    }
    stop_filming(desk_);
}

// A picture that the film still needs holds up the next.
void Viewer::collect() {
    if (cloud_is_for_film_) return;
    desk_.session.collect(desk_.status, desk_.history, [this](const Offer& offer) { take(offer); });
}

void Viewer::take(const Offer& offer) {
    if (const Scene& scene = *desk_.status.scene; shown_scene_ != desk_.status.scene) {
        // The user's view outlasts a change, unless the file asks for another.
        const bool is_another =
            shown_path_ != desk_.status.path || shown_scene_->dimensions != scene.dimensions;
        if (is_another || shown_scene_->view != scene.view) desk_.view = scene.view;
        if (is_another || shown_scene_->spacing != scene.spacing) desk_.wishes.cloud.watched.reset();
        if (desk_.painter)
            desk_.painter->set_scene(scene);
        else
            desk_.painter = std::make_unique<render::Painter>(gpu_, scene);
        shown_scene_ = desk_.status.scene;
        shown_path_ = desk_.status.path;
    }
    desk_.painter->set_cloud(offer.cloud);
    desk_.watched = offer.cloud.watched;
    cloud_is_for_film_ = offer.for_film;
}

// Some systems count points, others pixels, and either may have a dense screen.
void Viewer::fit_to_display() {
    window_.begin_frame();
    ImGuiIO& io = ImGui::GetIO();
    lettering_.set_scale(window_.scale(), canvas_);
    io.FontGlobalScale = 1 / io.DisplayFramebufferScale.y;
    apply_theme(window_.scale() * io.FontGlobalScale);
}

void Viewer::follow(const std::vector<Input>& inputs) {
    const bool has_picture = desk_.painter && desk_.painter->shot().size.x > 0;
    for (const Input& input : inputs) {
        if (input.kind == Input::key && !ImGui::GetIO().WantTextInput)
            perform(desk_, input.text, input.repeated);
        if (input.kind == Input::drop) open(desk_, input.text);
        if (has_picture) gestures_.follow(input, desk_);
    }
    if (has_picture) gestures_.move_rod(desk_);
}

// Gives the size that is left for the picture.
glm::vec2 Viewer::draw_panels() {
    const glm::vec2 whole = point(ImGui::GetIO().DisplaySize);
    if (!desk_.painter || !desk_.shows_panels) return whole;
    const glm::vec2 picture = glm::max(whole - glm::vec2(lines(19), lines(13.5F)), glm::ceil(0.5F * whole));
    draw_sidebar(desk_, {{picture.x, 0}, {whole.x - picture.x, whole.y}});
    draw_shelf(desk_, {{0, picture.y}, {picture.x, whole.y - picture.y}});
    return picture;
}

// A simulation may leave the device too little memory for antialiasing.
void Viewer::paint(glm::ivec2 pixels) {
    try {
        desk_.painter->paint({desk_.view, pixels, desk_.antialias, window_.scale()});
    } catch (const Error& error) {
        if (error.code() != ExitCode::unavailable || desk_.antialias == 1) throw;
        announce(desk_, fmt::format("Antialiasing is now off: {}", error.what()));
        desk_.antialias = 1;
        paint(pixels);
    }
}

bool Viewer::draw(const std::vector<Input>& inputs, glm::ivec2 pixels) {
    fit_to_display();
    ImGui::NewFrame();
    follow(inputs);
    const glm::vec2 size = draw_panels();
    draw_cards(desk_, size);
    if (desk_.painter) {
        paint(glm::clamp(glm::ivec2(size * point(ImGui::GetIO().DisplayFramebufferScale)), glm::ivec2(1),
                         pixels));
        render::annotate(*desk_.painter);
    }
    const ImDrawList* annotations = ImGui::GetBackgroundDrawList();
    ImGui::Render();
    take_pictures(annotations, pixels);
    const ImDrawData& data = *ImGui::GetDrawData();
    std::vector<const ImDrawList*> lists(data.CmdListsCount);
    for (int index = 0; index < data.CmdListsCount; ++index) lists[index] = data.CmdLists[index];
    canvas_.compose(desk_.painter.get(), lists, pixels);
    return swapchain_.present(canvas_.image());
}

// They have the legend, and none of the panels.
void Viewer::take_pictures(const ImDrawList* annotations, glm::ivec2 pixels) {
    const bool for_film = std::exchange(cloud_is_for_film_, false) && desk_.film;
    const bool for_screenshot = std::exchange(desk_.wants_screenshot, false);
    if (!for_film && !for_screenshot) return;
    canvas_.compose(desk_.painter.get(), {&annotations, 1}, pixels);
    render::Picture picture = canvas_.read(desk_.painter->shot().size);
    if (for_screenshot) save_screenshot(desk_, picture);
    if (for_film) add_to_film(desk_, std::move(picture));
}

}  // namespace spume::view
