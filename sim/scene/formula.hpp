#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "sim/scene/shape.hpp"

namespace spume {

// The text of three formulas in x, y and z, one for each component of a vector.
using VectorFormula = std::array<std::string, 3>;

// What is wrong with a formula in the coordinates of that many dimensions, and the remedy.
std::optional<std::string> formula_problem(const std::string& formula, int dimensions);

// Evaluates a VectorFormula. One instance serves one thread.
class VectorField {
  public:
    explicit VectorField(const VectorFormula& formula);
    ~VectorField();

    Vec3 operator()(const Vec3& point);

  private:
    struct Parsers;
    std::unique_ptr<Parsers> parsers_;
};

}  // namespace spume
