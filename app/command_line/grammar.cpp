#include "app/command_line/grammar.hpp"

#include <fmt/format.h>

#include "app/command_line/completion.hpp"
#include "app/shipped_scenes.hpp"
#include "backends/cpu/cpu_backend.hpp"
#include "sim/api/users_files.hpp"
#include "sim/scene_file/schema.hpp"

namespace spume {

namespace {

template <std::size_t Count>
CLI::IsMember one_of(const std::array<std::string_view, Count>& names) {
    return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()));
}

template <class Options>
void add_device_options(CLI::App& command, Options& options) {
    command
        .add_option("--device", options.device,
                    "Which of the backend's devices, as `spume doctor` numbers them")
        ->check(CLI::Range(0, 1023));
    const auto set_threads = [&options](int threads) {
        options.threads = threads;
        limit_threads(threads);
    };
    command
        .add_option_function<int>(
            "--threads", set_threads,
            "Threads of the CPU backend and of set-up (default: one for each usable core)")
        ->check(CLI::Range(1, 4096));
    command.add_flag("--quiet")->description("Show no progress");
}

template <class Options>
void set_action(CLI::App& command, void (*action)(const Options&, Console&), const Options& options) {
    command.callback([&command, action, &options] {
        Console console(command["--quiet"]->as<bool>());
        action(options, console);
    });
}

template <class Values>
CLI::Option* add_list(CLI::App& command, const std::string& name, Values& values,
                      const std::string& description) {
    return command.add_option(name, values, description)->delimiter(',')->allow_extra_args(false);
}

