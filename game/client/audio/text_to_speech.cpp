#include "client/audio/text_to_speech.hpp"

#ifdef TOROIDS_FLITE

#include <flite/flite.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <string>

// flite installs no header for its voices. Each function creates its voice once, and caches it.
extern "C" {
cst_voice* register_cmu_us_kal16(const char*);
cst_voice* register_cmu_us_slt(const char*);
cst_voice* register_cmu_us_rms(const char*);
cst_voice* register_cmu_us_awb(const char*);
}

namespace toroids {
namespace {

cst_voice* flite_voice_for(TtsVoice tts_voice) {
    flite_init();
    switch (tts_voice) {
        case TtsVoice::Slt: return register_cmu_us_slt(nullptr);
        case TtsVoice::Rms: return register_cmu_us_rms(nullptr);
        case TtsVoice::Awb: return register_cmu_us_awb(nullptr);
        default: return register_cmu_us_kal16(nullptr);
    }
}

bool is_letter_or_digit(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

// flite reads only ASCII, and would speak the name of each symbol, so both become spaces.
std::string to_speakable_ascii(std::string_view text) {
    std::string plain(text);
    std::ranges::replace_if(
        plain,
        [](char c) {
            return !is_letter_or_digit(c) &&
                   std::string_view(".,!?:'").find(c) == std::string_view::npos;
        },
        ' ');
    return plain;
}

void trim_silence(std::vector<float>& samples) {
    constexpr float quiet = 0.006f;
    const auto is_heard = [](float sample) { return std::abs(sample) > quiet; };
    samples.erase(std::find_if(samples.rbegin(), samples.rend(), is_heard).base(), samples.end());
    samples.erase(samples.begin(), std::ranges::find_if(samples, is_heard));
}

}  // namespace

SpeechSamples text_to_speech(std::string_view text, TtsVoice tts_voice, float stretch) {
    cst_voice* voice = flite_voice_for(tts_voice);
    if (voice == nullptr || std::ranges::none_of(text, is_letter_or_digit)) return {};
    flite_feat_set_float(voice->features, "duration_stretch", stretch);
    const std::unique_ptr<cst_wave, void (*)(cst_wave*)> wave(
        flite_text_to_wave(to_speakable_ascii(text).c_str(), voice), delete_wave);
    if (!wave) return {};
    SpeechSamples speech{.rate = static_cast<float>(wave->sample_rate)};
    for (const short sample : std::span(wave->samples, static_cast<std::size_t>(wave->num_samples)))
        speech.samples.push_back(static_cast<float>(sample) / 32768);
    trim_silence(speech.samples);
    return speech;
}

}  // namespace toroids

#else

namespace toroids {

SpeechSamples text_to_speech(std::string_view /*text*/, TtsVoice /*tts_voice*/, float /*stretch*/) {
    return {};
}

}  // namespace toroids

#endif
