// A squad's turn: call the roll, decide, pick a shape, and march. It changes only its own mind.
#pragma once

#include "brains/minds.hpp"
#include "brains/situation.hpp"
#include "brains/squads/squad.hpp"
#include "sim/census.hpp"

namespace toroids {

namespace squad_news {

struct Reshaped {
    FormationId shape{};
};
struct Promoted {
    ShipId leader{};
};
struct Ordered {
    SquadOrder order{};
};
/// Its leader has a new order, which waits to be said.
struct Announced {
    ai::ConceptKey topic{};
};

/// That order, for one task of a plan, has reached the ships.
struct Commanded {
    ai::Decomposition plan;
    std::size_t entry = 0;
    SmallVector<Errand, 12> errands;
};

/// A rule has fed itself, and is stopped; or has so many matches that all the rules are.
struct Runaway {
    ai::RuleKey rule{};
    bool overflowed = false;
};

}  // namespace squad_news

using SquadNews = std::variant<ai::StateChange, squad_news::Reshaped, squad_news::Promoted,
                               squad_news::Ordered, ai::Decomposition, squad_news::Announced,
                               squad_news::Commanded, ai::Firing, squad_news::Runaway>;

struct SquadThought {
    std::vector<SquadNews> news;
    std::vector<Dispatch> dispatches;
};

/// `signal` answers its `wants_gate`. It overwrites `thought`, and so reuses its memory.
void lead(const World& world, const Content& content, const Census& census, Squad& squad,
          const Minds& minds, ai::Signal signal, SquadThought& thought);

/// A call for an escort is taken up only if `may_escort`: no other squad has answered it.
std::optional<SquadNews> receive(Squad& squad, const SquadPlan& plan,
                                 const ai::Letter<Message>& letter, Ticks now, bool may_escort);

/// Nothing until the squad has formed.
std::optional<Posting> posting_of(const Squad& squad, const Content& content, ShipId ship);

}  // namespace toroids
