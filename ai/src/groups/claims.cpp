#include "toroids/ai/groups/claims.hpp"

#include <tuple>

#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {
namespace {

using ClaimQueue = std::span<Claims::CellClaim>;

// An agent fewer than this many cells from the gate counts as occupying it.
constexpr int gate_depth_cells = 3;

// `queue` holds one gate's claims, nearest first.
Claims::TrafficFlow choose_flow(ClaimQueue queue, const Claims::TrafficFlow* previous,
                                float cell_size, Ticks time_slice, Ticks now) {
    const ClaimRequest& nearest = queue.front().request;
    if (!previous) return {nearest.side, nearest.crossing, now};
    bool in_use = false;
    bool occupied = false;
    std::optional<Crossing> oncoming;
    for (const auto& [request, signal] : queue) {
        if (request.crossing != previous->crossing) {
            oncoming = request.crossing;
            continue;
        }
        in_use = true;
        occupied = occupied ||
                   (request.distance && cell_at(*request.distance, cell_size) < gate_depth_cells);
    }
    const bool yields = oncoming && (!in_use || (now - previous->since >= time_slice && !occupied));
    return yields ? Claims::TrafficFlow{nearest.side, *oncoming, now} : *previous;
}

void assign_signals(ClaimQueue queue, Crossing flow, bool closing, float cell_size) {
    std::optional<int> taken;
    for (auto& [request, signal] : queue) {
        // An agent that is already through keeps going, to get out of the way.
        const bool through = request.distance && *request.distance < 0;
        if (request.crossing != flow) {
            signal = through ? TrafficSignal::Go : TrafficSignal::GiveWay;
        } else if (closing && request.distance &&
                   cell_at(*request.distance, cell_size) >= gate_depth_cells) {
            signal = TrafficSignal::GiveWay;
        } else if (request.distance) {
            const int cell = cell_at(*request.distance, cell_size);
            const bool blocked = taken && *taken >= cell - 1;
            signal =
                blocked && !through && !request.leads ? TrafficSignal::Wait : TrafficSignal::Go;
            taken = cell;
        }
    }
}

}  // namespace

void Claims::settle(std::span<const ClaimRequest> requests, float cell_size, Ticks time_slice,
                    Ticks now) {
    claims.clear();
    for (const ClaimRequest& request : requests) claims.push_back({request});
    std::ranges::sort(claims, {}, [](const CellClaim& claim) {
        const ClaimRequest& r = claim.request;
        return std::tuple(r.side, r.crossing.gate, !r.distance, r.distance, r.agent);
    });

    SmallVector<TrafficFlow, 16> settled;
    for (auto first = claims.begin(); first != claims.end();) {
        const auto is_here = [&](const auto& other) {
            return other.side == first->request.side &&
                   other.crossing.gate == first->request.crossing.gate;
        };
        const auto end =
            std::ranges::find_if_not(first, claims.end(), is_here, &CellClaim::request);
        const auto previous = std::ranges::find_if(flows, is_here);
        settled.push_back(choose_flow({first, end}, previous != flows.end() ? &*previous : nullptr,
                                      cell_size, time_slice, now));
        const TrafficFlow& flow = settled.back();
        const bool closing =
            now - flow.since >= time_slice && std::any_of(first, end, [&](const CellClaim& c) {
                return c.request.crossing != flow.crossing;
            });
        assign_signals({first, end}, flow.crossing, closing, cell_size);
        first = end;
    }
    flows.assign(settled.begin(), settled.end());
}

TrafficSignal Claims::signal(std::uint32_t agent) const {
    const auto found = std::ranges::find(
        claims, agent, [](const CellClaim& claim) { return claim.request.agent; });
    return found != claims.end() ? found->signal : TrafficSignal::Go;
}

}  // namespace toroids::ai
