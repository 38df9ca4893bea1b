# toroids::ai needs the standard library and nothing else.
add_library(toroids_ai STATIC
  src/core/names.cpp
  src/core/random.cpp
  src/debug/sink.cpp
  src/decide/attack_tokens.cpp
  src/decide/foraging.cpp
  src/fsm/machine.cpp
  src/fsm/run.cpp
  src/groups/assignment.cpp
  src/groups/claims.cpp
  src/groups/emergent.cpp
  src/groups/formation.cpp
  src/groups/gates.cpp
  src/groups/marching.cpp
  src/groups/passing.cpp
  src/groups/shapes.cpp
  src/groups/stations.cpp
  src/knowledge/blackboard.cpp
  src/knowledge/condition.cpp
  src/knowledge/parser.cpp
  src/navigation/following.cpp
  src/navigation/navigator.cpp
  src/navigation/regions.cpp
  src/navigation/route.cpp
  src/navigation/search.cpp
  src/navigation/terrain.cpp
  src/navigation/tile_map.cpp
  src/navigation/trail.cpp
  src/navigation/waypoints.cpp
  src/senses/sight.cpp
  src/space/casts.cpp
  src/space/neighbour_grid.cpp
  src/space/prediction.cpp
  src/space/torus.cpp
  src/space/walls.cpp
  src/staging/trigger.cpp
  src/steering/avoidance.cpp
  src/steering/behaviours.cpp
  src/steering/blending.cpp
  src/steering/car.cpp
  src/steering/flocking.cpp
  src/steering/motor.cpp
  src/steering/pipeline.cpp
  src/steering/right_of_way.cpp)
add_library(toroids::ai ALIAS toroids_ai)
target_include_directories(toroids_ai PUBLIC include)
toroids_options(toroids_ai)
