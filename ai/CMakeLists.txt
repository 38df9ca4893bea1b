# toroids::ai needs the standard library and nothing else.
add_library(toroids_ai STATIC
  src/core/names.cpp
  src/core/random.cpp
  src/debug/sink.cpp
  src/decide/attack_tokens.cpp
  src/decide/foraging.cpp
  src/fsm/machine.cpp
  src/fsm/run.cpp
  src/knowledge/blackboard.cpp
  src/knowledge/condition.cpp
  src/knowledge/parser.cpp
  src/senses/sight.cpp
  src/space/casts.cpp
  src/space/neighbour_grid.cpp
  src/space/prediction.cpp
  src/space/torus.cpp
  src/steering/avoidance.cpp
  src/steering/behaviours.cpp
  src/steering/blending.cpp
  src/steering/motor.cpp)
add_library(toroids::ai ALIAS toroids_ai)
target_include_directories(toroids_ai PUBLIC include)
toroids_options(toroids_ai)
