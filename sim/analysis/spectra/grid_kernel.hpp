#pragma once

#include <map>

#include "sim/analysis/spectra/interpolation.h"

namespace spume {

// The kernel of interpolation.h, by sums over a fine lattice. Lengths are in supports.
class GridKernel {
  public:
    explicit GridKernel(int dimensions) {
        const auto moment = [&](int power) {
            double sum = 0;
            visit(dimensions,
                  [&](int, double q2) { sum += wendland_shape(std::sqrt(q2)) * std::pow(q2, power); });
            return sum;
        };
        sharpness = moment(1) / moment(2);
        visit(dimensions, [&](int x, double q2) { profile_[x] += sharpened_shape(q2, sharpness); });
        integral = response(0) / std::pow(steps, dimensions);
    }

    // The share of a wave's energy that it keeps.
    double gain(double wavenumber) const {
        return wavenumber < steps ? std::pow(response(wavenumber) / response(0), 2) : 0;
    }

    double sharpness = 0;
    double integral = 0;

  private:
    static constexpr int steps = 20;

    template <class Visitor>
    static void visit(int dimensions, Visitor visitor) {
        const int depth = dimensions == 3 ? steps : 0;
        for (int z = -depth; z <= depth; ++z) {
            for (int y = -steps; y <= steps; ++y) {
                for (int x = -steps; x <= steps; ++x)
                    visitor(x, 1.0 * (x * x + y * y + z * z) / (steps * steps));
            }
        }
    }

    double response(double wavenumber) const {
        double sum = 0;
        for (const auto& [x, weight] : profile_) sum += weight * std::cos(wavenumber * x / steps);
        return sum;
    }

    std::map<int, double> profile_;
};

}  // namespace spume
