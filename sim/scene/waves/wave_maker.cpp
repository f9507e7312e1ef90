#include "sim/scene/waves/wave_maker.hpp"

#include <algorithm>
#include <numbers>

#include "sim/scene/waves/second_order.hpp"

namespace spume {
namespace {

using std::numbers::pi;

// From 0 to 1, as the time goes from 0 to the span.
double rising(double time, double span) {
    return time < span ? std::pow(std::sin(pi / 2 * std::max(time, 0.0) / span), 2) : 1;
}

// A smooth curve through values that are a step apart. It keeps the last four, since they may be costly.
std::function<double(double)> spline_through(std::function<double(long)> value, double step) {
    return [value = std::move(value), step,
            kept = std::array<std::optional<std::pair<long, double>>, 4>{}](double time) mutable {
        const auto at = [&](long index) {
            auto& slot = kept.at(static_cast<std::size_t>(index) % kept.size());
            if (!slot || slot->first != index) slot = {index, value(index)};
            return slot->second;
        };
        const double whole = std::floor(time / step);
        const auto index = static_cast<long>(whole);
        const double share = time / step - whole;
        const double bend = std::lerp(at(index - 1) - 2 * at(index) + at(index + 1),
                                      at(index) - 2 * at(index + 1) + at(index + 2), share);
        return std::lerp(at(index), at(index + 1), share) - share * (1 - share) / 2 * bend;
    };
}

WaveMaker sea(const Waves& waves, const Flume& flume, double spacing) {
    const std::vector<WaveComponent> components = components_of(waves, flume);
    // A focused group would come again.
    const double last =
        waves.spectrum == WaveSpectrum::focused ? waves.focus.time + 6 * waves.period : HUGE_VAL;
    const auto strength = [last, ramp = waves.ramp, fading = 4 * waves.period](double time) {
        return rising(time, ramp) * rising(last - time, fading);
    };
    const auto stroke = [=](double time) {
        double sum = 0;
        for (const WaveComponent& wave : components)
            sum += wave.amplitude / wave.transfer * std::sin(wave.phase_at(0, time));
        return strength(time) * sum;
    };
    std::vector<double> evanescent(components.size());
    std::ranges::transform(components, evanescent.begin(), [&](const WaveComponent& wave) {
        return flume.evanescent(wave.angular_frequency, gauge_gap(spacing)) / wave.transfer;
    });
    const auto elevation = [=](double distance, double time) {
        double sum = 0;
        for (std::size_t index = 0; const WaveComponent& wave : components)
            sum += wave.amplitude * (std::cos(wave.phase_at(distance, time)) +
                                     evanescent[index++] * std::sin(wave.phase_at(0, time)));
        return strength(time) * sum;
    };
    if (waves.order == 1) return {stroke, elevation, waves.height, waves.period};

    const auto second = std::make_shared<SecondOrder>(components, 2 * pi / waves.period, flume);
    const double step = waves.period / 64;
    const auto added = spline_through(
        [=](long index) { return second->stroke_at(static_cast<double>(index) * step); }, step);
    return {[=](double time) { return stroke(time) + std::pow(strength(time), 2) * added(time); },
            [=](double distance, double time) {
                return elevation(distance, time) +
                       std::pow(strength(time), 2) * second->elevation_at(distance, time);
            },
            waves.height, waves.period};
}

// The paddle keeps up with the water of Rayleigh's solitary wave.
WaveMaker solitary_wave(const Waves& waves, const Flume& flume) {
    constexpr double first_phase = -3.8;  // at which the wave has 0.2% of its height
    const double ratio = waves.height / flume.depth;
    const double k = std::sqrt(0.75 * ratio / (1 + ratio)) / flume.depth;
    const double speed = flume.long_wave_speed() * std::sqrt(1 + ratio);
    const double slow = 1e-3 / std::sqrt(flume.depth / flume.gravity);
    const double swept_share = flume.transfer(slow) / (flume.wavenumber(slow) * flume.depth);
    const auto stroke = [=](double time) {
        const auto advance = [&](double phase) {
            return ratio * (std::tanh(phase) - std::tanh(first_phase));
        };
        double phase = first_phase + k * speed * time;
        for (int round = 0; round < 8; ++round)
            phase -= (phase - first_phase + advance(phase) - k * speed * time) /
                     (1 + ratio / std::pow(std::cosh(phase), 2));
        return advance(phase) / (k * swept_share);
    };
    const auto elevation = [=, height = waves.height](double distance, double time) {
        return height / std::pow(std::cosh(first_phase + k * (speed * time - distance)), 2);
    };
    return {stroke, elevation, waves.height, 2 * pi / (k * speed)};
}

// The weights of a filter from the elevation to the paddle's velocity, from its middle outward. It fades out
// between the highest frequency and twice that.
std::vector<double> velocity_filter(const Flume& flume, double highest, double step) {
    const double reach = 15 * flume.depth / flume.long_wave_speed() + 60 * step;
    std::vector<double> weights(static_cast<std::size_t>(reach / step));
    const auto bands = static_cast<double>(2 * weights.size());
    for (int band = 0; band < bands; ++band) {
        const double frequency = 2 * highest * (band + 0.5) / bands;
        const double gain = frequency / flume.transfer(frequency) * rising(2 * highest - frequency, highest);
        for (double tap = 0; double& weight : weights)
            weight += 2 * highest / bands * step / pi * gain * std::cos(frequency * step * tap++);
    }
    return weights;
}

// A long wave takes a long stroke, so the paddle makes what the wave would be where it has got to.
WaveMaker recorded_waves(const Waves& waves, const Flume& flume, double spacing, double end) {
    const double highest = std::sqrt(flume.gravity * 2 * pi / (8 * spacing));
    const double step = pi / (6 * highest);
    const std::vector<double> weights = velocity_filter(flume, highest, step);
    const auto margin = static_cast<long>(weights.size());
    const long count = static_cast<long>(end / step) + 2 * margin;
    const auto held_in = [count](const std::shared_ptr<std::vector<double>>& values) {
        return
            [=](long index) { return (*values)[static_cast<std::size_t>(std::clamp(index, 0L, count - 1))]; };
    };
    const auto levels = std::make_shared<std::vector<double>>(count);
    const auto record = function_of(waves.elevation.value_or(Signal{}));
    for (double index = 0; double& level : *levels) level = record(step * index++);
    const auto level = held_in(levels);

    const auto velocity = spline_through(
        [&](long index) {
            double sum = weights[0] * level(index);
            for (long tap = 1; tap < margin; ++tap)
                sum += weights[tap] * (level(index - tap) + level(index + tap));
            return sum;
        },
        step);
    const auto elevation = [at = spline_through(level, step), speed = flume.long_wave_speed(),
                            ramp = waves.ramp](double distance, double time) {
        return rising(time, ramp) * at(time - distance / speed);
    };
    // Under a long wave, the water moves at 2 √(g (depth + elevation)) - 2 √(g depth).
    const auto rate = [&](double stroke, double time) {
        const double deepened = std::max(1 + elevation(stroke, time) / flume.depth, 0.0);
        return rising(time, waves.ramp) * velocity(time - stroke / flume.long_wave_speed()) * 2 /
               (1 + std::sqrt(deepened));
    };
    const auto strokes = std::make_shared<std::vector<double>>(count);
    double squares = 0;
    double changes = 0;
    for (long index = 1; index < count; ++index) {
        const double time = step * static_cast<double>(index - 1);
        const double stroke = (*strokes)[index - 1];
        const double halfway = stroke + step / 2 * rate(stroke, time);
        (*strokes)[index] = stroke + step * rate(halfway, time + step / 2);
        squares += std::pow(level(index), 2);
        changes += std::pow(level(index) - level(index - 1), 2);
    }
    const auto [lowest, tallest] = std::ranges::minmax(*levels);
    const auto stroke = spline_through(held_in(strokes), step);
    return {stroke, elevation, std::max(tallest, 0.0) - std::min(lowest, 0.0),
            2 * pi * step * std::sqrt(squares / changes)};
}

}  // namespace

WaveMaker wave_maker_for(const Waves& waves, double gravity, double spacing, double end) {
    const Flume flume(waves, gravity);
    if (waves.spectrum == WaveSpectrum::solitary) return solitary_wave(waves, flume);
    if (waves.spectrum == WaveSpectrum::record) return recorded_waves(waves, flume, spacing, end);
    return sea(waves, flume, spacing);
}

}  // namespace spume
