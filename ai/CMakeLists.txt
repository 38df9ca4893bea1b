# toroids::ai needs the standard library and nothing else.
add_library(toroids_ai STATIC
  src/barks/book.cpp
  src/barks/line_selection.cpp
  src/barks/channel.cpp
  src/barks/query.cpp
  src/barks/shadows.cpp
  src/core/names.cpp
  src/core/random.cpp
  src/core/text.cpp
  src/debug/dot_writer.cpp
  src/debug/sink.cpp
  src/decide/attack_tokens.cpp
  src/decide/foraging.cpp
  src/decide/pacing.cpp
  src/decide/utility.cpp
  src/foresight/ace.cpp
  src/foresight/forecast.cpp
  src/foresight/gunnery.cpp
  src/foresight/manoeuvre.cpp
  src/fsm/machine.cpp
  src/fsm/run.cpp
  src/groups/assignment.cpp
  src/groups/claims.cpp
  src/groups/emergent.cpp
  src/groups/formation.cpp
  src/groups/gates.cpp
  src/groups/marching.cpp
  src/groups/chokepoints.cpp
  src/groups/shapes.cpp
  src/groups/slot_positions.cpp
  src/knowledge/blackboard.cpp
  src/knowledge/condition.cpp
  src/knowledge/lint.cpp
  src/knowledge/literals.cpp
  src/knowledge/parser.cpp
  src/learning/bandit.cpp
  src/navigation/following.cpp
  src/navigation/nav_map.cpp
  src/navigation/navigator.cpp
  src/navigation/node_records.cpp
  src/navigation/regions.cpp
  src/navigation/route.cpp
  src/navigation/route_changes.cpp
  src/navigation/search.cpp
  src/navigation/terrain.cpp
  src/navigation/tile_map.cpp
  src/navigation/tile_measurer.cpp
  src/navigation/trail.cpp
  src/navigation/wall_list.cpp
  src/navigation/waypoints.cpp
  src/planning/goap.cpp
  src/planning/htn.cpp
  src/planning/processor.cpp
  src/rules/choice.cpp
  src/rules/engine.cpp
  src/rules/lexicon.cpp
  src/rules/rete.cpp
  src/rules/rule.cpp
  src/senses/sight.cpp
  src/space/casts.cpp
  src/space/neighbour_grid.cpp
  src/space/prediction.cpp
  src/space/space.cpp
  src/space/walls.cpp
  src/staging/trigger.cpp
  src/steering/avoidance.cpp
  src/steering/behaviours.cpp
  src/steering/blending.cpp
  src/steering/car.cpp
  src/steering/flight.cpp
  src/steering/flocking.cpp
  src/steering/motor.cpp
  src/steering/pipeline.cpp
  src/steering/right_of_way.cpp
  src/tactics/cover.cpp
  src/tactics/cover_selection.cpp
  src/tactics/firing_position.cpp
  src/tactics/situation.cpp
  src/tactics/flanking.cpp)
add_library(toroids::ai ALIAS toroids_ai)
target_include_directories(toroids_ai PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# So that it can go into a shared library, such as a game engine's plug-in.
set_target_properties(toroids_ai PROPERTIES EXPORT_NAME ai POSITION_INDEPENDENT_CODE ON)
target_compile_options(toroids_ai PRIVATE -fno-semantic-interposition)
toroids_options(toroids_ai)
toroids_batches(toroids_ai 35 <algorithm> <functional> <string> <variant> <vector>)
