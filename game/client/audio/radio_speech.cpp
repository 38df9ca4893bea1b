#include "client/audio/radio_speech.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "client/audio/sound_synth.hpp"
#include "client/audio/text_to_speech.hpp"

namespace toroids {
namespace {

// The microphone opens with a click, and closes with a burst of static.
constexpr float key_up = 0.06f;
constexpr float key_down = 0.07f;
// The part of a line's duration that is set aside for synthesising it.
constexpr float spare = 0.12f;
constexpr float loudness = 0.2f;  // root mean square
constexpr float peak = 0.9f;

// A two-pole filter, in state-variable form.
class Filter {
public:
    Filter(float hertz, float resonance)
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

void scale_to(std::vector<float>& samples, float wanted) {
    double energy = 1e-9;
    for (const float sample : samples) energy += static_cast<double>(sample * sample);
    const auto level = static_cast<float>(std::sqrt(energy / static_cast<double>(samples.size())));
    for (float& sample : samples) sample *= wanted / level;
}

std::vector<float> resampled(const std::vector<float>& samples, float rate) {
    std::vector<float> out;
    const double step = static_cast<double>(rate) / sample_rate;
    while (true) {
        const double at = step * static_cast<double>(out.size());
        if (at + 1 >= static_cast<double>(samples.size())) break;
        const auto i = static_cast<std::size_t>(at);
        out.push_back(
            std::lerp(samples[i], samples[i + 1], static_cast<float>(at - std::floor(at))));
    }
    return out;
}

// The pitch is raised by playing the samples faster, so the speech is synthesised slower to
// compensate.
std::vector<float> words(std::string_view text, const VoiceParams& timbre, float seconds) {
    const float speed = std::exp2(timbre.pitch / 12);
    const float stretch = speed / timbre.pace;
    SpeechSamples speech = pronounce(text, timbre.larynx, stretch);
    const auto overrun = [&] {
        return static_cast<float>(speech.samples.size()) / (speech.rate * speed * seconds);
    };
    if (overrun() > 1)
        speech = pronounce(text, timbre.larynx, std::max(0.3f, 0.97f * stretch / overrun()));
    return resampled(speech.samples, speech.rate * speed * std::max(1.0f, overrun()));
}

// Band-limits and overdrives the speech, and adds hiss.
std::vector<float> over_the_radio(std::vector<float> voice, const VoiceParams& timbre) {
    Filter thin(320, 0.9f);
    for (float& sample : voice) sample = thin.high_pass(sample);
    scale_to(voice, 0.25f + 1.1f * timbre.grit);
    const std::size_t first = to_samples(key_up);
    const std::size_t last = first + voice.size();
    voice.insert(voice.begin(), first, 0.0f);
    voice.resize(last + to_samples(key_down));

    std::array narrow{Filter(3300, 1.3f), Filter(3600, 0.7f)};
    Filter hollow(250, 0.7f);
    Random random{1};
    for (std::size_t i = 0; i < voice.size(); ++i) {
        const float time = static_cast<float>(i) / sample_rate;
        const float carrier =
            timbre.ring > 0 ? 0.35f + std::sin(ai::full_turn.radians * timbre.ring * time) : 1;
        const float squelch = 0.5f * std::max(0.0f, 1 - time / key_up) + (i >= last ? 0.4f : 0);
        float sample = std::tanh(voice[i] * carrier) +
                       random.between(-1, 1) * (squelch + 0.015f + 0.05f * timbre.grit);
        for (Filter& filter : narrow) sample = filter.low_pass(sample);
        voice[i] = hollow.high_pass(sample);
    }
    scale_to(voice, loudness);
    const auto edge = static_cast<float>(to_samples(0.004f));
    for (std::size_t i = 0; i < voice.size(); ++i) {
        const auto from_end = static_cast<float>(std::min(i, voice.size() - 1 - i));
        voice[i] = peak * std::tanh(voice[i] / peak) * std::min(1.0f, from_end / edge);
    }
    return voice;
}

}  // namespace

std::vector<float> chirp(std::string_view text, const VoiceParams& timbre, float seconds) {
    constexpr std::array registers{330.0f, 620.0f, 390.0f, 440.0f};  // Hz, by TtsVoice
    constexpr std::array notes{1.0f, 1.125f, 1.25f, 1.5f, 1.667f};
    const float letter = seconds / static_cast<float>(text.size() + 2);
    SoundDef sound;
    std::size_t rest_until = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (i < rest_until || text[i] == ' ') continue;
        rest_until = i + 3;
        const float hertz = registers.at(index_of(timbre.larynx)) *
                            notes.at(static_cast<unsigned char>(text[i]) % notes.size());
        const bool asks = i + 4 >= text.size() && text.back() == '?';
        sound.voices.push_back({.wave = Waveform::Triangle,
                                .pitch = {hertz, hertz * (asks ? 1.4f : 0.94f)},
                                .start = letter * static_cast<float>(i),
                                .length = 2.6f * letter});
    }
    return synthesise(sound, timbre.pitch);
}

std::vector<float> speak(std::string_view text, const VoiceParams& timbre, float seconds) {
    const float room = std::max(0.05f, seconds - key_up - key_down - spare);
    std::vector<float> voice = words(text, timbre, room);
    if (voice.empty()) voice = chirp(text, timbre, room);
    return over_the_radio(std::move(voice), timbre);
}

}  // namespace toroids
