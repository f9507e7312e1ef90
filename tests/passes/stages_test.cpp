// What holds for every stage of a step. A new pass needs only a scene here that runs it.
#include "sim/analysis/passes.hpp"
#include "sim/linalg/passes.hpp"
#include "sim/particles/passes.hpp"
#include "sim/schemes/passes.hpp"
#include "sim/schemes/steps.hpp"
#include "sim/sph/passes.hpp"
#include "tests/passes/all_pairs.hpp"
#include "tests/support/random.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

constexpr const char* small_tank = R"(
dimensions: 2
spacing: 0.01
gravity: [2, -9]
solver: {sound_speed: 20}
materials:
  water: {kinematic_viscosity: 2.0e-3}
  oil: {density: 700, surface_tension: 0.5, conductivity: 1.0e5, rheology: {model: power_law, consistency: 2, flow_index: 0.6}}
fluids: [{box: {min: [0, 0], max: [0.16, 0.08]}, material: water}]
solids: [{name: tank, box: {min: [0, 0], max: [0.16, 0.16]}, container: true}]
)";

// Between them, they run each variant of each pair pass.
std::vector<Scene> scenes_for_stages() {
    const std::string floating =
        "solids.1={box: {min: [0.05, 0.05], max: [0.11, 0.1]}, floating: {density: 600}}";
    const std::string oil =
        "fluids.1={box: {min: [0, 0.08], max: [0.16, 0.12]}, material: oil, temperature: '300 + 400*x'}";
    const std::string floor = "solids.0={box: {min: [-1, -0.05], max: [1, 0]}}";
    const std::vector<std::vector<std::string>> changes{
        {"materials.water.kinematic_viscosity=0"},
        {floating, "solids.0.motion={translation: ['0.01*sin(20*t + 1) - 0.01*sin(1)', 0]}"},
        {floor, "domain={periodic: [x], min: [0, -0.05], max: [0.16, 0.2]}"},
        {floor, "domain={periodic: [x], min: [0, -0.05], max: [0.16, 0.2]}", "solver.pressure=implicit"},
        {oil, floating, "solids.0.temperature=280", "solver.viscosity=explicit"},
        {oil, floating, "solver.viscosity=implicit", "solver.pressure=implicit"},
        {floating, "solver.pressure=implicit", "solids.0.manning=0.02", "solids.1.roughness=0.001"},
        {oil, "solver.viscosity=explicit", "solver.pressure=implicit"},
        {"outlets=[{center: [0.16, 0.04], direction: [1, 0], size: 0.08, level: 0.06}]"},
        {"dimensions=3", "gravity=[2, -1, -9]",
         "fluids=[{box: {min: [0, 0, 0], max: [0.05, 0.05, 0.04]}, material: oil}]",
         "solids=[{box: {min: [-0.01, -0.01, -0.03], max: [0.06, 0.06, 0]}}]"},
    };
    std::vector<Scene> scenes;
    scenes.reserve(changes.size());
    for (const auto& overrides : changes) scenes.push_back(scene_from(small_tank, overrides));
    return scenes;
}

Geometry disordered(const Scene& scene) {
    Geometry geometry = build_geometry(scene);
    Random random;
    for (FluidParticle& particle : geometry.fluid) {
        particle.position += random.vector(0.2 * scene.spacing, scene.dimensions);
        particle.velocity = random.vector(0.5, scene.dimensions);
        particle.pressure = random.between(-500, 2500);
    }
    return geometry;
}

// Runs stages one at a time, and holds each pair pass against the loop over all pairs.
class CheckedRun {
  public:
    CheckedRun(DeviceState& state, std::set<std::string_view>& checked) : state_(state), checked_(checked) {}

    void step(const Scene& scene) {
        const Step step = step_for(scene, state_.constants(), state_.sizes());
        state_.memory().upload(state_.arguments().control.leg_length, {1.0});
        state_.run(pass::begin_leg());
        Tally due = tally();
        due.rebuild_due = 1;
        state_.memory().upload(state_.arguments().control.tally, {due});
        state_.run(step.rebuild);
        if (!lists_fit(state_.sizes(), tally())) {
            state_.make_room(tally());
            state_.run(step.rebuild);
        }
        neighbours_ = find_neighbours(Mirror(state_).arguments());

        run(pass::vorticity());
        for (const Stages& assembly : {step.viscous_assembly, step.pressure_assembly}) {
            run(assembly);
            // The second round is the first with a product.
            for (int round = 0; is_solving(tally().stage); ++round) {
                if (round == 1) check_product();
                state_.run(step.round);
            }
        }
        run(step.motion);
        EXPECT_EQ(tally().steps, 1);
    }

  private:
    Tally tally() const { return state_.memory().download(state_.arguments().control.tally, 1).front(); }

    void run(const Stages& stages) {
        for (const Stage& stage : stages) {
            const bool has_pairs = pair_kernels().contains(stage.kernel(state_.sizes()));
            has_pairs&& stage.items(state_.sizes()) > 0 ? check(stage) : state_.run(stage);
        }
    }

    // Whether or not this backend would take it from the lists.
    void check_product() {
        state_.run(pass::update_vectors());
        check(pass::multiply_pairs());
    }

