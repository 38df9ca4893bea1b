#include "client/audio/speech_request.hpp"

#include <algorithm>

#include "client/audio/radio_speech.hpp"

namespace toroids {
namespace {

// The line's text follows this.
struct SpeechRequestHeader {
    VoiceParams params;
    float seconds = 0;
};

}  // namespace

std::vector<std::byte> encode_speech_request(std::string_view text, const VoiceParams& params,
                                             float seconds) {
    const SpeechRequestHeader header{params, seconds};
    std::vector<std::byte> request(sizeof header + text.size());
    const auto after_header =
        std::ranges::copy(std::as_bytes(std::span(&header, 1)), request.begin()).out;
    std::ranges::copy(std::as_bytes(std::span(text)), after_header);
    return request;
}

std::vector<std::byte> answer_speech_request(std::span<const std::byte> request) {
    SpeechRequestHeader header;
    std::ranges::copy(request.first(sizeof header),
                      std::as_writable_bytes(std::span(&header, 1)).begin());
    const std::span text = request.subspan(sizeof header);
    const std::vector<float> samples = synthesise_radio_line(
        {reinterpret_cast<const char*>(text.data()), text.size()}, header.params, header.seconds);
    const std::span reply = std::as_bytes(std::span(samples));
    return {reply.begin(), reply.end()};
}

std::vector<float> decode_speech_reply(std::span<const std::byte> reply) {
    std::vector<float> samples(reply.size() / sizeof(float));
    std::ranges::copy(reply, std::as_writable_bytes(std::span(samples)).begin());
    return samples;
}

}  // namespace toroids
