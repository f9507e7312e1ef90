// Throws a particle about among solids, with nothing but collide_with_solids to stop it.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "sim/core/units.hpp"
#include "sim/sph/walls/impenetrable.h"
#include "tests/support/random.hpp"
#include "tests/support/simulations.hpp"

namespace spume::testing {
namespace {

constexpr double spacing = 0.1;
constexpr double reach = 3 * spacing;
// With the default settings, the move of a particle just slow enough not to count as diverged.
constexpr double longest_move = 0.7 * spacing;

// Each has the point (0, 0, 0) in the open, and something awkward along x.
struct Trap {
    std::string name;
    int dimensions = 3;
    std::string solids;

    friend std::ostream& operator<<(std::ostream& stream, const Trap& trap) { return stream << trap.name; }
};

std::vector<Trap> traps() {
    return {
        {"plate", 3, "{box: {min: [0.2, -9, -9], max: [0.2, 9, 9]}}"},
        {"tank", 3, "{box: {min: [-0.2, -0.2, -0.2], max: [0.2, 0.2, 0.2]}, container: true}"},
        {"hollow_sphere", 3, "{sphere: {center: [0, 0, 0], radius: 0.15}, container: true}"},
        {"leaning_pipe", 3,
         "{cylinder: {start: [-0.2, -0.1, 0], end: [0.2, 0.1, 0], radius: 0.15}, container: true}"},
        {"ball_on_plate", 3,
         "{sphere: {center: [0.3, 0, 0.1], radius: 0.2}}, {box: {min: [-9, -9, -0.1], max: [9, 9, -0.1]}}"},
        {"funnel", 2, "{polygon: [[-0.3, -0.2], [0.5, 0], [-0.3, 0.2]], container: true}"},
        {"wedge_of_two_plates", 2,
         "{box: {min: [-9, -0.1], max: [9, -0.1]}}, {polygon: [[-2, 2.2], [2, -1.8], [2, -1.799], [-2, "
         "2.201]]}"},
        {"folded_plate", 2,
         "{polygon: [[-2, -1], [0.4, 0], [-2, 1], [-2, 1.001], [0.403, 0], [-2, -1.001]]}"},
    };
}

class AmongSolids : public ::testing::TestWithParam<Trap> {
  protected:
    AmongSolids() {
        const char* centre = GetParam().dimensions == 2 ? "[0, 0]" : "[0, 0, 0]";
        geometry_ = build_geometry(
            scene_from(fmt::format("{{dimensions: {}, spacing: {}, fluids: [{{sphere: {{center: {}, radius: "
                                   "0.1}}}}], solids: [{}]}}",
                                   GetParam().dimensions, spacing, centre, GetParam().solids)));
        Barriers& barriers = geometry_.barriers;
        solids_ = {{{barriers.pieces.data()}},
                   {{barriers.vertices.data()}},
                   static_cast<uint>(barriers.pieces.size())};
    }

    Vec3 open_point() const { return -geometry_.origin; }

    Vec3 pass(const Vec3& start, const Vec3& velocity, double step = 1) const {
        return collide_with_solids(solids_, {}, {start, velocity, step, wall_clearance * spacing, reach, 0});
    }

    double distance_at(const Vec3& point) const {
        double least = reach;
        for (const Barrier& barrier : geometry_.barriers.pieces) {
            least = std::min(least, barrier_distance(barrier, solids_.vertices, point).distance);
        }
        return least;
    }

    // Going on by the distance to the nearest solid cannot skip one, however thin.
    bool touches_a_solid(const Vec3& start, const Vec3& move) const {
        for (double done = 0; done < length(move);) {
            const double distance = distance_at(start + done * normalize(move));
            if (distance < 1e-6 * spacing) return true;
            done += distance;
        }
        return false;
    }

    // Calls check(start, move) for each step of many random walks, which lean towards x.
    template <class Check>
    void walk(Check check) const {
        Random random;
        for (int walker = 0; walker < 150 && !HasFailure(); ++walker) {
            Vec3 position = open_point();
            for (int step = 0; step < 30 && !HasFailure(); ++step) {
                const Vec3 heading = normalize(random.vector(1, GetParam().dimensions) + Vec3(0.7, 0, 0));
                const Vec3 move = pass(position, heading * random.between(0, longest_move));
                check(position, move);
                position += move;
            }
        }
    }

    std::string place(const Vec3& point) const { return format_point(point + geometry_.origin, 3); }

  private:
    Geometry geometry_;
    Solids solids_{};
};

TEST_P(AmongSolids, AParticleNeverEntersOrCrossesOne) {
    double nearest = reach;
    walk([&](const Vec3& start, const Vec3& move) {
        nearest = std::min(nearest, distance_at(start + move));
        EXPECT_FALSE(touches_a_solid(start, move))
            << "from " << place(start) << " to " << place(start + move);
    });
    EXPECT_NEAR(nearest, wall_clearance * spacing, 0.15 * wall_clearance * spacing);
}

// Two output times that nearly coincide make such a step.
TEST_P(AmongSolids, AVeryShortStepDoesNotFlingARestingParticle) {
    walk([&](const Vec3& start, const Vec3& move) {
        EXPECT_LT(length(pass(start + move, Vec3(0), 1e-6)), longest_move) << "at " << place(start + move);
    });
}

TEST_P(AmongSolids, AParticleInTheOpenKeepsItsVelocity) {
    const Vec3 velocity(0.1 * spacing, -0.2 * spacing, 0);
    EXPECT_EQ(pass(open_point(), velocity), velocity);
}

INSTANTIATE_TEST_SUITE_P(In, AmongSolids, ::testing::ValuesIn(traps()), ::testing::PrintToStringParamName());

}  // namespace
}  // namespace spume::testing
