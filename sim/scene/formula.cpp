#include "sim/scene/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <muParser.h>

#include <glm/vec4.hpp>
#include <numbers>

#include "sim/core/error.hpp"

namespace spume {
namespace {

// The parser reads the coordinates from `point`, which must outlive it.
void prepare(mu::Parser& parser, const std::string& formula, glm::dvec4& point, std::string_view variables) {
    parser.ClearConst();
    parser.DefineConst("pi", std::numbers::pi);
    for (int axis = 0; const char variable : variables) parser.DefineVar({variable}, &point[axis++]);
    parser.SetExpr(formula);
}

// Whether some '=' is not part of a comparison.
bool assigns(std::string_view formula) {
    for (std::size_t i = 0; i < formula.size(); ++i) {
        const std::string_view pair = formula.substr(i, 2);
        if (pair == "==" || pair == "<=" || pair == ">=" || pair == "!=") {
            ++i;
        } else if (formula[i] == '=') {
            return true;
        }
    }
    return false;
}

}  // namespace

std::optional<std::string> formula_problem(const std::string& formula, std::string_view variables) {
    if (assigns(formula)) return "a formula cannot assign; give the value alone, or compare with ==";
    try {
        glm::dvec4 point{0};
        mu::Parser parser;
        prepare(parser, formula, point, variables);
        int results = 0;
        parser.Eval(results);
        if (results != 1) return "a formula has one value, not a list; write decimals with a point";
    } catch (const mu::Parser::exception_type& error) {
        std::string cause = error.GetMsg();
        if (cause.ends_with('.')) cause.pop_back();
        return fmt::format("{}; use numbers, {}, pi, + - * / ^ and functions such as sin and sqrt", cause,
                           fmt::join(variables, ", "));
    }
    return std::nullopt;
}

bool depends_on(const std::string& formula, std::string_view variables) {
    glm::dvec4 point{0};
    mu::Parser parser;
    prepare(parser, formula, point, "xyzt");
    return std::ranges::any_of(parser.GetUsedVar(), [&](const auto& used) {
        return variables.find(used.first) != std::string::npos;
    });
}

struct VectorField::Parsers {
    glm::dvec4 point{0};
    std::array<mu::Parser, 3> components;
};

VectorField::VectorField(const VectorFormula& formula, std::string_view variables)
    : parsers_(std::make_unique<Parsers>()) {
    try {
        for (std::size_t axis = 0; axis < formula.size(); ++axis) {
            prepare(parsers_->components.at(axis), formula.at(axis), parsers_->point, variables);
        }
        (*this)(Vec3{0});  // muparser parses on first use, and its errors are not std::exception
    } catch (const mu::Parser::exception_type& error) {
        throw Error(ExitCode::bad_input,
                    fmt::format("bad formula '{}': {}", error.GetExpr(), error.GetMsg()));
    }
}

VectorField::~VectorField() = default;

Vec3 VectorField::operator()(const Vec3& point, double time) {
    parsers_->point = {point, time};
    const auto& [x, y, z] = parsers_->components;
    return {x.Eval(), y.Eval(), z.Eval()};
}

}  // namespace spume
