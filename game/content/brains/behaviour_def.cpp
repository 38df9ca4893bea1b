#include "content/brains/behaviour_def.hpp"

#include "content/assets.hpp"
#include "content/brains/logic_readers.hpp"

namespace toroids {

BehaviourDef read_behaviour_def(TableReader& table, const Assets& assets,
                                const BrainVocabulary& vocabulary, std::string_view key) {
    static const std::array<std::string, 5> calls{"alarm", "escort", "make_way", "help",
                                                  "open_fire"};
    BehaviourDef behaviour{.action_call = read_action_call(table, vocabulary, key)};
    if (const TomlNode* call = table.find("call")) {
        behaviour.call = {static_cast<BroadcastToAllies::Kind>(call->choice("call", calls))};
        table.read("call_range", behaviour.call->range, {1, 10000});
    }
    if (const TomlNode* pose = table.find("pose"))
        behaviour.pose = assets.art.poses.resolve(*pose, "pose");
    if (const TomlNode* sound = table.find("sound"))
        behaviour.sound = assets.sounds.resolve(*sound, "sound");
    table.read("commits", behaviour.commits);
    table.read("breakable", behaviour.breakable);
    behaviour.bark = read_bark_concept(table, assets);
    behaviour.intent =
        read_intent_phrase(table, default_intent_text(behaviour.action_call, vocabulary));
    return behaviour;
}

std::string default_intent_text(const std::optional<ConfiguredAction>& call,
                                const BrainVocabulary& vocabulary) {
    return call ? name_as_activity(vocabulary.actions.name(call->action)) : "";
}

}  // namespace toroids
