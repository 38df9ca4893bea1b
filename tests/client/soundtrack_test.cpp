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

#ifdef TOROIDS_FLITE
constexpr bool is_built_with_flite = true;
#else
constexpr bool is_built_with_flite = false;
#endif

template <class Samples>
float rms_level(const Samples& samples) {
    double energy = 0;
    for (const auto sample : samples) energy += std::pow(static_cast<double>(sample), 2);
    return static_cast<float>(std::sqrt(energy / static_cast<double>(samples.size())));
}

// Returns the amplitude of one frequency in the samples (a single-bin Fourier transform).
float amplitude_at(float hertz, std::span<const float> samples) {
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
struct MixerFixture {
    static constexpr float effect_hertz = 300;
    static constexpr float voice_hertz = 1000;

    Mixer mixer;
    Mixer::MixerControls controls;

    void start_speech() {
        controls.current_speech = Mixer::SpokenLineId{1};
        mixer.load_speech(Mixer::SpokenLineId{1}, tone(voice_hertz, 0.2f, 1));
    }

    // Mixes `seconds` of audio, and returns the left channel.
    std::vector<float> mix(float seconds, float effects = 0.2f) {
        std::vector<std::int16_t> stream;
        for (const float sample : tone(effect_hertz, effects * full_scale / channel_count, seconds))
            stream.insert(stream.end(), 2, static_cast<std::int16_t>(sample));
        mixer.set_controls(controls);
        mixer.mix(stream);
        std::vector<float> left(stream.size() / 2);
        for (std::size_t i = 0; i < left.size(); ++i)
            left[i] = static_cast<float>(stream[2 * i]) / full_scale;
        return left;
    }
};

const MusicPlayer& shipped_music_player() {
    static const MusicPlayer player(*test::shipped_assets().music);
    return player;
}

}  // namespace

TEST_CASE("every ship type's voice fits its line's duration, and no two types sound alike") {
    const Assets& assets = test::shipped_assets();
    const std::string text = "Mayday! Lurcher, in the Shallows!";
    std::vector<std::vector<float>> voices;
    for (const ShipType& type : assets.ships.all()) {
        if (!type.persona.speaks) continue;
        const float seconds =
            to_seconds(assets.radio.line_duration(text, type.persona.voice_params));
        const std::vector<float> voice =
            synthesise_radio_line(text, type.persona.voice_params, seconds);
        CHECK(voice.size() <= to_samples(seconds));
        CHECK(voice.size() > to_samples(0.6f * seconds));
        CHECK(rms_level(voice) == about(0.19, 0.03));
        CHECK(std::ranges::count(voices, voice) == 0);
        voices.push_back(voice);
    }
}

TEST_CASE("the radio effect passes middle frequencies, and cuts low and high ones") {
    const std::vector<float> voice = synthesise_radio_line("Six ships, sweeping south.", {}, 2.5f);
    const auto amplitude_near = [&](float hertz) {
        float sum = 0;
        for (int i = 0; i < 20; ++i)
            sum += amplitude_at(hertz * (1 + 0.02f * static_cast<float>(i)), voice);
        return sum;
    };
    CHECK(amplitude_near(500) > 10 * amplitude_near(60));
    CHECK(amplitude_near(500) > 10 * amplitude_near(8000));
}

TEST_CASE("any text makes a sound that fits: speech if it can, and chirps if not") {
    const std::string text = GENERATE("?!", "%s {} \"'\\", "Привет, 世界", "9999999999999999999999",
                                      "a", "supercalifragilistic antidisestablishmentarianism");
    const std::vector<float> voice = synthesise_radio_line(text, {}, 0.8f);
    CHECK(voice.size() <= to_samples(0.8f));
    CHECK(rms_level(voice) == about(0.19, 0.03));
    CHECK(text_to_speech("Contact.", TtsVoice::Rms, 1).samples.empty() != is_built_with_flite);
    CHECK(synthesise_chirps(text, {}, 1).size() <= to_samples(1.5f));
}

TEST_CASE_METHOD(MixerFixture, "a voice ducks the effects, which come back when it is done") {
    const float alone = amplitude_at(effect_hertz, mix(0.5f));
    start_speech();
    mix(0.4f);
    const std::vector<float> ducked = mix(0.5f);
    CHECK(amplitude_at(voice_hertz, ducked) > 0.1f);
    CHECK(amplitude_at(effect_hertz, ducked) < 0.6f * alone);
    mix(2);
    CHECK(amplitude_at(effect_hertz, mix(0.5f)) == about(alone, 0.005));
}

TEST_CASE_METHOD(MixerFixture,
                 "a line that is cut off stops, and one that is paused resumes later") {
    start_speech();
    mix(0.2f);
    const bool is_paused = GENERATE(true, false);
    controls.speech_paused = is_paused;
    if (!is_paused) controls.current_speech.reset();
    mix(0.1f);
    CHECK(rms_level(mix(2, 0)) == 0);
    controls.speech_paused = false;
    CHECK((amplitude_at(voice_hertz, mix(0.5f)) > 0.1f) == is_paused);
}

TEST_CASE_METHOD(MixerFixture, "each volume silences its own sound, and no other") {
    mixer.set_music_player(shipped_music_player());
    controls.intensity = 1;
    const int on = GENERATE(0, 1, 2, 3);
    controls.volumes = {on == 0 ? 8 : 0, on == 1 ? 8 : 0, on == 2 ? 8 : 0};
    start_speech();
    const std::vector<float> heard = mix(0.5f);
    CHECK((amplitude_at(effect_hertz, heard) > 0.05f) == (on == 0));
    CHECK((amplitude_at(voice_hertz, heard) > 0.05f) == (on == 1));
    CHECK((rms_level(heard) > 0) == (on != 3));
}

TEST_CASE("the music builds with the intensity, and changes only on a bar line") {
    const std::size_t bar = to_samples(test::shipped_assets().music->bar_seconds);
    const auto played = [&](float first, float then) {
        MusicPlayer music_player = shipped_music_player();
        std::vector<StereoSample> out(2 * bar);
        music_player.render(std::span(out).first(bar / 3), first);
        music_player.render(std::span(out).subspan(bar / 3), then);
        std::vector<float> left(out.size());
        std::ranges::transform(out, left.begin(), &StereoSample::left);
        return left;
    };
    float before = 0;
    for (const float intensity : {0.0f, 0.2f, 0.5f, 0.9f}) {
        const float level = rms_level(played(intensity, intensity));
        CHECK(level > std::exchange(before, level));
    }
    const std::vector<float> calm = played(0, 0);
    const auto change = std::ranges::mismatch(calm, played(0, 1)).in1 - calm.begin();
    CHECK(static_cast<double>(change) == about(static_cast<double>(bar), 10));
}
