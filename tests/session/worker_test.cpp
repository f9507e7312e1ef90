// The viewer's simulation, with no window.
#include "app/session/worker.hpp"

#include <glm/glm.hpp>
#include <map>
#include <thread>

#include "app/session/session.hpp"
#include "app/session/spectrograms.hpp"
#include "sim/io/frame_writer.hpp"
#include "tests/io/scratch_folder.hpp"
#include "tests/support/backends.hpp"

namespace spume::io_test {
namespace {

using ::testing::HasSubstr;

const std::string column = R"(dimensions: 2
spacing: 0.02
time: {end: 0.05}
fluids: [box: {min: [0, 0], max: [0.2, 0.2]}]
solids: [{box: {min: [0, 0], max: [0.6, 0.4]}, container: true}]
probes: [{name: tip, front: [1, 0]}]
output: {probes_every: 0.01}
)";

class Working : public ScratchFolder {
  protected:
    void SetUp() override {
        put("column.yaml", column);
        worker.set_controls({.speed = 1e9});
        worker.open(folder / "column.yaml", false);
    }

    const Status& status() {
        worker.report(status_, history);
        return status_;
    }

    SolverStatus solver() { return status().solver.value_or(SolverStatus{}); }
    std::string error() { return status().error.value_or(Error(ExitCode::done, "")).what(); }

    void play_out() {
        worker.toggle_play();
        while (status().phase == Phase::playing) worker.work();
    }

    std::map<std::uint32_t, Vec3> places() {
        worker.take_back({});
        const Cloud cloud = worker.make_offer().value_or(Offer{}).cloud;
        std::map<std::uint32_t, Vec3> all;
        for (std::size_t i = 0; i < cloud.ids.size(); ++i)
            all[cloud.ids[i]] = cloud.origin + Vec3(cloud.dots[i]);
        return all;
    }

    double distance_from(const std::map<std::uint32_t, Vec3>& others) {
        double largest = 0;
        const auto now = places();
        for (const auto& [id, place] : others) largest = std::max(largest, glm::distance(place, now.at(id)));
        return largest;
    }

    void save(const std::string& name, const std::string& text) {
        put(name, text);
        // A file system's clock may be too coarse to tell two saves apart.
        std::filesystem::last_write_time(folder / name,
                                         std::filesystem::file_time_type(std::chrono::seconds(++saves_)));
        while (!worker.work()) std::this_thread::sleep_until(worker.next_due());
        worker.reload();
    }

    Worker worker{{.backend = "cpu"}};
    NewSamples history;

