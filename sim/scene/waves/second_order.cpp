// Stokes's expansion, with the paddle's condition projected on the free wave. The evanescent waves are left
// out, as by Madsen (1971), whose stroke it gives for a long regular wave.
#include "sim/scene/waves/second_order.hpp"

namespace spume {
namespace {

// cosh(k (z + depth)) and sinh(k (z + depth)), over cosh(k depth).
glm::dvec2 profile(double k, double z, double depth) {
    const double direct = std::exp(std::abs(k) * z);
    const double mirrored = std::exp(-std::abs(k) * (z + 2 * depth));
    return glm::dvec2(direct + mirrored, std::copysign(direct - mirrored, k)) /
           (1 + std::exp(-2 * std::abs(k) * depth));
}

WaveComponent conjugate(const WaveComponent& wave) {
    return {-wave.angular_frequency, -wave.phase, wave.amplitude, -wave.wavenumber, -wave.transfer};
}

struct Interaction {
    double stroke = 0;
    double elevation = 0;
};

// Of two waves of unit amplitude.
Interaction interaction(const WaveComponent& one, const WaveComponent& other, const Flume& flume) {
    const double g = flume.gravity;
    const double omega = other.angular_frequency;
    const double k = other.wavenumber;
    const double frequency = one.angular_frequency + omega;
    const double bound_k = one.wavenumber + k;
    if (frequency == 0) return {};

    const double both = one.angular_frequency * omega;
    const double velocities = g * g * one.wavenumber * k / both - both;
    const double potential = (frequency * velocities + (g * g * k * k - std::pow(omega, 4)) / omega) /
                             (frequency * frequency - g * bound_k * std::tanh(bound_k * flume.depth));

    constexpr int levels = 48;
    const double free_k = flume.wavenumber(std::abs(frequency));
    double wanted = 0;
    double given = 0;
    for (int level = 0; level < levels; ++level) {
        const double z = -flume.depth * (level + 0.5) / levels;
        const double share = flume.stroke_share(z);
        const glm::dvec2 own = profile(k, z, flume.depth);
        // The paddle meets the first-order flow where it has moved to, and a flap meets it at a slant.
        const double met =
            g * k / (one.transfer * omega) * (share * k * own.x + (share > 0) * flume.lean * own.y);
        const double weight = profile(free_k, z, flume.depth).x;
        wanted += weight * (bound_k * potential * profile(bound_k, z, flume.depth).x - met);
        given += weight * share;
    }
    return {wanted / (given * frequency), (frequency * potential - velocities / 2 + omega * omega) / g};
}

}  // namespace

SecondOrder::SecondOrder(std::vector<WaveComponent> components, double peak_frequency, const Flume& flume)
    : components_(std::move(components)) {
    std::erase_if(components_,
                  [&](const WaveComponent& wave) { return wave.angular_frequency > 2 * peak_frequency; });
    for (const WaveComponent& one : components_) {
        for (const WaveComponent& other : components_) {
            const Interaction fast = interaction(one, other, flume);
            const Interaction slow = interaction(one, conjugate(other), flume);
            // The slowest would take a stroke without bound.
            const double beat =
                std::pow((one.angular_frequency - other.angular_frequency) / peak_frequency, 2);
            const double kept = beat / (beat + 0.05 * 0.05);
            strokes_.insert(strokes_.end(), {fast.stroke, kept * slow.stroke});
            elevations_.insert(elevations_.end(), {fast.elevation, kept * slow.elevation});
            offset_ +=
                strokes_.back() * one.amplitude * other.amplitude * std::sin(one.phase - other.phase) / 2;
        }
    }
}

std::complex<double> SecondOrder::sum(const std::vector<double>& factors, double distance,
                                      double time) const {
    std::vector<std::complex<double>> waves;
    waves.reserve(components_.size());
    for (const WaveComponent& wave : components_)
        waves.push_back(std::polar(wave.amplitude, wave.phase_at(distance, time)));
    std::complex<double> total;
    for (auto factor = factors.begin(); const std::complex<double>& one : waves) {
        std::complex<double> row;
        for (const std::complex<double>& other : waves) {
            row += factor[0] * other + factor[1] * std::conj(other);
            factor += 2;
        }
        total += one * row;
    }
    return total / 2.0;
}

}  // namespace spume
