#include "client/audio/audio_device.hpp"

#include <SDL_mixer.h>

#include <ostream>
#include <utility>

#include "client/audio/sound_synth.hpp"

namespace toroids {
namespace {

constexpr int buffer_frames = 512;
// Each sound is synthesised at up to five pitches, each on first use.
constexpr int pitches_each_way = 2;

void finish_mix(void* desk, Uint8* stream, int bytes) {
    static_cast<Mixer*>(desk)->mix(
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
    open_ = Mix_OpenAudioDevice(sample_rate, AUDIO_S16SYS, 2, buffer_frames, nullptr, 0) == 0;
    if (!open_) return;
    Mix_AllocateChannels(channel_count);
    Mix_SetPostMix(finish_mix, &desk_);
    booth_.emplace(desk_, music_);
}

AudioDevice::~AudioDevice() {
    close();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void AudioDevice::close() {
    if (!std::exchange(open_, false)) return;
    Mix_SetPostMix(nullptr, nullptr);
    booth_.reset();
    clips_.clear();
    Mix_CloseAudio();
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
    constexpr Uint32 least_milliseconds_open = 1000;
    const auto lost_before = std::exchange(last_lost_, event.adevice.timestamp);
    if (!lost_before || event.adevice.timestamp - *lost_before >= least_milliseconds_open) open();
    if (!open_)
        notices_
            << "toroids: the audio device is gone; playing without sound until another comes\n";
}

Mix_Chunk* AudioDevice::clip(SoundId sound) {
    const SoundDef& recipe = sounds_[sound];
    const int pitch =
        recipe.variation > 0
            ? static_cast<int>(random_.below(2 * pitches_each_way + 1)) - pitches_each_way
            : 0;
    SoundClip& made = clips_[{sound, pitch}];
    if (!made.chunk) {
        for (const float sample :
             synthesise(recipe, recipe.variation * static_cast<float>(pitch) / pitches_each_way)) {
            made.samples.insert(made.samples.end(), 2,
                                static_cast<std::int16_t>(sample * full_scale / channel_count));
        }
        made.samples.shrink_to_fit();
        made.chunk = {Mix_QuickLoad_RAW(reinterpret_cast<Uint8*>(made.samples.data()),
                                        static_cast<Uint32>(made.samples.size() * 2)),
                      Mix_FreeChunk};
    }
    return made.chunk.get();
}

void AudioDevice::start(const SoundCue& cue) {
    for (std::size_t i = 0; i < channels_.size(); ++i)
        channels_.at(i).busy = Mix_Playing(static_cast<int>(i)) != 0;
    const int priority = sounds_[cue.sound].priority;
    const auto chosen = choose_channel(channels_, priority);
    if (!chosen) return;
    channels_.at(*chosen) = {true, priority, ++started_};

    Mix_Chunk* chunk = clip(cue.sound);
    const int channel = static_cast<int>(*chosen);
    const StereoSample level = panned(cue.pan) * (255 * std::clamp(cue.gain, 0.0f, 1.0f));
    // Halting a channel resets its panning, so halt before setting the panning.
    Mix_HaltChannel(channel);
    Mix_SetPanning(channel, static_cast<Uint8>(level.left), static_cast<Uint8>(level.right));
    Mix_PlayChannel(channel, chunk, 0);
}

void AudioDevice::play(std::span<const SoundCue> cues) {
    if (!open_) return;
    for (auto cue = cues.begin(); cue != cues.end(); ++cue) {
        if (std::ranges::find(cues, cue->sound, &SoundCue::sound) == cue) start(*cue);
    }
}

void AudioDevice::follow(const SoundtrackState& soundtrack) {
    if (!open_) return;
    const auto& line = soundtrack.line;
    const auto before = std::exchange(
        line_, line ? std::optional(std::pair(line->began, line->text)) : std::nullopt);
    const bool is_new = line_ && line_ != before;
    if (is_new) ++takes_;
    const auto take = static_cast<Mixer::SpeechId>(takes_);
    desk_.set({soundtrack.volumes, soundtrack.intensity, line ? std::optional(take) : std::nullopt,
               line ? line->pan : 0, soundtrack.held});
    if (is_new && soundtrack.volumes.voice > 0) booth_->record(take, *line);
}

void AudioDevice::hush() const {
    if (open_) Mix_HaltChannel(-1);
}

}  // namespace toroids
