// What is settled before a run starts: whether it fits in memory, and when it stops to write.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "backends/cpu/cpu_backend.hpp"
#include "sim/api/fit.hpp"
#include "sim/api/timetable.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;

// A GPU that can be asked about its memory, and fails the test if it is put to work.
class SmallCard final : public Backend {
  public:
    static constexpr std::size_t bytes = 30'000'000;

    explicit SmallCard(Precision precision, std::size_t largest_buffer = SIZE_MAX)
        : info_{.backend = BackendKind::vulkan,
                .precision = precision,
                .name = "Small Card",
                .largest_buffer = largest_buffer} {}

    const DeviceInfo& info() const override { return info_; }
    std::size_t free_bytes() const override { return bytes; }

    Address allocate(std::size_t, Placement) override { refuse(); }
    void release(Address) override { refuse(); }
    void upload(Address, std::span<const std::byte>) override { refuse(); }
    void download(Address, std::span<std::byte>) override { refuse(); }
    std::byte* mapped(Address) override { refuse(); }
    void bind(std::span<const std::byte>) override { refuse(); }
    Program record(std::span<const Launch>) override { refuse(); }
    void run(std::span<const Program>) override { refuse(); }
    void run_once(std::span<const Launch>) override { refuse(); }
    std::vector<double> run_timed(std::span<const Launch>) override { refuse(); }

  private:
    [[noreturn]] static void refuse() { throw std::logic_error("the card was put to work"); }

    DeviceInfo info_;
};

constexpr const char* planned_tank = R"(
    spacing: 0.02
    fluids: [{box: {min: [0, 0, 0], max: [0.4, 0.6, 0.3]}}]
    solids: [{box: {min: [0, 0, 0], max: [1.5, 0.6, 0.9]}, container: true}])";

void check_tank_fits(const std::vector<std::string>& overrides, const Backend& backend) {
    check_scene_fits(scene_from(planned_tank, overrides), backend, [&](double spacing) {
        std::vector<std::string> changed = overrides;
        changed.push_back(fmt::format("spacing={}", spacing));
        return scene_from(planned_tank, changed);
    });
}

std::string refusal_of(const std::vector<std::string>& overrides, const Backend& backend) {
    return message_of(ExitCode::unavailable, [&] { check_tank_fits(overrides, backend); });
}

// The KEY=VALUE that a refusal tells the user to set.
std::string advice_in(const std::string& refusal) {
    const std::size_t start = refusal.find("spacing=");
    return refusal.substr(start, refusal.find(')', start) - start);
}

TEST(SceneSize, TooFineASpacingIsRefusedWithOneThatFits) {
    for (const Precision precision : {Precision::fp32, Precision::fp64}) {
        const SmallCard card(precision);
        const std::string refusal = refusal_of({"spacing=0.0002"}, card);
        SCOPED_TRACE(refusal);
        EXPECT_THAT(refusal, ContainsRegex("needs [0-9.]+ TB"));
        EXPECT_THAT(refusal, HasSubstr("Small Card has 30 MB free"));

        const Scene advised = scene_from(planned_tank, {advice_in(refusal)});
        EXPECT_NO_THROW(check_tank_fits({advice_in(refusal)}, card));
        const auto backend = open_cpu(precision, 0);
        const std::size_t taken = simulate(advised, *backend).peak_bytes();
        EXPECT_LE(taken, SmallCard::bytes);
        EXPECT_GT(taken, SmallCard::bytes / 2) << "the advice is needlessly coarse";
    }
}

TEST(SceneSize, ADropletTooFarToPlaceIsRefusedWithTheEmptyDomainAsTheCause) {
    const std::string refusal =
        refusal_of({"fluids.1={sphere: {center: [1e6, 0, 0], radius: 0.05}}"}, SmallCard(Precision::fp32));
    EXPECT_THAT(refusal, HasSubstr("too coarse"));
    EXPECT_THAT(refusal, HasSubstr("the domain is mostly empty"));
}

