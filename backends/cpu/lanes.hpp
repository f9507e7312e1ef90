// Pair code on a vector of SPUME_LANES neighbours. The compiler's vector extensions map it to the
// instruction set that the including file is built for.
#pragma once

#include <cmath>
#include <cstring>
#include <utility>

#include "sim/core/dialect/dialect.h"

BEGIN_PORTABLE

constexpr uint lane_count = SPUME_LANES;

template <class Element, uint Count>
using Vector [[gnu::vector_size(Count * sizeof(Element))]] = Element;

using RealVector = Vector<real, lane_count>;
using UintVector = Vector<uint, lane_count>;
using MaskVector = decltype(RealVector{} < RealVector{});

struct lane {
    RealVector values;

    lane() = default;
    FN lane(real value) : values(value - RealVector{}) {}
    FN explicit lane(RealVector vector) : values(vector) {}

    FN friend lane operator-(lane a) { return lane(-a.values); }
    FN friend lane operator+(lane a, lane b) { return lane(a.values + b.values); }
    FN friend lane operator-(lane a, lane b) { return lane(a.values - b.values); }
    FN friend lane operator*(lane a, lane b) { return lane(a.values * b.values); }
    FN friend lane operator/(lane a, lane b) { return lane(a.values / b.values); }
    FN friend MaskVector operator<(lane a, lane b) { return a.values < b.values; }
    FN friend MaskVector operator>(lane a, lane b) { return a.values > b.values; }
    FN lane& operator+=(lane other) { return *this = *this + other; }
    FN lane& operator-=(lane other) { return *this = *this - other; }
    FN lane& operator*=(lane other) { return *this = *this * other; }
};

using lane3 = glm::vec<3, lane>;
using lane4 = glm::vec<4, lane>;

FN lane select(MaskVector condition, lane if_true, lane if_false) {
    return lane(condition ? if_true.values : if_false.values);
}

FN lane min(lane a, lane b) {
    return select(a < b, a, b);
}

FN lane max(lane a, lane b) {
    return select(a > b, a, b);
}

FN lane abs(lane a) {
    return max(a, -a);
}

FN lane dot(const lane3& a, const lane3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

FN lane multiply_add(lane a, lane b, lane c) {
    return a * b + c;
}

FN lane fraction_left(lane whole, lane a, lane b) {
    return max(whole - a * b, 0);
}

FN lane negative_part(lane value) {
    return min(value, 0);
}

FN lane squared_length(const lane3& vector) {
    return dot(vector, vector);
}

FN lane root(lane square) {
    RealVector roots{};
    for (uint index = 0; index < lane_count; ++index) roots[index] = sqrt(square.values[index]);
    return lane(roots);
}

FN lane quotient(lane numerator, lane denominator) {
    return numerator / denominator;
}

FN real uniform_value(lane value) {
    return value.values[0];
}

// Elements Start, Start + Stride, ... of `a` followed by `b`.
template <uint Count, uint Start, uint Stride, class Source>
FN Vector<real, Count> pick(Source a, Source b) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return __builtin_shufflevector(a, b, (Start + Index * Stride)...);
    }(std::make_index_sequence<Count>());
}

// Turns x y z w x y z w ..., in four vectors, into a vector of each.
FN lane4 transpose(RealVector a, RealVector b, RealVector c, RealVector d) {
    const RealVector xz_low = pick<lane_count, 0, 2>(a, b);
    const RealVector yw_low = pick<lane_count, 1, 2>(a, b);
    const RealVector xz_high = pick<lane_count, 0, 2>(c, d);
    const RealVector yw_high = pick<lane_count, 1, 2>(c, d);
    return {lane(pick<lane_count, 0, 2>(xz_low, xz_high)), lane(pick<lane_count, 0, 2>(yw_low, yw_high)),
            lane(pick<lane_count, 1, 2>(xz_low, xz_high)), lane(pick<lane_count, 1, 2>(yw_low, yw_high))};
}

template <class Value>
FN Value load_unaligned(const void* address) {
    Value value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

END_PORTABLE
