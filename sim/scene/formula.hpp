#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "sim/shapes/shape.hpp"

namespace spume {

// The text of three formulas in x, y and z, one for each component of a vector.
using VectorFormula = std::array<std::string, 3>;

// What is wrong with a formula, and the remedy. Each letter of `variables` is one.
std::optional<std::string> formula_problem(const std::string& formula, std::string_view variables);

// Whether a formula that has no problem uses one of these among x, y, z and t.
bool depends_on(const std::string& formula, std::string_view variables);

// Evaluates a VectorFormula at a point, whose components are the variables; a fourth is the time. One
// instance serves one thread.
class VectorField {
  public:
    explicit VectorField(const VectorFormula& formula, std::string_view variables = "xyz");
    ~VectorField();

    Vec3 operator()(const Vec3& point, double time = 0);

  private:
    struct Parsers;
    std::unique_ptr<Parsers> parsers_;
};

}  // namespace spume