TEST(SceneSize, AnArrayBeyondTheDevicesLimitIsRefused) {
    EXPECT_THAT(refusal_of({}, SmallCard(Precision::fp32, 500'000)), HasSubstr("allows 500 kB"));
}

// Its steps are of 1 ms.
std::vector<Stop> stops_of(double end, const OutputSettings& output, double spectra_every = 0) {
    Scene scene = scene_from(
        "{spacing: 1, time: {end: 1, max_step: 0.001}, fluids: [{box: {min: [0, 0, 0], max: [4, 4, 4]}}]}");
    scene.time.end = end;
    scene.output = output;
    scene.spectra.push_back({.every = spectra_every});
    Timetable timetable(scene);
    std::vector<Stop> stops;
    while (const auto stop = timetable.next()) stops.push_back(*stop);
    return stops;
}

auto stop(const ::testing::Matcher<double>& time, bool sample, bool frame) {
    return FieldsAre(time, sample, frame, ::testing::IsEmpty());
}

TEST(Timetable, MergesSamplesAndFramesInOrder) {
    EXPECT_THAT(stops_of(0.6, {.probes_every = 0.2, .frames_every = 0.3}),
                ElementsAre(stop(0, true, true), stop(0.2, true, false), stop(0.3, false, true),
                            stop(0.4, true, false), stop(0.6, true, true)));
}

TEST(Timetable, AnEndOffTheTimeBaseGetsAFrameButNoSample) {
    EXPECT_THAT(stops_of(0.25, {.probes_every = 0.2, .frames_every = 1}),
                ElementsAre(stop(0, true, true), stop(0.2, true, false), stop(0.25, false, true)));
}

TEST(Timetable, AFrameMakesNoSliverOfAStep) {
    for (const double every : {0.1999, 0.2001}) {
        EXPECT_THAT(stops_of(0.4, {.probes_every = 0.2, .frames_every = every}),
                    ElementsAre(stop(0, true, true), stop(0.2, true, true), stop(0.4, true, true)));
    }
    EXPECT_THAT(stops_of(0.2, {.frames_every = 0.1999}),
                ElementsAre(stop(0, false, true), stop(0.2, false, true)));
    EXPECT_THAT(stops_of(0.3, {.probes_every = 0.2, .frames_every = 0.199}),
                ElementsAre(stop(0, true, true), stop(0.199, false, true), stop(0.2, true, false),
                            stop(0.3, false, true)));
}

TEST(Timetable, ASpectrumWaitsForAStop) {
    const auto times_of_spectra = [](const OutputSettings& output, double every) {
        const std::vector<Stop> stops = stops_of(0.5, output, every);
        std::vector<double> times;
        for (const Stop& each : stops) {
            if (!each.spectra.empty()) times.push_back(each.time);
        }
        return times;
    };
    EXPECT_THAT(times_of_spectra({.probes_every = 0.1}, 0.17), ElementsAre(0, 0.2, 0.4, 0.5));
    EXPECT_THAT(times_of_spectra({.frames_every = 0.2}, 0.01), ElementsAre(0, 0.2, 0.4, 0.5));
    EXPECT_THAT(times_of_spectra({}, 0.1), ElementsAre(0, 0.5));
}

TEST(Timetable, WithNoOutputStopsOnlyAtTheEnd) {
    EXPECT_THAT(stops_of(2, {}), ElementsAre(stop(2, false, false)));
}

TEST(Timetable, RoundingNeverPartsAFrameFromItsSample) {
    for (const double interval : {0.005, 0.007, 1.0 / 300}) {
        const std::vector<Stop> stops =
            stops_of(3000 * interval, {.probes_every = interval, .frames_every = 20 * interval});
        ASSERT_EQ(stops.size(), 3001) << interval;
        for (std::size_t index = 0; index < stops.size(); ++index) {
            ASSERT_THAT(stops[index],
                        stop(::testing::DoubleNear(static_cast<double>(index) * interval, 1e-12), true,
                             index % 20 == 0));
        }
    }
}

}  // namespace
}  // namespace spume::testing
