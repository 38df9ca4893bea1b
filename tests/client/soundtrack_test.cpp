// Speech, music, and the mixer that combines them with the sound effects.
#include <numeric>

#include "client/audio/mixer.hpp"
#include "client/audio/radio_speech.hpp"
#include "client/audio/sound_synth.hpp"
#include "client/audio/text_to_speech.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;

namespace {

template <class Samples>
float loudness(const Samples& samples) {
    double energy = 0;
    for (const auto sample : samples) energy += std::pow(static_cast<double>(sample), 2);
    return static_cast<float>(std::sqrt(energy / static_cast<double>(samples.size())));
}

// Returns the amplitude of one frequency in the samples (a single-bin Fourier transform).
float strength_at(float hertz, std::span<const float> samples) {
    Vec2 sum;
    for (std::size_t i = 0; i < samples.size(); ++i)
        sum += direction(ai::full_turn *
                         std::fmod(hertz * static_cast<float>(i) / sample_rate, 1.0f)) *
               samples[i];
    return 2 * length(sum) / static_cast<float>(samples.size());
}

std::vector<float> tone(float hertz, float level, float seconds) {
    std::vector<float> samples(to_samples(seconds));
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = level * std::sin(ai::full_turn.radians *
                                      std::fmod(hertz * static_cast<float>(i) / sample_rate, 1.0f));
    return samples;
}

// The effects are one tone and the voice another, so each can be picked out of the mix.
struct Console {
    static constexpr float effect = 300;
    static constexpr float voice = 1000;

    Mixer desk;
    Mixer::MixerControls faders;

    void say() {
        faders.on_air = Mixer::SpeechId{1};
        desk.load(Mixer::SpeechId{1}, tone(voice, 0.2f, 1));
    }

    // Mixes `seconds` of audio, and returns the left channel.
    std::vector<float> mix(float seconds, float effects = 0.2f) {
        std::vector<std::int16_t> stream;
        for (const float sample : tone(effect, effects * full_scale / channel_count, seconds))
            stream.insert(stream.end(), 2, static_cast<std::int16_t>(sample));
        desk.set(faders);
        desk.mix(stream);
        std::vector<float> left(stream.size() / 2);
        for (std::size_t i = 0; i < left.size(); ++i)
            left[i] = static_cast<float>(stream[2 * i]) / full_scale;
        return left;
    }
};

const MusicPlayer& band() {
    static const MusicPlayer made(*test::shipped_assets().music);
    return made;
}

}  // namespace

TEST_CASE("every ship type's voice fits its line's duration, and no two types sound alike") {
    const Assets& assets = test::shipped_assets();
    const std::string text = "Mayday! Lurcher, in the Shallows!";
    std::vector<std::vector<float>> voices;
    for (const ShipType& type : assets.ships.all()) {
        if (!type.persona.speaks) continue;
        const float seconds = to_seconds(assets.radio.time_to_say(text, type.persona.timbre));
        const std::vector<float> voice = speak(text, type.persona.timbre, seconds);
        CHECK(voice.size() <= to_samples(seconds));
        CHECK(voice.size() > to_samples(0.6f * seconds));
        CHECK(loudness(voice) == about(0.19, 0.03));
        CHECK(std::ranges::count(voices, voice) == 0);
        voices.push_back(voice);
    }
}

TEST_CASE("the radio effect passes middle frequencies, and cuts low and high ones") {
    const std::vector<float> voice = speak("Six ships, sweeping south.", {}, 2.5f);
    const auto band_about = [&](float hertz) {
        float sum = 0;
        for (int i = 0; i < 20; ++i)
            sum += strength_at(hertz * (1 + 0.02f * static_cast<float>(i)), voice);
        return sum;
    };
    CHECK(band_about(500) > 10 * band_about(60));
    CHECK(band_about(500) > 10 * band_about(8000));
}

TEST_CASE("any text makes a sound that fits: speech if it can, and chirps if not") {
    const std::string text = GENERATE("?!", "%s {} \"'\\", "Привет, 世界", "9999999999999999999999",
                                      "a", "supercalifragilistic antidisestablishmentarianism");
    const std::vector<float> voice = speak(text, {}, 0.8f);
    CHECK(voice.size() <= to_samples(0.8f));
    CHECK(loudness(voice) == about(0.19, 0.03));
    CHECK(pronounce("Contact.", TtsVoice::Rms, 1).samples.empty() != can_pronounce());
    CHECK(chirp(text, {}, 1).size() <= to_samples(1.5f));
}

TEST_CASE_METHOD(Console, "a voice ducks the effects, which come back when it is done") {
    const float alone = strength_at(effect, mix(0.5f));
    say();
    mix(0.4f);
    const std::vector<float> under = mix(0.5f);
    CHECK(strength_at(voice, under) > 0.1f);
    CHECK(strength_at(effect, under) < 0.6f * alone);
    mix(2);
    CHECK(strength_at(effect, mix(0.5f)) == about(alone, 0.005));
}

TEST_CASE_METHOD(Console, "a line that is cut off stops, and one that is paused resumes later") {
    say();
    mix(0.2f);
    const bool is_held = GENERATE(true, false);
    faders.held = is_held;
    if (!is_held) faders.on_air.reset();
    mix(0.1f);
    CHECK(loudness(mix(2, 0)) == 0);
    faders.held = false;
    CHECK((strength_at(voice, mix(0.5f)) > 0.1f) == is_held);
}

TEST_CASE_METHOD(Console, "each volume silences its own sound, and no other") {
    desk.seat(band());
    faders.intensity = 1;
    const int on = GENERATE(0, 1, 2, 3);
    faders.volumes = {on == 0 ? 8 : 0, on == 1 ? 8 : 0, on == 2 ? 8 : 0};
    say();
    const std::vector<float> heard = mix(0.5f);
    CHECK((strength_at(effect, heard) > 0.05f) == (on == 0));
    CHECK((strength_at(voice, heard) > 0.05f) == (on == 1));
    CHECK((loudness(heard) > 0) == (on != 3));
}

TEST_CASE("the music builds with the intensity, and changes only on a bar line") {
    const std::size_t bar = to_samples(test::shipped_assets().music->bar_seconds);
    const auto played = [&](float first, float then) {
        MusicPlayer players = band();
        std::vector<StereoSample> out(2 * bar);
        players.play(std::span(out).first(bar / 3), first);
        players.play(std::span(out).subspan(bar / 3), then);
        std::vector<float> left(out.size());
        std::ranges::transform(out, left.begin(), &StereoSample::left);
        return left;
    };
    float before = 0;
    for (const float intensity : {0.0f, 0.2f, 0.5f, 0.9f}) {
        const float level = loudness(played(intensity, intensity));
        CHECK(level > std::exchange(before, level));
    }
    const std::vector<float> calm = played(0, 0);
    const auto change = std::ranges::mismatch(calm, played(0, 1)).in1 - calm.begin();
    CHECK(static_cast<double>(change) == about(static_cast<double>(bar), 10));
}
