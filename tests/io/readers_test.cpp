#include "sim/files/series_file.hpp"
#include "sim/files/table.hpp"
#include "sim/io/sample_tables.hpp"
#include "sim/io/vtk.hpp"
#include "tests/io/scratch_folder.hpp"
#include "tests/support/messages.hpp"

namespace spume::io_test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;

TEST(Table, ReadsAsPeopleAndSpreadsheetsSave) {
    for (const char* text :
         {"time,p\n0,1.5\n0.5,\n1,-2e3\n", "\xEF\xBB\xBFtime,p\r\n0,1.5\r\n0.5,\r\n1,-2E+03",
          "Tank 4;;\n\nTime;P;\ns;Pa;\n0;1,5;\n0,5;;\n;;\n1;-2000;\n",
          "# a note\n\"time\"\t\"p\"\n 0 \t+1.5\n.5\n1\t-2000\n"}) {
        const Table table(text, "t.csv");
        EXPECT_THAT(table.column("time"), ElementsAre(0, 0.5, 1)) << text;
        EXPECT_THAT(table.column("p"), ElementsAre(1.5, IsNan(), -2000)) << text;
    }
}

TEST(Table, NamesTheCause) {
    const auto refusal = [](const char* text) {
        return spume::testing::message_of(ExitCode::bad_input, [&] { Table(text, "t.csv").column("level"); });
    };
    EXPECT_THAT(refusal("time,level\n0,1\n1,high\n"), HasSubstr("t.csv:3: 'high' in the column 'level'"));
    EXPECT_THAT(refusal("level,time\nlow,0\n1,1\n"), HasSubstr("t.csv:2: 'low'"));
    EXPECT_THAT(refusal("time,level\n0,1,5\n"), HasSubstr("t.csv:2: this row has 3 cells"));
    EXPECT_THAT(refusal("time,levl\n0,1\n"), HasSubstr("the columns are 'time', 'levl'"));
    EXPECT_THAT(refusal("0,1\n"), HasSubstr("no header"));
    EXPECT_THAT(refusal(""), HasSubstr("empty"));
}

TEST(Table, TellsDecimalMarksFromThousandsSeparators) {
    for (const char* text :
         {"time;p\n0;1,250\n1;2,500\n", "time\tp\n0\t1.250\n1\t2.500\n", "time\tp\n0,5\t1,250\n1\t2,500\n",
          "time;p\n0.5;1.250\n1;2.500\n", "time,p\n0,\"1,25\"\n1,\"2,5\"\n", "p\n1,25\n2,5\n",
          "time,\tp\n0,\t1.25\n1,\t2.5\n"})
        EXPECT_THAT(Table(text, "t.csv", "p").column("p"), ElementsAre(1.25, 2.5)) << text;
    for (const char* text :
         {"time\tp\n0\t987\n1\t1,250\n", "time;p\n0;987\n1;1.250\n", "time;p\n0.5;7\n1;1,250\n",
          "time\tp\n0\t987\n1\t1.250\n", "time,p\n0,987\n1,\"1,250\"\n", "time;p\n0;1,5\n1;2.5\n",
          "time;p\n0;1,5\n1;1.250,5\n", "time;p\n0;1,5\n1;1 250,5\n", "time;p\n0;1\n1;1'250\n"}) {
        EXPECT_THAT([&] { Table(text, "t.csv").column("p"); },
                    ::testing::AllOf(fails_with(ExitCode::bad_input, "t.csv:3: "),
                                     fails_with(ExitCode::bad_input, "thousands separator")))
            << text;
    }
}

TEST(TimedColumnReader, GivesSecondsInTheFilesOrder) {
    const TimedColumn read =
        read_timed_column("Paddle;run 4\nTime;Angle\nms;deg\n500;1,5\n\n0;2\n4000;-3\n", "m.csv", "angle");
    EXPECT_THAT(read.times, ElementsAre(0.5, 0, 4));
    EXPECT_THAT(read.values, ElementsAre(1.5, 2, -3));
    EXPECT_THAT(read.lines, ElementsAre(4, 6, 7));
}

TEST(TimedColumnReader, NamesTheCause) {
    for (const auto& [text, words] : {std::pair{"time,x\n0,1\n1,NA\n", "m.csv:3: the column 'x' has a hole"},
                                      {"time,x\n0,1\n,2\n", "m.csv:3: the time, 'time', has no value"},
                                      {"time,x\n", "no rows"},
                                      {"y,time,x\n1,0,2\n", "must be the first column"},
                                      {"x\n1\n", "taken for time"},
                                      {"time (ticks),x\n0,1\n", "unknown unit 'ticks'"}}) {
        EXPECT_THAT([bytes = text] { read_timed_column(bytes, "m.csv", "x"); },
                    fails_with(ExitCode::bad_input, words));
    }
}

using SampleReader = ScratchFolder;

TEST_F(SampleReader, PairsTheTablesByTheirTimes) {
    SampleTables tables(folder, {"p"});
    for (const double time : {0.0, 0.1, 0.2 + 0.1}) tables.append({time, {}, {7}});
    tables.flush();
    put("probes.csv", "time,p\n0.3,9\n");
    const std::vector<Sample> samples = read_sample_tables(folder, {"p"});
    ASSERT_EQ(samples.size(), 3);
    EXPECT_THAT(samples[0].probes, ElementsAre(std::nullopt));
    EXPECT_THAT(samples[2].probes, ElementsAre(9));
}

class VtuReader : public ScratchFolder {
  protected:
    const Frame frame{.id = {7, 3},
                      .position = {{1, 2, 3}, {4, 5, 6.5}},
                      .velocity = {{-1, 0, 0.25}, {0, 2, 0}},
                      .pressure = {100, -8},
                      .density = {1000, 999.5},
                      .material = {0, 2}};
};

TEST_F(VtuReader, GivesBackWhatWasWritten) {
    for (const Precision precision : {Precision::fp32, Precision::fp64}) {
        write_vtu(folder / "f.vtu", frame, {Precision::fp64, precision});
        const Frame back = read_vtu(folder / "f.vtu");
        EXPECT_EQ(std::tie(back.id, back.position, back.velocity, back.pressure, back.density, back.material),
                  std::tie(frame.id, frame.position, frame.velocity, frame.pressure, frame.density,
                           frame.material));
    }
}

TEST_F(VtuReader, RefusesAFileThatWasCutShort) {
    write_vtu(folder / "f.vtu", frame, {});
    const std::string whole = read("f.vtu");
    for (const std::size_t size : {std::size_t{0}, whole.size() / 2, whole.find("<AppendedData") + 60}) {
        put("cut.vtu", whole.substr(0, size));
        EXPECT_THAT(spume::testing::message_of(ExitCode::bad_input, [&] { read_vtu(folder / "cut.vtu"); }),
                    HasSubstr("cut.vtu"));
    }
}

}  // namespace
}  // namespace spume::io_test
