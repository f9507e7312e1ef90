#include <locale>
#include <nlohmann/json.hpp>

#include "sim/files/csv.hpp"
#include "sim/files/text_file.hpp"
#include "sim/io/run_folder.hpp"
#include "sim/io/sample_tables.hpp"
#include "tests/io/scratch_folder.hpp"

namespace spume::io_test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

using TextFileTest = ScratchFolder;
using RunFolderTest = ScratchFolder;
using SampleTablesTest = ScratchFolder;

TEST_F(TextFileTest, ReplacesTheWholeFile) {
    put("note", "a longer text");
    write_text_file(folder / "note", "short");
    EXPECT_EQ(read("note"), "short");
    EXPECT_THAT(files(), ElementsAre("note"));
}

TEST_F(TextFileTest, KeepsTheOldTextWhenTheDiskIsFull) {
    put("note", "old");
    const auto write_too_much = [&] {
        const FileSizeLimit limit(10);
        write_text_file(folder / "note", std::string(100, 'x'));
    };
    EXPECT_THAT(write_too_much, fails_with(ExitCode::failure, "note.partial: File too large"));
    EXPECT_EQ(read("note"), "old");
    EXPECT_THAT(files(), ElementsAre("note"));
}

TEST_F(TextFileTest, WritesThroughALink) {
    put("target");
    std::filesystem::create_symlink("target", folder / "link");
    write_text_file(folder / "link", "new");
    EXPECT_EQ(read("target"), "new");
}

TEST_F(RunFolderTest, RefusesAnyFileOfAnEarlierRun) {
    put(".spume.lock");
    for (const std::string name : {"scene.yaml", "summary.json", "probes.csv", "totals.csv", "fluid.pvd",
                                   "frames/fluid_00007.vtu", "frames/fluid_123456.vtu.partial"}) {
        SCOPED_TRACE(name);
        put(name);
        EXPECT_THAT([&] { check_run_folder(folder, false); }, fails_with(ExitCode::bad_input, "--overwrite"));
        EXPECT_THAT([&] { const RunFolder run(folder, false); }, fails_with(ExitCode::bad_input, name));
        check_run_folder(folder, true);
        EXPECT_THAT(files(), UnorderedElementsAre(".spume.lock", name));
        std::filesystem::remove(folder / name);
    }
}

TEST_F(RunFolderTest, RefusesAFileInItsPlace) {
    put("run");
    EXPECT_THAT([&] { check_run_folder(folder / "run", true); },
                fails_with(ExitCode::bad_input, "not a folder"));
}

TEST_F(RunFolderTest, IsCreatedWithItsParentsButNotByTheCheck) {
    check_run_folder(folder / "out/run", false);
    EXPECT_TRUE(std::filesystem::is_empty(folder));
    RunFolder(folder / "out/run", false).write_scene("spacing: 1\n");
    EXPECT_EQ(read("out/run/scene.yaml"), "spacing: 1\n");
}

TEST_F(RunFolderTest, OverwritingLeavesTheUsersFiles) {
    for (const char* name : {"notes.txt", "frames/fluid_00000.png", "frames/fluid_smooth.vtu"}) put(name);
    RunFolder(folder, false).write_scene("earlier");
    put("fluid.pvd.partial");
    put("frames/fluid_00000.vtu");

    const RunFolder run(folder, true);
    EXPECT_THAT(files(), UnorderedElementsAre(".spume.lock", "notes.txt", "frames/fluid_00000.png",
                                              "frames/fluid_smooth.vtu"));
}

TEST_F(RunFolderTest, AdmitsOneRunAtATime) {
    const auto overwrite = [&] { const RunFolder second(folder, true); };
    {
        RunFolder first(folder, false);
        first.write_scene("first");
        EXPECT_THAT(overwrite, fails_with(ExitCode::bad_input, "another run"));
        EXPECT_EQ(read("scene.yaml"), "first");
    }
    EXPECT_NO_THROW(overwrite());
}

TEST_F(RunFolderTest, SummaryHasEveryField) {
    const std::string text = summary_json({RunStatus::diverged,
                                           "1.2",
                                           "cpu",
                                           "A \"chip\"",
                                           "fp64",
                                           {1, 2, 3},
                                           4,
                                           0.1,
                                           6,
                                           7,
                                           80'000'000'000,
                                           ""});
    EXPECT_EQ(nlohmann::json::parse(text), nlohmann::json::parse(R"({
        "status": "diverged", "version": "1.2", "backend": "cpu", "device": "A \"chip\"", "precision": "fp64", "ranks": 1, "stepping_seconds": 0,
        "particles": {"fluid": 1, "wall": 2, "lost": 3}, "steps": 4, "simulated_seconds": 0.1,
        "wall_seconds": 6, "setup_seconds": 7, "device_bytes": 80000000000})"));
}

TEST(SummaryJson, SurvivesAMessageThatIsNotUtf8) {
    Summary summary;
    summary.message = "caf\xe9.yaml";
    EXPECT_EQ(nlohmann::json::parse(summary_json(summary)).at("message"), "caf\uFFFD.yaml");
}

TEST(CsvText, KeepsNamesAsText) {
    EXPECT_EQ(csv_text(""), "");
    EXPECT_EQ(csv_text("höhe-1"), "höhe-1");
    EXPECT_EQ(csv_text("a,b"), R"("a,b")");
    EXPECT_EQ(csv_text("a\nb"), "\"a\nb\"");
    EXPECT_EQ(csv_text(R"(5" pipe)"), R"("5"" pipe")");
    for (const std::string name : {"=1", "+1", "-1", "@1"}) EXPECT_EQ(csv_text(name), "\"'" + name + '"');
}

TEST_F(SampleTablesTest, WriteShortestExactNumbersAndEmptyDryCells) {
    SampleTables tables(folder, {"level", "u,x", "p"});
    tables.append({0.005, {1000, 2.5, 1e-300, -4, 5, 0.25}, {0.1 + 0.2, std::nullopt, -1e22}});
    tables.flush();
    EXPECT_EQ(read("probes.csv"), "time,level,\"u,x\",p\n0.005,0.30000000000000004,,-1e+22\n");
    EXPECT_EQ(read("totals.csv"),
              "time,particles,mass,kinetic_energy,potential_energy,max_speed,max_density_error\n"
              "0.005,1000,2.5,1e-300,-4,5,0.25\n");
}

TEST_F(SampleTablesTest, IgnoreTheLocaleAndFlushWhenDestroyed) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale original = std::locale::global({std::locale::classic(), new DecimalComma});
    SampleTables(folder, {}).append({0.5, {}, {}});
    std::locale::global(original);
    EXPECT_EQ(read("probes.csv"), "time\n0.5\n");
}

TEST_F(SampleTablesTest, KeepOnlyWholeRowsWhenTheDiskIsFull) {
    const auto write_too_much = [&] {
        SampleTables tables(folder, {"p"});
        const FileSizeLimit limit(10);
        tables.append({0.125, {}, {1234.5}});
        tables.flush();
    };
    EXPECT_THAT(write_too_much, fails_with(ExitCode::failure, "probes.csv"));
    EXPECT_EQ(read("probes.csv"), "time,p\n");
}

}  // namespace
}  // namespace spume::io_test
