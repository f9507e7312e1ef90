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

Viewer::Viewer(Window& window, render::Gpu& gpu, render::Fonts& fonts, Session& session)
    : window_(window), gpu_(gpu), fonts_(fonts), ui_{.session = session} {
    ui_.drawing_device = gpu.device.physical().name;
    const bool is_discrete = gpu.device.physical().type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    ui_.antialias = is_discrete && window.scale() < 1.5F ? 2 : 1;
}

void Viewer::run() {
    constexpr std::chrono::microseconds frame_time(1'000'000 / 62);  // a little ahead of a display of 60 Hz
    constexpr int frames_to_settle = 3;                              // ImGui fits a panel over several
    int frames_owed = frames_to_settle;
    while (!window_.should_close() && !ui_.wants_to_quit) {
        const std::vector<Input> inputs = window_.wait(frames_owed > 0 ? 0 : 0.5);
        const auto start = std::chrono::steady_clock::now();
        const glm::ivec2 pixels = window_.pixels();
        collect();
        const bool is_done = pixels.x <= 0 || pixels.y <= 0 || draw(inputs, pixels);
        frames_owed = !inputs.empty() || !is_done ? frames_to_settle : std::max(frames_owed - 1, 0);

        const std::optional<std::uint32_t> watched = ui_.controls.cloud.watched;
        ui_.controls.cloud = request_for(ui_.view);
        ui_.controls.cloud.watched = watched;
        ui_.controls.filming = ui_.film != nullptr;
        ui_.session.set_controls(ui_.controls);
        window_.set_title(title_of(ui_.status));
        std::this_thread::sleep_until(start + frame_time);
    }
    stop_filming(ui_);
    save_if_edited(ui_, ui_.status.draft);
}

// While recording, the next cloud waits until this one has been saved.
void Viewer::collect() {
    if (cloud_is_for_film_) return;
    const std::shared_ptr<const Draft> before = ui_.status.draft;
    ui_.session.collect(ui_.status, ui_.history, [this](const Offer& offer) { take(offer); });
    const std::shared_ptr<const Draft>& now = ui_.status.draft;
    if (before && now && now != before && now->file == before->file && now->text != before->text)
        save_if_edited(ui_, before);
    if (!ui_.status.busy) write_waiting_saves(ui_);
}

void Viewer::take(const Offer& offer) {
    if (const Scene& scene = *ui_.status.scene; shown_scene_ != ui_.status.scene) {
        // The user's view outlasts a change, unless the file asks for another.
        const bool is_another =
            !shown_scene_ || shown_path_ != ui_.status.path || shown_scene_->dimensions != scene.dimensions;
        if (is_another || shown_scene_->view != scene.view) ui_.view = scene.view;
        if (is_another || shown_scene_->spacing != scene.spacing) ui_.controls.cloud.watched.reset();
        if (ui_.renderer)
            ui_.renderer->set_scene(scene);
        else
            ui_.renderer = std::make_unique<render::Renderer>(gpu_, scene);
        follow_scene(ui_, is_another ? nullptr : shown_scene_.get());
        shown_scene_ = ui_.status.scene;
        shown_path_ = ui_.status.path;
    }
    ui_.renderer->set_cloud(offer.cloud);
    ui_.watched = offer.cloud.watched;
    cloud_is_for_film_ = offer.for_film;
}

// HiDPI: some window systems give sizes in points and others in pixels.
void Viewer::fit_to_display() {
    window_.begin_frame();
    ImGuiIO& io = ImGui::GetIO();
    fonts_.set_scale(window_.scale(), canvas_);
    io.FontGlobalScale = 1 / io.DisplayFramebufferScale.y;
    apply_theme(window_.scale() * io.FontGlobalScale);
}

void Viewer::follow(const std::vector<Input>& inputs) {
    const bool has_picture = ui_.renderer && ui_.renderer->shot().size.x > 0;
    // The first alone stays true for a frame after Enter.
    const bool is_typing = ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();
    for (const Input& input : inputs) {
        if (input.kind == Input::key && !is_typing) perform(ui_, input.text, input.repeated);
        if (input.kind == Input::drop) open(ui_, input.text);
        if (has_picture) gestures_.follow(input, ui_);
    }
    if (has_picture) gestures_.move_rod(ui_);
}

// Gives the size that is left for the picture.
glm::vec2 Viewer::draw_panels() {
    const glm::vec2 whole = point(ImGui::GetIO().DisplaySize);
    if (!ui_.renderer || !ui_.shows_panels) return whole;
    const glm::vec2 picture = glm::max(whole - glm::vec2(lines(19), lines(13.5F)), glm::ceil(0.5F * whole));
    draw_sidebar(ui_, {{picture.x, 0}, {whole.x - picture.x, whole.y}});
    draw_shelf(ui_, {{0, picture.y}, {picture.x, whole.y - picture.y}});
    return picture;
}

// A simulation may leave the device too little memory for antialiasing.
void Viewer::paint(glm::ivec2 pixels) {
    try {
        ui_.renderer->paint({ui_.view, pixels, ui_.antialias, window_.scale()});
    } catch (const Error& error) {
        if (error.code() != ExitCode::unavailable || ui_.antialias == 1) throw;
        announce(ui_, fmt::format("Antialiasing is now off: {}", error.what()));
        ui_.antialias = 1;
        paint(pixels);
    }
}

bool Viewer::draw(const std::vector<Input>& inputs, glm::ivec2 pixels) {
    fit_to_display();
    ImGui::NewFrame();
    follow(inputs);
    const glm::vec2 size = draw_panels();
    draw_cards(ui_, size);
    if (ui_.renderer) {
        paint(glm::clamp(glm::ivec2(size * point(ImGui::GetIO().DisplayFramebufferScale)), glm::ivec2(1),
                         pixels));
        render::annotate(*ui_.renderer);
    }
    const ImDrawList* annotations = ImGui::GetBackgroundDrawList();
    ImGui::Render();
    take_pictures(annotations, pixels);
    const ImDrawData& data = *ImGui::GetDrawData();
    std::vector<const ImDrawList*> lists(data.CmdListsCount);
    for (int index = 0; index < data.CmdListsCount; ++index) lists[index] = data.CmdLists[index];
    canvas_.compose(ui_.renderer.get(), lists, pixels);
    return swapchain_.present(canvas_.image());
}

// Screenshots and recorded frames show the annotations, but no panels.
void Viewer::take_pictures(const ImDrawList* annotations, glm::ivec2 pixels) {
    const bool for_film = std::exchange(cloud_is_for_film_, false) && ui_.film;
    const bool for_screenshot = std::exchange(ui_.wants_screenshot, false);
    if (!for_film && !for_screenshot) return;
    canvas_.compose(ui_.renderer.get(), {&annotations, 1}, pixels);
    render::Picture picture = canvas_.read(ui_.renderer->shot().size);
    if (for_screenshot) save_screenshot(ui_, picture);
    if (for_film) add_to_film(ui_, std::move(picture));
}

}  // namespace spume::view
