#include "content/brains/behaviour_def.hpp"

#include "content/assets.hpp"
#include "content/brains/state_machine_reader.hpp"

namespace toroids {

BehaviourDef read_conduct(TableReader& table, const Assets& assets, const BrainVocabulary& words,
                          std::string_view key) {
    static const std::array<std::string, 5> calls{"alarm", "escort", "make_way", "help",
                                                  "open_fire"};
    BehaviourDef conduct{.task = read_task(table, words, key)};
    if (const TomlNode* call = table.find("call")) {
        conduct.call = {static_cast<AllyCall::Kind>(call->choice("call", calls))};
        table.read("call_range", conduct.call->range, {1, 10000});
    }
    if (const TomlNode* pose = table.find("pose"))
        conduct.pose = assets.art.poses.resolve(*pose, "pose");
    if (const TomlNode* sound = table.find("sound"))
        conduct.sound = assets.sounds.resolve(*sound, "sound");
    table.read("commits", conduct.commits);
    conduct.bark = read_bark(table, assets);
    return conduct;
}

}  // namespace toroids
