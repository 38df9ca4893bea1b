#pragma once
#include <cstdlib>
#define TUNE(n, d) ([] { static const float v = getenv(#n) ? static_cast<float>(atof(getenv(#n))) : static_cast<float>(d); return v; }())
