#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <glm/mat3x3.hpp>
#include <optional>
#include <string>

#include "sim/scene/formula.hpp"
#include "sim/scene/sketch.hpp"
#include "sim/shapes/displacement.hpp"
#include "sim/shapes/shape.hpp"

namespace spume {

// A column of a file. It covers the run, and its times rise.
struct TimeTable {
    InputFile file;
    std::string column;
    double scale = 1;
    std::vector<double> times;
    std::vector<double> values;
};

// A number that depends on time.
struct Signal {
    std::string formula = "0";  // in t, unless there is a table
    std::shared_ptr<const TimeTable> table;
};

// One result serves one thread.
std::function<double(double)> function_of(const Signal& signal);
std::function<Vec3(double)> function_of(const std::array<Signal, 3>& signals);

// How quickly a motion or an inflow changes.
struct Unsteadiness {
    // From one reversal of the velocity's trend to the next: half a period, or the length of a pulse.
    double shortest_swing = std::numeric_limits<double>::infinity();  // s
    double largest_jump = 0;                                          // m/s
};

enum class Paddle { piston, flap };
enum class WaveSpectrum { regular, jonswap, solitary, focused, record };

struct WaveMaker;

// Where and when the crests of a group meet.
struct Focus {
    double distance = 0;  // m from the paddle
    double time = 0;
};

struct Waves {
    Paddle paddle = Paddle::piston;
    WaveSpectrum spectrum = WaveSpectrum::regular;
    double height = 0;  // m; the significant one, for a spectrum
    double period = 0;  // s; that of the peak
    double depth = 0;
    Vec3 direction{1, 0, 0};
    Vec3 hinge{0};
    double draught = 0;  // of the hinge, below the top of the liquid
    double ramp = 0;     // s
    double gamma = 3.3;
    std::uint32_t seed = 1;
    Focus focus{};
    std::optional<Signal> elevation{};  // of a record
    int order = 1;
    bool absorb = false;

    std::shared_ptr<const WaveMaker> maker{};

    bool is_sum_of_sines() const {
        return spectrum != WaveSpectrum::solitary && spectrum != WaveSpectrum::record;
    }
    bool has_peak() const { return spectrum == WaveSpectrum::jonswap || spectrum == WaveSpectrum::focused; }
};

// The solid is rotated, and then translated.
struct Motion {
    std::array<Signal, 3> translation;
    Vec3 center{0};
    Vec3 axis{0, 0, 1};
    Signal degrees;
    std::optional<Waves> waves;  // in the place of all those
};

// In 2D, masses are per metre of depth, and only z of a turning counts.
struct Floating {
    std::optional<double> density;  // if that gave the mass
    double mass = 0;
    glm::dmat3 inertia{1};  // about the centre of mass, as drawn
    Vec3 velocity{0};
    Vec3 angular_velocity{0};      // degrees a second
    std::array<bool, 6> locked{};  // x, y, z, roll, pitch, yaw
    double friction = 0.3;
    double restitution = 0;
    // At the centre of mass, in the scene's axes.
    std::optional<std::array<Signal, 3>> force;
    std::optional<std::array<Signal, 3>> torque;
    bool is_tied = false;  // links keep it from getting away
    double mobility = 0;   // see geometry/mass_properties.hpp
    Displacement start;    // from where it is drawn, with the container that it is in
};

enum class WallKind { free_slip, no_slip };

inline std::string default_solid_name(std::size_t index) {
    return "solid_" + std::to_string(index);
}

struct Solid {
    std::string where;
    std::string name;
    Shape shape;
    bool container = false;      // the fluid is inside
    std::array<bool, 6> open{};  // of a box container: x_min, x_max, y_min, y_max, z_min, z_max
    WallKind wall = WallKind::no_slip;
    std::optional<double> roughness;  // m, of sand
    std::optional<double> manning;
    std::optional<VectorFormula> surface_velocity;
    std::optional<std::string> temperature;  // K: a formula. Without one, it insulates.
    std::optional<double> contact_angle;     // degrees
    std::optional<Motion> motion;
    std::optional<Floating> floating;

    Sketch sketch{};
    std::array<bool, 2> open_ends{};  // of a cylinder
    std::optional<Terrain> terrain{};

    Vec3 center{0};                 // of mass, as drawn
    Box swept = no_box;             // around where a motion takes it
    double top_speed = 0;           // of its surface, as far as it is known beforehand
    double top_relative_speed = 0;  // the same, in the frame that the scene moves with
    double forced_speed = 0;        // that its springs, its force or its torque can give it
    Unsteadiness unsteadiness{};
    bool bears_stream = false;  // a turbulent one runs along it for long, so it counts as of roughness 0

    // One that floats too follows its motion only in its locked axes.
    bool is_driven() const { return motion && !floating; }
    bool is_rough() const { return roughness || manning; }
    bool makes_eddies() const { return is_rough() || bears_stream; }
    bool moves() const { return motion || floating; }
};

}  // namespace spume
