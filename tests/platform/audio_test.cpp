#include <cstring>
#include <sstream>

#include "audio/speaker.hpp"
#include "audio/synth.hpp"
#include "support/catch.hpp"
#include "support/game.hpp"
#include "support/process.hpp"

using namespace toroids;

namespace {

// The real mixer, writing to a file.
struct Recording {
    test::Scratch scratch;
    std::ostringstream notices;
    std::optional<Speaker> speaker;

    explicit Recording(const char* driver = "disk") {
        SDL_setenv("SDL_AUDIODRIVER", driver, 1);
        SDL_setenv("SDL_DISKAUDIOFILE", (scratch / "mix.raw").c_str(), 1);
        speaker.emplace(test::shipped_assets().sounds, notices);
    }

    // The left and right peaks, once half a second more has been mixed.
    std::array<int, 2> peaks() {
        const auto bytes = [&] { return std::filesystem::file_size(scratch / "mix.raw"); };
        const auto enough = bytes() + std::uintmax_t{2} * sample_rate;
        REQUIRE(test::eventually([&] { return bytes() > enough; }));
        speaker.reset();
        const std::string raw = test::read_file(scratch / "mix.raw");
        std::array<int, 2> peak{};
        for (std::size_t i = 0; i + 1 < raw.size(); i += 2) {
            std::int16_t sample = 0;
            std::memcpy(&sample, &raw[i], 2);
            peak.at(i / 2 % 2) = std::max(peak.at(i / 2 % 2), std::abs(sample));
        }
        return peak;
    }
};

}  // namespace

TEST_CASE("every sound reaches its volume, and starts and ends without a click") {
    for (const Sound& sound : test::shipped_assets().sounds.all()) {
        const std::vector<float> samples = synthesise(sound, 0);
        REQUIRE(std::abs(std::ranges::max(samples, {}, [](float s) { return std::abs(s); })) ==
                about(sound.volume, 1e-4));
        REQUIRE(std::abs(samples.front()) + std::abs(samples.back()) < 0.01f);
    }
}

TEST_CASE("twelve semitones up is twice the pitch") {
    const auto crossings = [](float semitones) {
        const auto samples = synthesise({.voices = {{.length = 1}}}, semitones);
        int count = 0;
        for (std::size_t i = 1; i < samples.size(); ++i)
            count += samples[i - 1] < 0 && samples[i] >= 0 ? 1 : 0;
        return count;
    };
    CHECK(crossings(0) == about(440, 1));
    CHECK(crossings(12) == about(880, 1));
}

TEST_CASE("a warning takes a channel from chatter, and chatter never takes one back") {
    std::vector<Channel> channels{{true, 2, 5}, {true, 8, 1}, {true, 2, 3}};
    CHECK(choose_channel(channels, 8) == 2);
    CHECK_FALSE(choose_channel(channels, 1));
    channels[1].busy = false;
    CHECK(choose_channel(channels, 1) == 1);
}

TEST_CASE("the loudest sound on every channel at once does not clip") {
    Recording recording;
    for (int i = 0; i < 3 * channel_count; ++i)
        recording.speaker->play(std::array{SoundCue{SoundId::Blast}});
    const int peak = recording.peaks()[0];
    CHECK(peak > 20000);
    CHECK(peak < 30000);
}

TEST_CASE("a sound panned right is louder on the right") {
    Recording recording;
    recording.speaker->play(std::array{SoundCue{SoundId::Explosion, 1}});
    const auto [left, right] = recording.peaks();
    CHECK(right > 2 * left);
    CHECK(left > 0);
}

TEST_CASE("with no audio device, or one that disappears, there is one notice and play goes on") {
    const bool at_first = GENERATE(false, true);
    Recording recording(at_first ? "disk" : "no-such-driver");
    CHECK(recording.speaker->is_working() == at_first);
    SDL_Event unplugged{};
    unplugged.type = SDL_AUDIODEVICEREMOVED;
    for (int i = 0; i < 2; ++i) {
        recording.speaker->play(std::array{SoundCue{SoundId::Blast}});
        recording.speaker->handle(unplugged);
    }
    CHECK_FALSE(recording.speaker->is_working());
    CHECK(std::ranges::count(recording.notices.str(), '\n') == 1);
}
