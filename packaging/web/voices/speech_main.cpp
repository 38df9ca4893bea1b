// Synthesises the radio's lines in a Web Worker. It is built with flite, and without.
#include "client/audio/radio_speech.hpp"
#include "client/audio/speech_request.hpp"
#include "packed_voices.hpp"

// speech_imports.js defines these.
extern "C" {
void speech_listen(void (*on_request)(std::size_t size));
void speech_copy_request(std::byte* request);
void speech_post_reply(const std::byte* reply, std::size_t size);
}

int main() {
#ifdef TOROIDS_FLITE
    toroids::unpack_voices();
    // A browser optimises code only once it has run, so the first line would otherwise start late.
    toroids::synthesise_radio_line("Radio check.", {.voice = toroids::TtsVoice::Slt}, 2);
#endif
    speech_listen([](std::size_t size) {
        std::vector<std::byte> request(size);
        speech_copy_request(request.data());
        const std::vector<std::byte> reply = toroids::answer_speech_request(request);
        speech_post_reply(reply.data(), reply.size());
    });
}
