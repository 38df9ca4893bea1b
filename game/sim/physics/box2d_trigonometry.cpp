// Box2D turns its bodies with the C library's sine and cosine, whose rounding differs between
// systems. These definitions take the place of the C library's throughout the program, so they also
// reach a Box2D that is the system's shared library.
#include <cmath>

#include "toroids/ai/core/portable_math.hpp"

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

float sinf(float radians) { return toroids::ai::portable::sin(radians); }
float cosf(float radians) { return toroids::ai::portable::cos(radians); }

// GCC turns a sine and a cosine of one angle into a call of this.
void sincosf(float radians, float* sine, float* cosine) {
    const toroids::ai::portable::SinCos both = toroids::ai::portable::sin_cos(radians);
    *sine = both.sin;
    *cosine = both.cos;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