    // An error is measured against the largest change that the pass makes, beyond the rounding of the values
    // themselves.
    void check(const Stage& stage) {
        const std::string_view kernel = stage.kernel(state_.sizes());
        const Mirror reference(state_);
        const auto before = reference.results();
        run_over_all_pairs(kernel, reference, neighbours_);
        state_.run(stage);
        const auto actual = Mirror(state_).results();

        const bool is_fp32 = state_.memory().precision() == Precision::fp32;
        for (const auto& [name, expected] : reference.results()) {
            // On the device, the others may share memory with what the pass writes.
            const std::string field = name.substr(0, name.find('.'));
            if (field != "wall_loads" && std::ranges::count(stage.writes, field) == 0) continue;
            double change = 0;
            double size = 0;
            double error = 0;
            for (std::size_t index = 0; index < expected.size(); ++index) {
                change = std::max(change, std::abs(expected[index] - before.at(name)[index]));
                size = std::max(size, std::abs(expected[index]));
                error = std::max(std::abs(actual.at(name)[index] - expected[index]), error);
            }
            // A remainder is what rounding has left, so it differs by the rounding of the position.
            if (name.starts_with("position_remainder")) size = state_.constants().domain_high.x;
            EXPECT_LE(error, is_fp32 ? 2e-4 * change + 1e-6 * size : 1e-11 * change + 1e-14 * size)
                << kernel << " gives another " << name;
            if (change > 0) checked_.insert(kernel);
        }
    }

    DeviceState& state_;
    std::set<std::string_view>& checked_;
    Neighbours neighbours_;
};

using PairPasses = ::testing::TestWithParam<Target>;

TEST_P(PairPasses, EachMatchesALoopOverAllPairs) {
    SPUME_OPEN_TARGET_OR_SKIP(backend);
    std::set<std::string_view> checked;
    for (int number = 0; const Scene& scene : scenes_for_stages()) {
        SCOPED_TRACE(::testing::Message() << "scene " << number++);
        Simulation simulation(scene, disordered(scene), backend);
        simulation.advance_to(2 * simulation.step_limit().seconds);
        simulation.state().switch_feature(feature_vorticity, true);
        CheckedRun(simulation.state(), checked).step(scene);
    }
    EXPECT_EQ(checked, pair_kernels()) << "add a scene in which the missing pass has an effect";
}

SPUME_ON_ALL_TARGETS(PairPasses);

// Follows which field each piece of memory holds, from stage to stage.
class Holders {
  public:
    explicit Holders(const DeviceState& state) : state_(state) {
        for_each_field(
            [&](const FieldInfo& field, auto array) {
                if (!state.sizes().has(field.exists)) return;
                memory_[field.name] = array.at.first;
                if (field.role != FieldInfo::scratch) holder_[array.at.first] = field.name;
            },
            state.fields());
    }

    void walk(const Stages& stages, bool checks) {
        for (const Stage& stage : stages) {
            if (stage.items(state_.sizes()) == 0) continue;
            if (checks) check_reads(stage);
            note_writes(stage);
        }
    }

  private:
    void check_reads(const Stage& stage) {
        for (const std::string_view field : stage.reads) {
            EXPECT_TRUE(!memory_.contains(field) || holder_[memory_[field]] == field)
                << stage.name << " reads " << field;
        }
    }

    void note_writes(const Stage& stage) {
        for (const std::string_view field : stage.writes) {
            if (memory_.contains(field)) holder_[memory_[field]] = field;
        }
        if (stage.name != pass::sort_particles().name) return;
        for_each_field([&](const FieldInfo&, auto copy) { holder_.erase(copy.at.first); },
                       state_.arguments().sorted);
    }

    const DeviceState& state_;
    std::map<std::string_view, const void*> memory_;
    std::map<const void*, std::string_view> holder_;
};

TEST(Stages, ReadNoFieldBeforeItIsWrittenOrWhileItsMemoryIsLent) {
    SPUME_OPEN_OR_SKIP(backend, BackendKind::cpu, Precision::fp32);
    for (const Scene& scene : scenes_for_stages()) {
        const Simulation simulation = simulate(scene, backend);
        const Sizes& sizes = simulation.state().sizes();
        const Step step = step_for(scene, simulation.state().constants(), sizes);
        Holders holders(simulation.state());
        holders.walk({step.rebuild, step.viscous_assembly, step.pressure_assembly}, true);
        holders.walk(step.round, false);  // a round reads what the one before has written
        holders.walk({step.round, step.motion, step.quick_motion}, true);
    }
}

TEST(FieldTable, GivesEachCarriedMemberANameOfItsOwnForCheckpoints) {
    std::multiset<std::string_view> names;
    const Fields fields{};
    for_each_field(
        [&](const FieldInfo& field, auto array) {
            if (!field.is_in_checkpoints()) return;
            for (const Member& member : members_of(field.name, array)) names.insert(member.name);
        },
        fields);
    EXPECT_TRUE(names.contains("position"));
    for (const std::string_view name : names) EXPECT_EQ(names.count(name), 1) << name;
}

}  // namespace
}  // namespace spume::testing
