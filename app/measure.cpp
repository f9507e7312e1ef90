// spume measure: reads probes from a run's frames.
#include <fmt/format.h>

#include "app/commands.hpp"
#include "sim/api/meter.hpp"
#include "sim/api/users_files.hpp"
#include "sim/core/message.hpp"
#include "sim/files/owned_files.hpp"
#include "sim/io/run_folder.hpp"
#include "sim/io/sample_tables.hpp"
#include "sim/scene/probe_columns.hpp"
#include "sim/scene_file/load.hpp"

namespace spume {

void measure_command(const MeasureOptions& options, Console& console) {
    namespace fs = std::filesystem;
    const std::unique_ptr<Replay> replay = options.run.replay_as_run();
    const Scene scene = with_probes_of(read_scene_text(options.probes), options.probes, replay->scene());
    if (options.out.ends_with(".yaml") || options.out.ends_with(".yml"))
        scene_file::refuse("--out",
                           "this is for the table, and would replace a scene; give a name that ends in .csv");
    if (!options.out.empty()) {
        std::vector<fs::path> inputs = inputs_of_scene(options.probes, {});
        std::ranges::copy(files_of_run(options.run.file), std::back_inserter(inputs));
        check_inputs_are_spared(inputs, std::array{fs::path(options.out)}, "--out");
    }
    Meter meter(*replay, scene);
    console.warn(meter.warnings());

    const std::size_t frames = replay->frames().size();
    std::string table = probes_header(probe_columns(scene)) + '\n';
    for (std::size_t frame = 0; frame < frames; ++frame) {
        table += probes_row(meter.read(frame)) + '\n';
        if (console.progress_is_due()) console.progress(fmt::format("frame {} of {}", frame + 1, frames));
    }
    console.clear_progress();
    if (options.out.empty()) return fmt::print("{}", table);
    if (const fs::path folder = fs::path(options.out).parent_path(); !folder.empty()) create_folder(folder);
    write_among_users_files(options.out, table);
    fmt::print("Measured {} {} into {}\n", frames, frames == 1 ? "frame" : "frames", options.out);
}

}  // namespace spume
