// A run through the library alone, with no console and no graphics.
#include "sim/api/run_scene.hpp"

#include "tests/io/scratch_folder.hpp"

namespace spume::io_test {
namespace {

struct StopsHalfWay : Observer {
    void on_progress(const Progress& progress) override { is_half_way = progress.time > progress.end / 2; }
    bool stop_requested() const override { return is_half_way; }

    bool is_half_way = false;
};

class RunScene : public ScratchFolder {
  protected:
    RunOptions into(const std::string& name) const {
        constexpr const char* yaml = R"(dimensions: 2
spacing: 0.02
time: {end: 0.04}
fluids: [box: {min: [0, 0], max: [0.2, 0.2]}]
solids: [{box: {min: [0, 0], max: [0.6, 0.4]}, container: true}]
probes: [{name: tip, front: [1, 0]}]
spectra: [{name: flow, field: velocity}]
output: {probes_every: 0.005}
)";
        return {.scene = {.file = (folder / "absent.yaml").string(), .backend = "cpu", .text = yaml},
                .out = (folder / name).string(),
                .resume = true};
    }

    Observer observer;
};

TEST_F(RunScene, WritesAllButTheGraphicsFromASceneInMemory) {
    EXPECT_EQ(run_scene(into("run"), observer).summary.value_or(Summary{}).status, RunStatus::finished);
    EXPECT_THAT(files(),
                ::testing::IsSupersetOf({"run/summary.json", "run/probes.csv", "run/spectra/flow.csv"}));
    EXPECT_FALSE(std::filesystem::exists(folder / "run/report.html"));
}

TEST_F(RunScene, StopsWhenAskedAndResumesToTheSameNumbers) {
    StopsHalfWay impatient;
    EXPECT_THAT([&] { run_scene(into("parts"), impatient); }, fails_with(ExitCode::interrupted, "--resume"));
    run_scene(into("parts"), observer);
    run_scene(into("whole"), observer);
    EXPECT_EQ(read("parts/totals.csv"), read("whole/totals.csv"));
}

TEST_F(RunScene, TurnsAFailedReportIntoAWarning) {
    const auto fail = [](auto&&...) -> std::string { throw std::runtime_error("no ink"); };
    EXPECT_TRUE(run_scene(into("run"), observer, {.report_html = fail}).summary);
    EXPECT_THAT(observer.warnings(), ::testing::Contains("there is no report.html: no ink"));
}

}  // namespace
}  // namespace spume::io_test
