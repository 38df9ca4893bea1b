#include "client/audio/radio_speech.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "client/audio/sound_synth.hpp"
#include "client/audio/text_to_speech.hpp"

namespace toroids {
namespace {

// The microphone opens with a click, and closes with a burst of static.
constexpr float opening_click_seconds = 0.06f;
constexpr float closing_static_seconds = 0.07f;
// The part of a line's duration that is set aside for synthesising it.
constexpr float synthesis_margin_seconds = 0.12f;
constexpr float target_rms = 0.2f;  // root mean square
constexpr float peak_limit = 0.9f;

// A two-pole filter, in state-variable form.
class StateVariableFilter {
public:
    StateVariableFilter(float hertz, float resonance)
        : tuning_(2 * std::sin(ai::half_turn.radians * hertz / sample_rate)),
          damping_(1 / resonance) {}

    float low_pass(float sample) {
        high_pass(sample);
        return low_;
    }

    float high_pass(float sample) {
        low_ += tuning_ * band_;
        const float high = sample - low_ - damping_ * band_;
        band_ += tuning_ * high;
        return high;
    }

private:
    float tuning_;
    float damping_;
    float low_ = 0;
    float band_ = 0;
};

void normalise_rms(std::vector<float>& samples, float wanted) {
    double energy = 1e-9;
    for (const float sample : samples) energy += static_cast<double>(sample * sample);
    const auto level = static_cast<float>(std::sqrt(energy / static_cast<double>(samples.size())));
    for (float& sample : samples) sample *= wanted / level;
}

// The pitch is raised by playing the samples faster, so the speech is synthesised slower to
// compensate.
std::vector<float> synthesise_words(std::string_view text, const VoiceParams& params,
                                    float seconds) {
    const float speed = std::exp2(params.pitch / 12);
    const float stretch = speed / params.pace;
    SpeechSamples speech = text_to_speech(text, params.voice, stretch);
    const auto overrun = [&] {
        return static_cast<float>(speech.samples.size()) / (speech.rate * speed * seconds);
    };
    if (overrun() > 1)
        speech = text_to_speech(text, params.voice, std::max(0.3f, 0.97f * stretch / overrun()));
    return resampled(speech.samples, speech.rate * speed * std::max(1.0f, overrun()));
}

// Band-limits and overdrives the speech, and adds hiss.
std::vector<float> apply_radio_effect(std::vector<float> voice, const VoiceParams& params) {
    StateVariableFilter input_high_pass(320, 0.9f);
    for (float& sample : voice) sample = input_high_pass.high_pass(sample);
    normalise_rms(voice, 0.25f + 1.1f * params.grit);
    const std::size_t first = to_samples(opening_click_seconds);
    const std::size_t last = first + voice.size();
    voice.insert(voice.begin(), first, 0.0f);
    voice.resize(last + to_samples(closing_static_seconds));

    std::array low_passes{StateVariableFilter(3300, 1.3f), StateVariableFilter(3600, 0.7f)};
    StateVariableFilter output_high_pass(250, 0.7f);
    Random random{1};
    for (std::size_t i = 0; i < voice.size(); ++i) {
        const float time = static_cast<float>(i) / sample_rate;
        const float carrier =
            params.ring > 0 ? 0.35f + std::sin(ai::full_turn.radians * params.ring * time) : 1;
        const float squelch =
            0.5f * std::max(0.0f, 1 - time / opening_click_seconds) + (i >= last ? 0.4f : 0);
        float sample = std::tanh(voice[i] * carrier) +
                       random.between(-1, 1) * (squelch + 0.015f + 0.05f * params.grit);
        for (StateVariableFilter& filter : low_passes) sample = filter.low_pass(sample);
        voice[i] = output_high_pass.high_pass(sample);
    }
    normalise_rms(voice, target_rms);
    const auto edge = static_cast<float>(to_samples(0.004f));
    for (std::size_t i = 0; i < voice.size(); ++i) {
        const auto from_end = static_cast<float>(std::min(i, voice.size() - 1 - i));
        voice[i] = peak_limit * std::tanh(voice[i] / peak_limit) * std::min(1.0f, from_end / edge);
    }
    return voice;
}

}  // namespace

std::vector<float> synthesise_chirps(std::string_view text, const VoiceParams& params,
                                     float seconds) {
    constexpr std::array base_pitches{330.0f, 620.0f, 390.0f, 440.0f};  // Hz, by TtsVoice
    constexpr std::array notes{1.0f, 1.125f, 1.25f, 1.5f, 1.667f};
    const float seconds_per_letter = seconds / static_cast<float>(text.size() + 2);
    SoundDef sound;
    std::size_t rest_until = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (i < rest_until || text[i] == ' ') continue;
        rest_until = i + 3;
        const float hertz = base_pitches.at(index_of(params.voice)) *
                            notes.at(static_cast<unsigned char>(text[i]) % notes.size());
        const bool is_question = i + 4 >= text.size() && text.back() == '?';
        sound.voices.push_back({.wave = Waveform::Triangle,
                                .pitch = {hertz, hertz * (is_question ? 1.4f : 0.94f)},
                                .start = seconds_per_letter * static_cast<float>(i),
                                .length = 2.6f * seconds_per_letter});
    }
    return synthesise(sound, params.pitch);
}

std::vector<float> synthesise_radio_line(std::string_view text, const VoiceParams& params,
                                         float seconds) {
    const float available_seconds = std::max(
        0.05f, seconds - opening_click_seconds - closing_static_seconds - synthesis_margin_seconds);
    std::vector<float> voice = synthesise_words(text, params, available_seconds);
    if (voice.empty()) voice = synthesise_chirps(text, params, available_seconds);
    return apply_radio_effect(std::move(voice), params);
}

}  // namespace toroids
