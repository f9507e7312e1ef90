// Pair code on a vector of SPUME_LANES neighbours. The compiler's vector extensions map it to the
// instruction set that the including file is built for.
#pragma once

#include <cmath>
#include <cstring>
#include <utility>

#include "sim/dialect/dialect.h"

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

struct lane_uint {
    UintVector values;

    FN explicit lane_uint(uint value) : values(value + UintVector{}) {}
    FN explicit lane_uint(UintVector vector) : values(vector) {}
};

FN lane select(MaskVector condition, lane if_true, lane if_false) {
    return lane(condition ? if_true.values : if_false.values);
}

FN lane fraction_if(MaskVector condition, lane value) {
    return select(condition & (value > 0), value, 0);
}

FN lane_uint push_sign(lane_uint flags, lane value) {
    return lane_uint(2 * flags.values - __builtin_convertvector(value < 0, UintVector));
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

template <uint Count>
FN real sum_of_elements(Vector<real, Count> vector) {
    if constexpr (Count == 2) {
        return vector[0] + vector[1];
    } else {
        constexpr uint half = Count / 2;
        return sum_of_elements<half>(pick<half, 0, 1>(vector, vector) + pick<half, half, 1>(vector, vector));
    }
}

FN real total(lane value) {
    return sum_of_elements<lane_count>(value.values);
}

FN real3 total(const lane3& value) {
    return {total(value.x), total(value.y), total(value.z)};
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