void add_scene_changes(CLI::App& command, SceneOptions& options) {
    command
        .add_option("--set", options.overrides,
                    "Change a key of the scene, as in --set time.end=1; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    add_device_options(command, options);
}

void add_scene_options(CLI::App& command, SceneOptions& options,
                       const char* operand = "A scene in YAML, or a name that `spume scenes` lists",
                       std::string (*path_of)(const std::string&) = path_of_scene) {
    command.add_option("SCENE", options.file, operand)->required()->transform(path_of);
    add_scene_changes(command, options);
}

void add_compute_options(CLI::App& command, SceneOptions& options) {
    command.add_option("--backend", options.backend, "Where to compute (default: the scene's, or auto)")
        ->check(one_of(backend_names));
    command.add_option("--precision", options.precision, "Of all arithmetic (default: the scene's, or fp32)")
        ->check(one_of(precision_names));
}

// Resolves a path such as new/.., which names an existing folder but seems absent while `new` is.
std::string folder_meant_by(const std::string& name) {
    std::error_code absent;
    const bool goes_up = std::ranges::count(std::filesystem::path(name), "..") > 0;
    return goes_up && !std::filesystem::exists(name, absent) &&
                   std::filesystem::exists(destination_of(name), absent)
               ? destination_of(name).string()
               : name;
}

void add_folder(CLI::App& command, std::string& folder, const std::string& description) {
    command.add_option("--out", folder, description)->type_name("DIR")->transform(folder_meant_by);
}

void add_run(CLI::App& app, RunRequest& request) {
    RunOptions& options = request.run;
    CLI::App& command = *app.add_subcommand("run", "Simulate a scene without a window");
    add_scene_options(command, options.scene);
    add_compute_options(command, options.scene);
    add_folder(command, options.out, "The run's folder (default: out/<scene>)");
    CLI::Option* overwrite =
        command.add_flag("--overwrite", options.overwrite, "Replace the run that the folder holds");
    command.add_flag("--resume", options.resume, "Go on from the folder's checkpoint, if it has one")
        ->excludes(overwrite);
    command.add_flag("--matrix", options.matrix,
                     "Also write the last implicit step's linear system, as Matrix Market");
    command.add_flag("--alone", request.alone,
                     "Under mpirun or srun, do not share the run; each rank then needs its own --out");
    command.footer("Example: spume run marin --set spacing=0.01 --out out/fine");
    set_action(command, run_command, request);
}

void add_batch(CLI::App& app, BatchOptions& options) {
    CLI::App& command = *app.add_subcommand("batch", "Run many scenes, or a sweep of one, and tabulate them");
    command.add_option("SCENE", options.files, "Scenes in YAML, or names that `spume scenes` lists")
        ->required()
        ->transform(path_of_scene);
    add_scene_changes(command, options.scene);
    add_compute_options(command, options.scene);
    command
        .add_option("--vary", options.variations,
                    "Run each of these values; repeatable, for all combinations")
        ->type_name("KEY=A,B,C")
        ->allow_extra_args(false);
    command.add_option("--jobs", options.jobs, "Cases at a time (default: one for each GPU)")
        ->check(CLI::Range(1, 1024));
    add_folder(command, options.out, "The batch's folder (default: out/batch)");
    command.add_flag("--overwrite", options.overwrite, "Remove the earlier cases, and start afresh");
    command.footer(
        "Run again, it skips what has finished and resumes the rest.\n"
        "Example: spume batch dam_break_2d --vary spacing=0.004,0.002 --out out/spacings");
    set_action(command, batch_command, options);
}

// Short forms of --set view.KEY=VALUE.
void add_view_options(CLI::App& command, SceneOptions& options) {
    const auto add = [&](const std::string& name, const char* assignment, const std::string& description) {
        const auto set = [&options, assignment](const std::string& value) {
            options.overrides.push_back("view." + fmt::format(fmt::runtime(assignment), value));
        };
        return command.add_option_function<std::string>(name, set, description);
    };
    add("--style", "style={}", "How the fluid is drawn")->check(one_of(style_names));
    add("--color", "color={}", "What colours the spheres")->check(one_of(quantity_names));
    add("--range", "range=[{}]", "The ends of the colour scale")->type_name("LOW,HIGH");
    add("--solids", "solids={}", "What colours the solids")->check(one_of(solid_colour_names));
    add("--azimuth", "camera.azimuth={}", "Where the camera stands, from the x axis")->type_name("DEGREES");
    add("--elevation", "camera.elevation={}", "How high the camera stands")->type_name("DEGREES");
    add("--distance", "camera.distance={}", "From the camera to its target")->type_name("METRES");
    add("--target", "camera.target=[{}]", "What the camera looks at")->type_name("X,Y,Z");
}

void add_view(CLI::App& app, SceneOptions& options, char** arguments) {
    CLI::App& command = *app.add_subcommand("view", "Watch a scene live, or play back a run, in a window");
    add_scene_options(command, options, "A scene in YAML or a run's folder; without one, the shipped scenes",
                      path_of_scene_or_run);
    command.get_option("SCENE")->required(false);
    add_compute_options(command, options);
    add_view_options(command, options);
    command.footer("Example: spume view dam_break --style water");
    command.callback([&options, arguments] { view_command(options, arguments); });
}

void add_render(CLI::App& app, RenderOptions& options) {
    CLI::App& command =
        *app.add_subcommand("render", "Draw a scene or a run to PNG files, without a display");
    add_scene_options(command, options.scene, "A scene in YAML, or a run's folder", path_of_scene_or_run);
    add_compute_options(command, options.scene);
    add_view_options(command, options.scene);
    add_folder(command, options.out, "The folder (default: out/<scene>_pictures)");
    command.add_flag("--overwrite", options.overwrite, "Replace the pictures that the folder holds");
    command.add_option("--size", options.size, "In pixels (default: 1920x1080)")->type_name("WxH");
    command.add_option("--antialias", options.antialias, "Samples along each side of a pixel (default: 2)")
        ->check(CLI::Range(1, 3));
    command.add_option("--time", options.time, "Draw one picture, at this time")->type_name("SECONDS");
    command.add_flag("--timing", options.timing,
                     "Write nothing; time the drawing, and what it costs the solver");
    command.footer("Example: spume render out/marin --style water --azimuth -120 --size 1280x720");
    set_action(command, render_command, options);
}

void add_measure(CLI::App& app, MeasureOptions& options) {
    CLI::App& command = *app.add_subcommand("measure", "Read probes from the frames of a run");
    command.add_option("RUN_DIR", options.run.file, "A run's folder, finished or not")->required();
    command.add_option("PROBES", options.probes, "A YAML file with `probes`, as in a scene")->required();
    command.add_option("--out", options.out, "The table (default: the standard output)")
        ->type_name("FILE.csv");
    add_compute_options(command, options.run);
    command.get_option("--backend")->description("Where to compute (default: auto)");
    command.get_option("--precision")->description("Of all arithmetic (default: the run's)");
    add_device_options(command, options.run);
    command.footer("Example: spume measure out/marin configs/marin.yaml --out gauges.csv");
    set_action(command, measure_command, options);
}

void add_bench(CLI::App& app, BenchOptions& options) {
    CLI::App& command = *app.add_subcommand("bench", "Time a scene on each backend and precision");
    add_scene_options(command, options.scene);
    add_list(command, "--backend", options.backends, "A comma list (default: all)")
        ->check(one_of(backend_names));
    add_list(command, "--precision", options.precisions, "A comma list (default: both)")
        ->check(one_of(precision_names));
    command.add_option("--repeat", options.repeats, "Timed runs of each (default: 3)")
        ->check(CLI::Range(1, 1000));
    add_list(command, "--sweep", options.sweep, "A comma list of spacings, each timed in turn")
        ->type_name("SPACINGS");
    command.add_option("--json", options.json, "Write the results as JSON")->type_name("FILE");
    command.add_option("--csv", options.csv, "Write the results as CSV")->type_name("FILE");
    command.add_option("--svg", options.svg, "Draw the results as a chart")->type_name("FILE");
    command.footer(
        "It picks a span that takes about a minute at most, unless --set time.end gives one.\n"
        "Example: spume bench marin --backend cuda,vulkan --set time.end=1 --svg speed.svg");
    set_action(command, bench_command, options);
}

void add_spectrum(CLI::App& app, SpectrumOptions& options) {
    CLI::App& command = *app.add_subcommand("spectrum", "Find the spectrum of a series in a CSV file");
    command.add_option("FILE", options.file, "A CSV file with a header; time is its first column")
        ->required();
    command.add_option("--column", options.series.column, "The series")->type_name("NAME")->required();
    command
        .add_option("--imag", options.series.imaginary_column, "Its imaginary part, for a two-sided spectrum")
        ->type_name("NAME");
    command.add_option("--rate", options.series.rate, "Samples a second, in the place of a column of time")
        ->type_name("HZ")
        ->check(CLI::Range(1e-12, 1e15));
    command.add_flag("--fill-holes", options.series.fill_holes, "Bridge missing samples with straight lines");
    command
        .add_option("--window", options.framing.window, "Samples in a frame (default: by the series' length)")
        ->check(CLI::Range(FramingRequest::shortest_window, FramingRequest::longest_window));
    command
        .add_option("--hop", options.framing.hop,
                    "Samples from one frame to the next (default: half a window)")
        ->check(CLI::Range(1, 1'000'000'000));
    const auto set_function = [&options](const std::string& name) {
        options.framing.function = value_named<WindowFunction>(name, window_names);
    };
    command.add_option_function<std::string>("--window-function", set_function, "Default: hann")
        ->check(one_of(window_names));
    command.add_flag("--stft", options.stft, "Give each frame's spectrum, not their mean");
    command
        .add_option("--out", options.out,
                    "The table, with its picture beside it (default: the standard output)")
        ->type_name("FILE.csv");
    command.add_option("--picture", options.picture, "Where else the picture goes")->type_name("FILE.svg");
    command.add_flag("--timing", options.timing, "Time the upload and the transform on each backend");
    command.add_option("--repeat", options.repeats, "With --timing (default: 20)")
        ->check(CLI::Range(1, 10000));
    add_list(command, "--backend", options.backends,
             "Default: auto; with --timing a comma list, by default all")
        ->check(one_of(backend_names));
    add_list(command, "--precision", options.precisions,
             "Default: fp64; with --timing a comma list, by default both")
        ->check(one_of(precision_names));
    add_device_options(command, options);
    command.footer(
        "Example: spume spectrum out/marin/probes.csv --column P1 --stft --window 128 --out p1.csv");
    set_action(command, spectrum_command, options);
}

void add_check(CLI::App& app, SceneOptions& options) {
    CLI::App& command =
        *app.add_subcommand("check", "Validate a scene, and show its particles, time step and memory");
    add_scene_options(command, options);
    add_compute_options(command, options);
    command.footer("Example: spume check marin --set spacing=0.005");
    set_action(command, check_command, options);
}

void add_completion(CLI::App& app, std::string& shell) {
    CLI::App& command =
        *app.add_subcommand("completion", "Print the script that lets a shell complete commands");
    command.add_option("SHELL", shell)->required()->check(one_of(shell_names));
    command.footer("Example: spume completion bash > spume.bash");
    command.callback([&] { fmt::print("{}", completion_script(shell)); });
}

}  // namespace

void add_commands(CLI::App& app, CommandOptions& options, char** arguments) {
    add_run(app, options.run);
    add_batch(app, options.batch);
    add_view(app, options.view, arguments);
    add_render(app, options.render);
    add_measure(app, options.measure);
    add_bench(app, options.bench);
    add_spectrum(app, options.spectrum);
    add_check(app, options.check);
    app.add_subcommand("doctor", "Show which backends, devices and libraries work here, and why not")
        ->footer("Example: spume doctor")
        ->callback(doctor_command);
    app.add_subcommand("scenes", "List the shipped scenes")
        ->footer("Example: spume scenes")
        ->callback(scenes_command);
    app.add_subcommand("schema", "Print the JSON Schema with which editors complete and check scenes")
        ->footer("Example: spume schema > scene.schema.json")
        ->callback([] { fmt::print("{}\n", scene_schema()); });
    add_completion(app, options.shell);
    app.footer("Example: spume run dam_break");
}

}  // namespace spume
