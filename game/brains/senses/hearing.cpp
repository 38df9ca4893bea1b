#include "brains/senses/hearing.hpp"

#include "toroids/ai/senses/hearing.hpp"

namespace toroids {
namespace {

struct StimulusDispatcher {
    const World& world;
    const GameContent& content;
    const ShipSpatialIndex& ship_index;
    std::span<HearingListener> listeners;  // Indexed like World::ships.
    float max_hearing_range = 0;

    // Noises may fill only half of the delay line, so that there is still space for a hit.
    static bool has_queue_space(const Mind& mind) {
        return mind.perception.pending_stimuli.size() < MindPerception::delay_line_capacity / 2;
    }

    HearingListener* listener_of(const Ship* ship) const {
        HearingListener* listener =
            ship ? &listeners[static_cast<std::size_t>(ship - world.ships.data())] : nullptr;
        return listener != nullptr && listener->mind != nullptr ? listener : nullptr;
    }

    void queue_stimulus(const Ship& ship, const Stimulus& stimulus) const {
        HearingListener& listener = *listener_of(&ship);
        const SenseParams& senses = content.assets.brains[listener.mind->brain].senses;
        listener.mind->perception.pending_stimuli.push(
            stimulus, reaction_due_time(world, content, ship, senses));
        if (!has_queue_space(*listener.mind)) listener.hearing_range = 0;
    }

    void operator()(const event::WeaponFired& shot) const {
        const Ship* shooter = find_by_id(world.ships, shot.ship.ship);
        if (const HearingListener* listener = listener_of(shooter))
            resample_aim_error(world, content, *shooter, *listener->mind);
        const ai::Noise noise{shot.at, shooter != nullptr && shooter->seat
                                           ? type_of(*shooter, content).perks.noise
                                           : 1};
        ship_index.for_each_near(
            shot.at, max_hearing_range * noise.loudness + 1,
            [&](ShipSpatialIndex::IndexIntoShips i) {
                const float range = listeners[i].hearing_range *
                                    static_cast<float>(ship_index[i].team != shot.ship.team);
                if (ai::hears(world.space, ship_index[i].mover.at, range, noise))
                    queue_stimulus(world.ships[i], {shot.at, shot.ship.seat});
            });
    }

    // A hit reveals the attacker's position, at any distance.
    void operator()(const event::ShipHit& hit) const {
        const Ship* victim = find_by_id(world.ships, hit.ship.ship);
        const Ship* attacker =
            hit.damage.source ? find_by_id(world.ships, hit.damage.source->ship) : nullptr;
        if (listener_of(victim) != nullptr && attacker != nullptr &&
            attacker->team != hit.ship.team)
            queue_stimulus(*victim, {attacker->body.at, attacker->seat, Stimulus::Kind::Hit});
    }

    void operator()(const event::ShipDestroyed& death) const {
        const Ship& wreck = death.wreck;
        for (std::size_t i = 0; i < listeners.size(); ++i) {
            if (listeners[i].watched_enemy == wreck.id)
                queue_stimulus(world.ships[i],
                               {wreck.body.at, wreck.seat, Stimulus::Kind::EnemyDestroyed});
        }
    }
};

using EventsWithoutSound =
    Ignore<event::SpawnWarningShown, event::ShipSpawned, event::RockSpawned, event::WindUpStarted,
           event::HitDeflected, event::RockDestroyed, event::BodiesBumped, event::PickupCollected,
           event::ShieldRaised, event::HyperspaceJumped, event::BombExploded, event::ShipLeft,
           event::TriggerFired, event::DoorMoved, event::WallPanelHit, event::SquadOrdered,
           event::ScriptLineSaid, event::RelayChanged, event::TargetCalledOut, event::PointsScored,
           event::WaveStarted, event::GadgetUsed, event::PacingChanged, event::SortieSent,
           event::SortieScored, event::StalemateBegan, event::ShotGrazed, event::PerkUsed,
           event::MultiplierChanged, event::LifeWon, event::UpgradesOffered, event::UpgradeFitted,
           event::ObjectiveQuotaAdvanced, event::LevelEnded, event::SafeZoneClosing>;

}  // namespace

void dispatch_stimuli(const World& world, const GameContent& content, const ShipSpatialIndex& index,
                      MindStore& minds, const Events& events,
                      std::vector<HearingListener>& listeners) {
    if (events.empty()) return;
    listeners.assign(world.ships.size(), {});
    StimulusDispatcher dispatcher{world, content, index, listeners};
    ShipSpatialIndex::IndexIntoShips ship = 0;
    for (std::size_t i = 0; i < minds.size(); ++i) {
        while (index[ship].id < minds.ship(i)) ++ship;
        Mind& mind = minds.at(i);
        const float hearing = content.assets.brains[mind.brain].senses.hearing;
        dispatcher.max_hearing_range = std::max(dispatcher.max_hearing_range, hearing);
        listeners[ship] = {&mind,
                           hearing * static_cast<float>(StimulusDispatcher::has_queue_space(mind)),
                           mind.perception.watched_enemy};
    }
    const Overloaded visitor{dispatcher, EventsWithoutSound{}};
    for (const Event& event : events) std::visit(visitor, event);
}

Ticks reaction_due_time(const World& world, const GameContent& content, const Ship& ship,
                        const SenseParams& senses) {
    return world.now + to_ticks(to_seconds(senses.reaction) *
                                difficulty_rules_for(world, content, ship.team).reaction);
}

void resample_aim_error(const World& world, const GameContent& content, const Ship& ship,
                        Mind& mind) {
    const Angle deviation = content.assets.brains[mind.brain].senses.aim_error;
    mind.perception.aim_error =
        deviation * mind.random.normal(difficulty_rules_for(world, content, ship.team).aim_error);
}

}  // namespace toroids
