// Definitions of the synthesised sound effects, from assets/sounds.toml.
#pragma once

#include "content/definition_table.hpp"

namespace toroids {

/// The sounds that the game's code plays. Ships and states may name others, which get higher ids.
enum class SoundId : std::uint8_t {
    Thrust,
    RockSmall,
    RockLarge,
    Bump,
    Hit,
    PlayerHit,
    Deflect,
    Explosion,
    PlayerDeath,
    Pickup,
    Fuse,
    Blast,
    Hyperspace,
    Shield,
    Mark,
    Warp,
    WindUp,
    Bonus,
    Wave,
    Warning,
    Victory,
    Defeat,
    BeatLow,
    BeatHigh,
    Radio,
    Relay,
    CallOut,
    Gadget,
    Mend,
    Shove,
    Mine,
    Graze,
    Multiplier,
    ExtraLife,
    Upgrade,
    MenuMove,
    MenuPick,
};

enum class Waveform : std::uint8_t { Sine, Triangle, Square, Saw, Noise };

/// One oscillator with its envelope. Times are in seconds and frequencies in hertz.
struct Oscillator {
    Waveform wave = Waveform::Sine;
    Vec2 pitch{440, 440};       ///< at the start and the end
    Vec2 cutoff{20000, 20000};  ///< low-pass cutoff at the start and the end
    float start = 0;
    float attack = 0.003f;
    float length = 0.2f;
    float level = 1;
    float vibrato = 0;  ///< vibrato rate; 0 for none
};

struct SoundDef {
    std::vector<Oscillator> voices;
    float volume = 0.5f;  ///< peak amplitude, from 0 to 1
    int priority = 1;     ///< a sound can take the channel of one with a lower priority
    float variation = 0;  ///< random pitch variation, in semitones up or down
};

using SoundDefs = DefinitionTable<SoundId, SoundDef>;

SoundDef read_sound(const TomlNode& node);
SoundDefs read_sounds(const TomlNode& root);

}  // namespace toroids
