// Answers one speech request, from the standard input to the standard output, with the system's
// flite. speech_test.py compiles it, and compares the site's voices with it. It includes the
// sources so that their headers are read once.
#include <iostream>
#include <iterator>

// NOLINTBEGIN(bugprone-suspicious-include)
#include "client/audio/radio_speech.cpp"
#include "client/audio/sound_synth.cpp"
#include "client/audio/speech_request.cpp"
#include "client/audio/text_to_speech.cpp"
// NOLINTEND(bugprone-suspicious-include)

int main() {
    const std::string request(std::istreambuf_iterator<char>(std::cin), {});
    const auto reply = toroids::answer_speech_request(std::as_bytes(std::span(request)));
    std::cout.write(reinterpret_cast<const char*>(reply.data()), std::ssize(reply));
}
