// Sound synthesis, channel allocation and the audio device.
#include <SDL_mixer.h>

#include <cstring>
#include <sstream>
#include <thread>

#include "client/audio/audio_device.hpp"
#include "client/audio/sound_synth.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/test_match.hpp"
#include "view/compose_frame.hpp"

using namespace toroids;

namespace {

bool is_output_open() { return Mix_QuerySpec(nullptr, nullptr, nullptr) != 0; }

// The real AudioDevice, with SDL writing the mix to a file.
struct AudioRecording {
    test::TempFolder scratch;
    std::ostringstream notices;
    std::optional<AudioDevice> audio;

    explicit AudioRecording(const char* driver = "disk") {
        SDL_setenv("SDL_AUDIODRIVER", driver, 1);
        SDL_setenv("SDL_DISKAUDIOFILE", (scratch / "mix.raw").c_str(), 1);
        audio.emplace(test::shipped_assets(), notices);
    }

    void send_device_event(Uint32 type, Uint32 device) {
        SDL_Event event{};
        event.type = type;
        event.adevice.which = device;
        audio->handle(event);
    }

    // Waits until `seconds` of audio have been mixed in total.
    void wait_until_mixed(float seconds) const {
        while (std::filesystem::file_size(scratch / "mix.raw") < 4 * to_samples(seconds))
            std::this_thread::yield();
    }

    // Waits for another half second of audio, closes the device, and returns the left and right
    // peaks.
    std::array<int, 2> peaks() {
        const auto bytes = [&] { return std::filesystem::file_size(scratch / "mix.raw"); };
        const auto enough = bytes() + std::uintmax_t{2} * sample_rate;
        REQUIRE(test::eventually([&] { return bytes() > enough; }));
        audio.reset();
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
    for (const SoundDef& sound : test::shipped_assets().sounds.all()) {
        const std::vector<float> samples = synthesise(sound, 0);
        REQUIRE(std::abs(std::ranges::max(samples, {}, [](float s) { return std::abs(s); })) ==
                about(sound.volume, 1e-4));
        REQUIRE(std::abs(samples.front()) + std::abs(samples.back()) < 0.01f);
    }
}

TEST_CASE("twelve semitones up, or twice the rate, is twice the pitch") {
    const SoundDef tone{.voices = {{.length = 1}}};
    const auto hertz = [](const std::vector<float>& samples) {
        int count = 0;
        for (std::size_t i = 1; i < samples.size(); ++i)
            count += samples[i - 1] < 0 && samples[i] >= 0 ? 1 : 0;
        return static_cast<float>(count * sample_rate) / static_cast<float>(samples.size());
    };
    CHECK(hertz(synthesise(tone, 0)) == about(440, 1));
    CHECK(hertz(synthesise(tone, 12)) == about(880, 1));
    CHECK(hertz(resampled(synthesise(tone, 0), 2 * sample_rate)) == about(880, 3));
}

TEST_CASE("a high-priority sound takes a channel from a low-priority one, never the reverse") {
    std::vector<MixerChannel> channels{{true, 2, 5}, {true, 8, 1}, {true, 2, 3}};
    CHECK(choose_channel(channels, 8) == 2);
    CHECK_FALSE(choose_channel(channels, 1));
    channels[1].busy = false;
    CHECK(choose_channel(channels, 1) == 1);
}

TEST_CASE("the loudest sound on every channel at once does not clip") {
    AudioRecording recording;
    for (int i = 0; i < 3 * channel_count; ++i)
        recording.audio->play(std::array{SoundCue{SoundId::Blast}});
    const int peak = recording.peaks()[0];
    CHECK(peak > 20000);
    CHECK(peak < 30000);
}

TEST_CASE("a heavy fight, with voices and all the music at full volume, does not clip") {
    test::TestMatch game(R"(
        player = { at = [960, 540], lives = 99 }
        ship = [{ type = "dreadnought", at = [400, 300] }, { type = "wingman", team = "blue", at = [900, 640] }]
        squad = [{ name = "red", ships = { leader = 1, raider = 9 }, at = [1350, 540], heading = 180 },
                 { name = "blue", ships = { leader = 1, raider = 9 }, at = [800, 850], team = "blue" }]
        pickup = [{ type = "bomb", at = [960, 540] }]
        wave = [{ when_left = 99, rock = [{ size = 4, count = 6 }], ship = [{ type = "drone", count = 20 }] }])",
                         {}, "fsm");
    std::vector<Frame> frames(static_cast<std::size_t>(to_ticks(8).count));
    for (Frame& frame : frames) {
        game.tick();
        frame = compose_frame(game.match, game.report, {});
    }
    REQUIRE(game.all<event::WeaponFired>().size() > 100);
    REQUIRE(std::ranges::any_of(frames,
                                [](const Frame& frame) { return frame.radio_line.has_value(); }));

