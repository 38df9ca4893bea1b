// A request for a radio line, and its samples, as the bytes that pass to and from the background
// worker. Both sides come from one build, so numbers are copied as they lie in memory.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "content/ships/radio_persona.hpp"

namespace toroids {

/// Takes the arguments of synthesise_radio_line().
std::vector<std::byte> encode_speech_request(std::string_view text, const VoiceParams& params,
                                             float seconds);

/// Synthesises the line, and returns the reply.
std::vector<std::byte> answer_speech_request(std::span<const std::byte> request);

/// Returns the line's samples.
std::vector<float> decode_speech_reply(std::span<const std::byte> reply);

}  // namespace toroids
