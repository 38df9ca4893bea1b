// Elementary functions that give the same bits on every system.
//
// Each C library rounds std::sin and its kin in its own way, and one different bit soon makes a
// different simulation. These use only operations whose results IEEE 754 fixes, such as +, *, / and
// the square root. They work in double precision, so a result is the nearest float or its
// neighbour. Angles are in radians.
#pragma once

namespace toroids::ai::portable {

struct SinCos {
    float sin;
    float cos;
};

/// Beyond a million radians, the error grows in proportion to the angle.
SinCos sin_cos(float radians);
inline float sin(float radians) { return sin_cos(radians).sin; }
inline float cos(float radians) { return sin_cos(radians).cos; }

float atan2(float y, float x);
float asin(float sine);
float acos(float cosine);

/// The natural logarithm.
float log(float x);
float exp(float x);

}  // namespace toroids::ai::portable