    AudioRecording recording;
    for (const Frame& frame : frames) {
        recording.wait_until_mixed(to_seconds(frame.now));
        recording.audio->play(frame.sounds);
        recording.audio->update_soundtrack({frame.radio_line, 1, false, {10, 10, 10}});
    }
    const int peak = std::ranges::max(recording.peaks());
    CHECK(peak > 20000);
    CHECK(peak < 30000);
}

TEST_CASE("a sound panned right is louder on the right") {
    AudioRecording recording;
    recording.audio->play(std::array{SoundCue{SoundId::Explosion, 1}});
    const auto [left, right] = recording.peaks();
    CHECK(right > 2 * left);
    CHECK(left > 0);
}

TEST_CASE("a sound that has been played is synthesised again when its definition is replaced") {
    AudioRecording recording;
    recording.audio->play(std::array{SoundCue{SoundId::Blast, -1}});
    SoundDefs sounds = test::shipped_assets().sounds;
    sounds[SoundId::Blast].volume *= 0.1f;
    recording.audio->set_sounds(sounds);
    recording.audio->play(std::array{SoundCue{SoundId::Blast, 1}});
    const auto [left, right] = recording.peaks();
    CHECK(left > 2 * right);
    CHECK(right > 0);
}

TEST_CASE("with no audio device there is one notice, and play goes on") {
    AudioRecording recording("no-such-driver");
    recording.audio->play(std::array{SoundCue{SoundId::Blast}});
    recording.send_device_event(SDL_AUDIODEVICEREMOVED, 2);
    CHECK_FALSE(is_output_open());
    CHECK(std::ranges::count(recording.notices.str(), '\n') == 1);
}

TEST_CASE("sound goes on when an unused output is unplugged, or the one in use is") {
    AudioRecording recording;
    recording.send_device_event(SDL_AUDIODEVICEREMOVED, GENERATE(0U, 2U));
    REQUIRE(is_output_open());
    recording.audio->play(std::array{SoundCue{SoundId::Blast}});
    CHECK(recording.peaks()[0] > 0);
    CHECK(recording.notices.str().empty());
}

TEST_CASE("losing the last output gives one notice, and sound returns when one is added") {
    AudioRecording recording;
    SDL_setenv("SDL_DISKAUDIOFILE", (recording.scratch / "no/such/folder").c_str(), 1);
    for (int i = 0; i < 2; ++i) recording.send_device_event(SDL_AUDIODEVICEREMOVED, 2);
    CHECK_FALSE(is_output_open());
    CHECK(std::ranges::count(recording.notices.str(), '\n') == 1);

    SDL_setenv("SDL_DISKAUDIOFILE", (recording.scratch / "mix.raw").c_str(), 1);
    recording.send_device_event(SDL_AUDIODEVICEADDED, 0);
    recording.audio->play(std::array{SoundCue{SoundId::Blast}});
    CHECK(recording.peaks()[0] > 0);
}
