#include "app/report/run_report.hpp"
#include "python/bindings/pictures.hpp"
#include "sim/api/meter.hpp"
#include "sim/api/recorder.hpp"
#include "sim/api/run_scene.hpp"
#include "sim/core/error.hpp"
#include "sim/core/stopwatch.hpp"
#include "sim/files/table.hpp"
#include "sim/scene/probe_columns.hpp"

namespace spume::python {
namespace {

// Calls Python now and then, which lets it see Ctrl+C. Whatever that raises stops the run at a checkpoint.
class Listener : public Observer {
  public:
    Listener(nb::callable on_time, nb::callable on_warning)
        : on_time_(std::move(on_time)), on_warning_(std::move(on_warning)) {}

    void on_progress(const Progress& progress) override {
        if (since_call_.seconds() < 0.1) return;
        call([&] { on_time_(progress.time); });
        since_call_ = {};
    }
    bool stop_requested() const override { return raised_ != nullptr; }

    void raise_again() const {
        if (raised_) std::rethrow_exception(raised_);
    }

  private:
    void on_warning(std::string_view text) override {
        call([&] { on_warning_(text_of(text)); });
    }

    void call(const std::function<void()>& python) {
        if (raised_) return;
        const nb::gil_scoped_acquire acquired;
        try {
            python();
        } catch (const nb::python_error&) {
            raised_ = std::current_exception();
        }
    }

    nb::callable on_time_;
    nb::callable on_warning_;
    Stopwatch since_call_;
    std::exception_ptr raised_;
};

std::filesystem::path run(const SceneOptions& scene, const std::optional<std::filesystem::path>& out,
                          bool overwrite, bool resume, nb::callable on_time, nb::callable on_warning) {
    Listener listener(std::move(on_time), std::move(on_warning));
    RunResult result;
    try {
        const nb::gil_scoped_release released;
        result = run_scene({scene, out.value_or("").string(), overwrite, resume}, listener,
                           report::run_graphics());
    } catch (const Error& error) {
        if (error.code() != ExitCode::interrupted) throw;
    }
    listener.raise_again();
    return result.folder;
}

nb::dict read_table(const std::filesystem::path& file) {
    const Table table = without_gil([&] { return Table(file); });
    nb::dict columns;
    for (const Table::Column& column : table.columns())
        columns[text_of(column.name)] = array_of<double, double>(table.column(column.name));
    return columns;
}

nb::dict measure(const Replay& replay, const Scene& scene, const nb::callable& on_time,
                 const nb::callable& on_warning) {
    Meter meter = without_gil([&] { return Meter(replay, scene); });
    for (const std::string& warning : meter.warnings()) on_warning(text_of(warning));
    std::vector<std::string> names = probe_columns(scene);
    names.insert(names.begin(), "time");
    std::vector<std::vector<double>> columns(names.size());
    for (std::size_t frame = 0; frame < replay.frames().size(); ++frame) {
        const Sample sample = without_gil([&] { return meter.read(frame); });
        columns.front().push_back(sample.time);
        for (std::size_t index = 1; index < names.size(); ++index)
            columns[index].push_back(sample.probes[index - 1].value_or(NAN));
        on_time(sample.time);
    }
    nb::dict table;
    for (std::size_t index = 0; index < names.size(); ++index)
        table[text_of(names[index])] = array_of<double, double>(columns[index]);
    return table;
}

}  // namespace

void bind_results(nb::module_& module) {
    module.def("run", run, "options"_a, "out"_a.none(), "overwrite"_a, "resume"_a, "on_time"_a,
               "on_warning"_a);
    module.def("read_table", read_table, "file"_a);
    module.def(
        "replay", [](const SceneOptions& options) { return options.replay_as_run().release(); }, "options"_a,
        nb::rv_policy::take_ownership, nb::call_guard<nb::gil_scoped_release>());

    nb::class_<Replay>(module, "Replay")
        .def("scene", &Replay::scene, nb::rv_policy::copy)
        .def("times",
             [](const Replay& replay) {
                 std::vector<double> times(replay.frames().size());
                 std::ranges::transform(replay.frames(), times.begin(), &PvdEntry::time);
                 return times;
             })
        .def(
            "particles",
            [](const Replay& replay, std::size_t frame) {
                return arrays_of(without_gil([&] { return replay.read_fluid(frame); }),
                                 frame_precision(replay.scene(), replay.scene().compute.precision));
            },
            "frame"_a)
        .def("measure", measure, "scene"_a, "on_time"_a, "on_warning"_a)
        .def(
            "paint",
            [](Replay& replay, std::size_t frame, Painter& painter) {
                return painter.paint(
                    [&](const CloudRequest& request) { return replay.cloud(frame, request); });
            },
            "frame"_a, "painter"_a);
}

}  // namespace spume::python