  private:
    Status status_;
    int saves_ = 0;
};

TEST_F(Working, KeepsTheSpectraUpToDate) {
    worker.change("spectra=[{name: tip, probe: tip}, {name: flow, field: velocity}]");
    worker.change("output.probes_every=0.002");
    play_out();
    const Status& end = status();
    ASSERT_EQ(end.spectra.size(), 2);
    EXPECT_EQ(end.spectra[0], nullptr);
    ASSERT_NE(end.spectra[1], nullptr);
    EXPECT_EQ(end.spectra[1]->time, 0.05);
    EXPECT_GT(end.spectra[1]->shells.at(1).energy(), 0);

    Spectrograms spectrograms;
    spectrograms.update(end.scene, history.samples, false);
    ASSERT_NE(spectrograms.map(0), nullptr);
    EXPECT_EQ(std::ranges::max(spectrograms.map(0)->levels), 1);
    EXPECT_EQ(spectrograms.map(1), nullptr);
    spectrograms.update(end.scene, {}, false);
    EXPECT_EQ(spectrograms.map(0), nullptr);
}

TEST_F(Working, StopsAtTheEndWithEvenSamplesAndCanGoOn) {
    worker.step(1);
    EXPECT_EQ(solver().steps, 1);
    play_out();
    EXPECT_EQ(status().phase, Phase::ended);
    ASSERT_EQ(history.samples.size(), 6);
    for (int index = 0; index < 6; ++index) EXPECT_NEAR(history.samples[index].time, 0.01 * index, 1e-12);
    EXPECT_FALSE(solver().passes.empty());
    worker.step(1);
    EXPECT_GT(status().time, 0.05);
    worker.reset();
    EXPECT_EQ(status().time, 0);
    EXPECT_EQ(history.samples.size(), 1);
}

TEST_F(Working, ASwitchInMidRunLeadsWhereAnUnbrokenRunDoes) {
    play_out();
    const auto unbroken = places();
    for (const spume::testing::Target& target : spume::testing::all_targets()) {
        if (!spume::testing::try_open(target.backend, target.precision).backend) continue;
        worker.reset();
        for (int step = 0; step < 15; ++step) worker.step(1);
        const auto before = places();
        worker.change("compute.backend=" + std::string(name_of(target.backend)));
        worker.change("compute.precision=" + std::string(name_of(target.precision)));
        EXPECT_EQ(solver().device.backend, target.backend);
        EXPECT_EQ(solver().device.precision, target.precision);
        EXPECT_EQ(solver().steps, 15);
        EXPECT_LT(distance_from(before), 1e-7) << target;
        play_out();
        EXPECT_LT(distance_from(unbroken), 2e-5) << target;
        EXPECT_EQ(history.samples.size(), 6);
    }
}

TEST_F(Working, GravityChangesLiveAndKeepsTheSoundSpeed) {
    const double sound_speed = status().scene->solver.sound_speed;
    worker.step(1);
    worker.change("gravity=[0, 3]");
    EXPECT_GT(status().time, 0);
    EXPECT_EQ(status().scene->solver.sound_speed, sound_speed);
    const double height = places().at(99).y;
    play_out();
    EXPECT_GT(places().at(99).y, height);
    worker.change("gravity=[0, -100]");
    EXPECT_GT(status().scene->solver.sound_speed, 3 * sound_speed);
    worker.change("solver.sound_speed=9");
    EXPECT_EQ(status().scene->solver.sound_speed, 9);
}

TEST_F(Working, TheSchemeChangesInMidRunWithItsSoundSpeed) {
    const double sound_speed = status().scene->solver.sound_speed;
    play_out();
    const auto unbroken = places();
    worker.reset();
    for (int step = 0; step < 30; ++step) worker.step(1);
    worker.change("solver.pressure=implicit");
    play_out();
    EXPECT_LT(distance_from(unbroken), 0.005);
    EXPECT_GT(solver().effort.value_or(SolveEffort{}).iterations, 1);
    worker.change("solver.pressure=explicit");
    EXPECT_EQ(status().scene->solver.sound_speed, sound_speed);
}

TEST_F(Working, AnotherSpacingStartsOver) {
    worker.step(1);
    worker.change("spacing=0.01");
    EXPECT_EQ(status().time, 0);
    EXPECT_EQ(solver().particles, 400);
}

TEST_F(Working, ARefusedChangeLosesNothing) {
    play_out();
    const auto before = places();
    for (const char* change : {"time.cfl=fast", "spacing=1e-7", "spacing=5"}) {
        worker.change(change);
        EXPECT_NE(error(), "") << change;
        EXPECT_EQ(status().time, 0.05);
        EXPECT_EQ(status().scene->spacing, 0.02);
        EXPECT_LT(distance_from(before), 1e-7);
        EXPECT_EQ(history.samples.size(), 6);
    }
}

TEST_F(Working, ADivergedRunStaysStoppedUntilItIsMended) {
    worker.change("output.probes_every=0.05");
    worker.change("time={end: 9, cfl: 20}");
    play_out();
    EXPECT_THAT(error(), HasSubstr("lower time.cfl"));
    worker.toggle_play();
    EXPECT_EQ(status().phase, Phase::diverged);
    worker.change("time={end: 0.05}");
    EXPECT_EQ(error(), "");
    play_out();
    EXPECT_EQ(status().phase, Phase::ended);
}

TEST_F(Working, FollowsItsFile) {
    worker.step(1);
    save("column.yaml", column + "view: {style: water}\n");
    EXPECT_EQ(status().scene->view.style, Style::water);
    EXPECT_EQ(solver().steps, 1) << "a new view needs no new run";
    save("column.yaml", column + "gravty: [0, -1]\n");
    EXPECT_THAT(error(), HasSubstr("column.yaml:8: gravty"));
    EXPECT_EQ(solver().steps, 1);
    save("column.yaml", column + "gravity: [0, -1]\n");
    EXPECT_EQ(error(), "");
    EXPECT_EQ(status().scene->gravity.y, -1);
    EXPECT_EQ(solver().steps, 0);
}

TEST_F(Working, FollowsTheFilesThatItsSceneNames) {
    save("column.yaml", column +
                            "inlets: [{center: [0.4, 0.3], direction: [0, -1], size: 0.06, "
                            "discharge: {table: flow.csv, column: q}}]\n");
    EXPECT_THAT(error(), HasSubstr("cannot read"));
    save("flow.csv", "t,q\n0,0.01\n1,0.01\n");
    EXPECT_EQ(error(), "");
    worker.step(1);
    const double slow = status().scene->inlets.at(0).top_speed;
    save("flow.csv", "t,q\n0,0.01\n1,0.01\n");
    EXPECT_EQ(solver().steps, 1) << "the same bytes need no new run";
    save("flow.csv", "t,q\n0,0.02\n");
    EXPECT_THAT(error(), HasSubstr("flow.csv is too short"));
    EXPECT_EQ(solver().steps, 1);
    save("flow.csv", "t,q\n0,0.02\n1,0.02\n");
    EXPECT_EQ(error(), "");
    EXPECT_EQ(solver().steps, 0);
    EXPECT_DOUBLE_EQ(status().scene->inlets.at(0).top_speed, 2 * slow);
}

TEST_F(Working, AMeasuredRecordNeedsNoNewRun) {
    worker.step(1);
    put("gauge.csv", "t,x\n0,0.2\n1,0.5\n");
    std::string compared = column;
    compared.insert(compared.find("front:"), "measured: {table: gauge.csv, column: x}, ");
    save("column.yaml", compared);
    save("gauge.csv", "t,x\n0,0.2\n1,0.6\n");
    EXPECT_EQ(error(), "");
    EXPECT_TRUE(status().scene->probes.at(0).measured);
    EXPECT_EQ(solver().steps, 1);
}

TEST_F(Working, ASceneOpensOnceItsTableArrives) {
    put("other.yaml", column +
                          "inlets: [{center: [0.4, 0.3], direction: [0, -1], size: 0.06, "
                          "discharge: {table: flow.csv, column: q}}]\n");
    worker.open(folder / "other.yaml", true);
    EXPECT_THAT(error(), HasSubstr("flow.csv"));
    save("flow.csv", "t,q\n0,0.01\n1,0.01\n");
    EXPECT_EQ(status().path, folder / "other.yaml");
}

TEST_F(Working, ABrokenSceneOpensOnceItIsMended) {
    put("other.yaml", "spacing: [");
    worker.open(folder / "other.yaml", true);
    EXPECT_THAT(error(), HasSubstr("other.yaml"));
    EXPECT_EQ(status().scene->name, "column");
    save("other.yaml", column);
    EXPECT_EQ(status().scene->name, "other");
}

TEST_F(Working, ASceneThatCannotStartLeavesTheOpenOneRunning) {
    worker.step(1);
    put("huge.yaml", "spacing: 1e-4\ntime: {end: 1}\nfluids: [box: {min: [0, 0, 0], max: [1, 1, 1]}]");
    worker.open(folder / "huge.yaml", true);
    EXPECT_THAT(error(), HasSubstr("spacing"));
    EXPECT_EQ(status().scene->name, "column");
    EXPECT_EQ(solver().steps, 1);
    EXPECT_EQ(places().size(), 100);
}

TEST_F(Working, SingleStepsFollowTheRod) {
    worker.change("gravity=[0, 0]");
    worker.change("solids=[]");
    worker.reset();
    worker.set_controls(
        {.stirrer =
             Stirrer{.point = {0.1, 0.1, 0}, .direction = {0, 0, 1}, .velocity = {1, 0, 0}, .radius = 9}});
    const auto still = places();
    worker.step(1);
    const double first = distance_from(still);
    EXPECT_GT(first, 0);
    worker.set_controls({});
    const auto stirred = places();
    worker.step(1);
    EXPECT_LT(distance_from(stirred), 1.2 * first);
}

TEST_F(Working, PlaybackShowsTheFramesOfADamagedRunAndSaysWhatIsWrong) {
    put("scene.yaml", column);
    put("summary.json", R"({"status": "diverged", "message": "it blew up"})");
    FrameWriter frames(folder, {});
    frames.write([] {
        return Frame{.id = {3},
                     .position = {{0.1, 0.1, 0}},
                     .velocity = {{0, 0, 0}},
                     .pressure = {0},
                     .density = {1000},
                     .material = {0}};
    });
    frames.finish();
    worker.open(folder, false);
    EXPECT_EQ(places().size(), 1);
    EXPECT_THAT(status().warnings, ::testing::ElementsAre(HasSubstr("it blew up"), HasSubstr("probes.csv")));
}

TEST_F(Working, AFilmHasEvenTimes) {
    worker.set_controls({.speed = 0.6, .filming = true});
    worker.toggle_play();
    std::vector<double> times;
    for (bool goes_on = true; goes_on; worker.work()) {
        goes_on = status().phase == Phase::playing;
        if (const auto offer = worker.make_offer(); offer && offer->for_film)
            times.push_back(offer->cloud.time);
    }
    ASSERT_EQ(times.size(), 6);
    for (int index = 0; index < 6; ++index) EXPECT_NEAR(times[index], 0.01 * index, 1e-9);
}

TEST_F(Working, OnItsOwnThreadItLendsEachCloudOnceAndEndsWithTheLast) {
    Session session({.backend = "cpu"});
    session.open(folder / "column.yaml", true);
    Status seen;
    std::vector<Sample> samples;
    std::vector<double> times;
    do {
        std::this_thread::yield();
        session.collect(seen, samples, [&](const Offer& offer) { times.push_back(offer.cloud.time); });
    } while (!seen.error && (seen.phase != Phase::ended || seen.busy));
    EXPECT_EQ(samples.size(), 6);
    EXPECT_EQ(std::ranges::adjacent_find(times, std::greater_equal{}), times.end());
    ASSERT_FALSE(times.empty());
    EXPECT_EQ(times.back(), 0.05);
}

}  // namespace
}  // namespace spume::io_test
