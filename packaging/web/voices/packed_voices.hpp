// The site's copies of the voices slt, rms and awb, as pack_voices.py shrank them.
#pragma once

namespace toroids {

/// Rebuilds the voices' trees and model vectors. Call it once, before flite speaks.
void unpack_voices();

}  // namespace toroids
