#include "brains/senses/hearing.hpp"

#include "toroids/ai/senses/hearing.hpp"

namespace toroids {
namespace {

struct Crier {
    const World& world;
    const GameContent& content;
    const ShipIndex& census;
    std::span<HearingListener> ears;  // Indexed like World::ships.
    float keenest = 0;

    // Noises may fill only half of the delay line, so that there is still space for a hit.
    static bool has_room(const Mind& mind) {
        return mind.perception.hearing.size() < MindPerception::senses_in_flight / 2;
    }

    HearingListener* ear_of(const Ship* ship) const {
        HearingListener* ear =
            ship ? &ears[static_cast<std::size_t>(ship - world.ships.data())] : nullptr;
        return ear != nullptr && ear->mind != nullptr ? ear : nullptr;
    }

    void tell(const Ship& ship, const Stimulus& stimulus) const {
        HearingListener& ear = *ear_of(&ship);
        const SenseParams& senses = content.assets.brains[ear.mind->brain].senses;
        ear.mind->perception.hearing.push(stimulus, when_noticed(world, content, ship, senses));
        if (!has_room(*ear.mind)) ear.hearing = 0;
    }

    void operator()(const event::WeaponFired& shot) const {
        const Ship* shooter = find_by_id(world.ships, shot.ship.ship);
        if (const HearingListener* ear = ear_of(shooter))
            redraw_aim_error(world, content, *shooter, *ear->mind);
        const ai::Noise noise{shot.at, shooter != nullptr && shooter->seat
                                           ? type_of(*shooter, content).perks.noise
                                           : 1};
        census.for_each_near(shot.at, keenest * noise.loudness + 1, [&](ShipIndex::ShipNumber i) {
            const float range =
                ears[i].hearing * static_cast<float>(census[i].team != shot.ship.team);
            if (ai::hears(world.torus, census[i].mover.at, range, noise))
                tell(world.ships[i], {shot.at, shot.ship.seat});
        });
    }

    // A hit reveals the attacker's position, at any distance.
    void operator()(const event::ShipHit& hit) const {
        const Ship* victim = find_by_id(world.ships, hit.ship.ship);
        const Ship* attacker =
            hit.blow.source ? find_by_id(world.ships, hit.blow.source->ship) : nullptr;
        if (ear_of(victim) != nullptr && attacker != nullptr && attacker->team != hit.ship.team)
            tell(*victim, {attacker->body.at, attacker->seat, Stimulus::Kind::Hit});
    }

    void operator()(const event::ShipDestroyed& death) const {
        const Ship& wreck = death.wreck;
        for (std::size_t i = 0; i < ears.size(); ++i) {
            if (ears[i].watching == wreck.id)
                tell(world.ships[i], {wreck.body.at, wreck.seat, Stimulus::Kind::Gone});
        }
    }
};

using SilentEvents =
    Ignore<event::SpawnMarked, event::ShipSpawned, event::RockSpawned, event::WindUpStarted,
           event::HitDeflected, event::RockDestroyed, event::BodiesBumped, event::PickupCollected,
           event::ShieldRaised, event::HyperspaceJumped, event::BombExploded, event::ShipLeft,
           event::TriggerFired, event::SquadOrdered, event::ScriptLineSaid, event::RelayChanged,
           event::TargetCalledOut, event::PointsScored, event::WaveStarted, event::GadgetUsed,
           event::PacingChanged, event::SortieSent, event::SortieScored, event::StalemateBegan,
           event::ShotGrazed, event::MultiplierChanged, event::LifeWon, event::UpgradesOffered,
           event::UpgradeFitted, event::QuotaAdvanced, event::LevelEnded>;

}  // namespace

void notice(const World& world, const GameContent& content, const ShipIndex& census,
            MindStore& minds, const Events& events, std::vector<HearingListener>& ears) {
    if (events.empty()) return;
    ears.assign(world.ships.size(), {});
    Crier crier{world, content, census, ears};
    ShipIndex::ShipNumber ship = 0;
    for (std::size_t i = 0; i < minds.size(); ++i) {
        while (census[ship].id < minds.ship(i)) ++ship;
        Mind& mind = minds.at(i);
        const float hearing = content.assets.brains[mind.brain].senses.hearing;
        crier.keenest = std::max(crier.keenest, hearing);
        ears[ship] = {&mind, hearing * static_cast<float>(Crier::has_room(mind)),
                      mind.perception.watching};
    }
    const Overloaded visitor{crier, SilentEvents{}};
    for (const Event& event : events) std::visit(visitor, event);
}

Ticks when_noticed(const World& world, const GameContent& content, const Ship& ship,
                   const SenseParams& senses) {
    return world.now +
           to_ticks(to_seconds(senses.reaction) * handicap(world, content, ship.team).reaction);
}

void redraw_aim_error(const World& world, const GameContent& content, const Ship& ship,
                      Mind& mind) {
    const Angle deviation = content.assets.brains[mind.brain].senses.aim_error;
    mind.perception.aim_error =
        deviation * mind.random.normal(handicap(world, content, ship.team).aim_error);
}

}  // namespace toroids
