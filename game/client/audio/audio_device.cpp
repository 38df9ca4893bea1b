#include "client/audio/audio_device.hpp"

#include <SDL_mixer.h>

#include <ostream>
#include <utility>

#include "client/audio/sound_synth.hpp"
#include "client/audio/speech_request.hpp"
#include "platform/capabilities.hpp"

namespace toroids {
namespace {

void post_mix_callback(void* mixer, Uint8* stream, int bytes) {
    static_cast<Mixer*>(mixer)->mix(
        {reinterpret_cast<std::int16_t*>(stream), static_cast<std::size_t>(bytes) / 2});
}

}  // namespace

AudioDevice::AudioDevice(const Assets& assets, std::ostream& notices)
    : sounds_(assets.sounds), music_(assets.music), notices_(notices) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) open();
    if (!open_)
        notices_ << "toroids: no audio device (" << Mix_GetError() << "); playing without sound\n";
}

void AudioDevice::open() {
    // With no format changes allowed, SDL converts to the device's real format.
    const int buffer_frames = platform::audio_buffer_frames();
    open_ = Mix_OpenAudioDevice(sample_rate, AUDIO_S16SYS, 2, buffer_frames, nullptr, 0) == 0;
    if (!open_) return;
    Mix_AllocateChannels(channel_count);
    Mix_SetPostMix(post_mix_callback, &mixer_);
    worker_.emplace("speech.js", answer_speech_request);
    synthesise_music();
}

void AudioDevice::synthesise_music() {
    worker_->run_task([this, music = music_] { mixer_.set_music_player(MusicPlayer(*music)); });
}

void AudioDevice::request_speech(Mixer::SpokenLineId speech_id, const RadioLineView& line) {
    worker_->request(encode_speech_request(line.text, line.voice_params, line.seconds),
                     [this, speech_id](std::span<const std::byte> reply) {
                         mixer_.load_speech(speech_id, decode_speech_reply(reply));
                     });
}

AudioDevice::~AudioDevice() {
    close();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void AudioDevice::close() {
    if (!std::exchange(open_, false)) return;
    Mix_SetPostMix(nullptr, nullptr);
    Mix_HaltChannel(-1);
    worker_.reset();
    clips_ = {};
    Mix_CloseAudio();
}

void AudioDevice::set_sounds(const SoundDefs& sounds) {
    sounds_ = sounds;
    synthesised_.clear();
}

void AudioDevice::set_music(std::shared_ptr<const MusicDef> music) {
    music_ = std::move(music);
    if (open_) synthesise_music();
}

void AudioDevice::handle(const SDL_Event& event) {
    const bool is_added = event.type == SDL_AUDIODEVICEADDED;
    if ((!is_added && event.type != SDL_AUDIODEVICEREMOVED) || event.adevice.iscapture != 0) return;
    if (is_added) {
        if (!open_) open();
        return;
    }
    // `which` is the id of an open device. From SDL 2.24, it is 0 for a device that was not open.
    if (!open_ || event.adevice.which == 0) return;
    close();
    // A device that fails as soon as it is opened is not retried until another is plugged in.
    constexpr Uint32 min_open_milliseconds = 1000;
    const auto lost_before = std::exchange(last_lost_at_, event.adevice.timestamp);
    if (!lost_before || event.adevice.timestamp - *lost_before >= min_open_milliseconds) open();
    if (!open_)
        notices_
            << "toroids: the audio device is gone; playing without sound until another comes\n";
}

AudioDevice::SoundClip AudioDevice::clip_at_random_pitch(SoundId sound) {
    const SoundDef& def = sounds_[sound];
    const auto [cached, is_new] = synthesised_.try_emplace(sound);
    if (is_new) cached->second = to_int16(synthesise(def, 0));
    const float speed = std::exp2(def.variation * random_.between(-1, 1) / 12);
    const std::vector<std::int16_t> mono = resampled(cached->second, speed * sample_rate);

    SoundClip clip;
    clip.samples.resize(2 * mono.size());
    for (std::size_t i = 0; i < clip.samples.size(); ++i)
        clip.samples[i] = static_cast<std::int16_t>(mono[i / 2] / channel_count);
    clip.chunk = {Mix_QuickLoad_RAW(reinterpret_cast<Uint8*>(clip.samples.data()),
                                    static_cast<Uint32>(clip.samples.size() * 2)),
                  Mix_FreeChunk};
    return clip;
}

void AudioDevice::start(const SoundCue& cue) {
    for (std::size_t i = 0; i < channels_.size(); ++i) {
        channels_.at(i).busy = Mix_Playing(static_cast<int>(i)) != 0;
        if (!channels_.at(i).busy) clips_.at(i) = {};
    }
    const int priority = sounds_[cue.sound].priority;
    const auto chosen = choose_channel(channels_, priority);
    if (!chosen) return;
    channels_.at(*chosen) = {true, priority, ++sounds_started_};

    const int channel = static_cast<int>(*chosen);
    const StereoSample level = pan_gains(cue.pan) * (255 * std::clamp(cue.gain, 0.0f, 1.0f));
    // Halting a channel resets its panning, so halt before setting the panning.
    Mix_HaltChannel(channel);
    Mix_SetPanning(channel, static_cast<Uint8>(level.left), static_cast<Uint8>(level.right));
    SoundClip& clip = clips_.at(*chosen);
    clip = clip_at_random_pitch(cue.sound);
    Mix_PlayChannel(channel, clip.chunk.get(), 0);
}

void AudioDevice::play(std::span<const SoundCue> cues) {
    if (!open_) return;
    for (auto cue = cues.begin(); cue != cues.end(); ++cue) {
        if (std::ranges::find(cues, cue->sound, &SoundCue::sound) == cue) start(*cue);
    }
}

void AudioDevice::update_soundtrack(const SoundtrackState& soundtrack) {
    if (!open_) return;
    const auto& line = soundtrack.line;
    const auto before = std::exchange(
        current_line_, line ? std::optional(std::pair(line->began, line->text)) : std::nullopt);
    const bool is_new = current_line_ && current_line_ != before;
    if (is_new) ++lines_started_;
    const auto speech_id = static_cast<Mixer::SpokenLineId>(lines_started_);
    mixer_.set_controls({soundtrack.volumes, soundtrack.intensity,
                         line ? std::optional(speech_id) : std::nullopt, line ? line->pan : 0,
                         soundtrack.speech_paused});
    if (is_new && soundtrack.volumes.voice > 0) request_speech(speech_id, *line);
}

void AudioDevice::stop_effects() const {
    if (open_) Mix_HaltChannel(-1);
}

}  // namespace toroids
