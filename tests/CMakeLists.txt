find_package(Catch2 REQUIRED)

# Catch2 3 ships its main() as a library; with Catch2 2 it is compiled here, once.
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  add_library(catch_main INTERFACE)
  target_link_libraries(catch_main INTERFACE Catch2::Catch2WithMain)
else()
  add_library(catch_main STATIC support/catch_main.cpp)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
  target_compile_features(catch_main PUBLIC cxx_std_20)
  target_compile_options(catch_main PRIVATE -O0)
endif()

# toroids_tests(NAME SOURCES ... USES ... PRECOMPILES ...) builds NAME_tests and gives it to ctest.
function(toroids_tests name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES;PRECOMPILES" ${ARGN})
  add_executable(${name}_tests ${ARG_SOURCES})
  target_link_libraries(${name}_tests PRIVATE catch_main ${ARG_USES})
  target_include_directories(${name}_tests PRIVATE .)
  target_precompile_headers(${name}_tests PRIVATE support/catch.hpp ${ARG_PRECOMPILES})
  toroids_options(${name}_tests)
  # Optimising assertion macros is slow and gains nothing: the time goes in the code under test.
  target_compile_options(${name}_tests PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

toroids_tests(ai USES toroids::ai SOURCES
  ai/barks_test.cpp
  ai/behaviour_tree_test.cpp
  ai/claims_test.cpp
  ai/condition_test.cpp
  ai/containers_test.cpp
  ai/core_test.cpp
  ai/decide_test.cpp
  ai/facts_test.cpp
  ai/flocking_test.cpp
  ai/foresight_test.cpp
  ai/formations_test.cpp
  ai/fsm_test.cpp
  ai/goap_test.cpp
  ai/htn_test.cpp
  ai/keeping_clear_test.cpp
  ai/learning_test.cpp
  ai/maps_test.cpp
  ai/marching_test.cpp
  ai/messages_test.cpp
  ai/pipeline_test.cpp
  ai/processor_test.cpp
  ai/rete_test.cpp
  ai/routes_test.cpp
  ai/rules_test.cpp
  ai/search_test.cpp
  ai/senses_test.cpp
  ai/space_test.cpp
  ai/staging_test.cpp
  ai/steering_test.cpp
  ai/tactics_test.cpp
  ai/utility_test.cpp
  ai/walls_test.cpp)
set(test_data TOROIDS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_definitions(ai_tests PRIVATE ${test_data})

toroids_options(harbour)
add_test(NAME example COMMAND sh -c "\"$0\" | diff \"$1\" -"
  $<TARGET_FILE:harbour> ${CMAKE_CURRENT_SOURCE_DIR}/install/harbour.txt)

if(NOT TOROIDS_GAME)
  return()
endif()

find_package(box2d REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(test_support STATIC
  support/airtime.cpp support/drill.cpp support/fair_play.cpp support/game.cpp support/process.cpp
  support/soak.cpp support/take.cpp support/wits.cpp)
target_link_libraries(test_support PUBLIC toroids_replay)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE
  TOROIDS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TOROIDS_PROGRAM="$<TARGET_FILE:toroids>")
target_precompile_headers(test_support PRIVATE support/game.hpp)
add_dependencies(test_support toroids)
toroids_options(test_support)

toroids_tests(game USES test_support toroids_view
  PRECOMPILES support/game.hpp SOURCES
  game/campaign_test.cpp
  game/combat_test.cpp
  game/content_test.cpp
  game/determinism_test.cpp
  game/encounters_test.cpp
  game/flight_test.cpp
  game/level_faults_test.cpp
  game/objectives_test.cpp
  game/physics_test.cpp
  game/progress_test.cpp
  game/radio_faults_test.cpp
  game/radio_test.cpp
  game/scoring_test.cpp
  game/standing_rules_test.cpp
  game/terrain_test.cpp
  game/upgrades_test.cpp
  game/view_test.cpp
  game/wingman_test.cpp)

# This and the next are apart only so that two cores can share the work.
toroids_tests(minds USES test_support toroids_view
  PRECOMPILES support/game.hpp SOURCES
  game/boss_test.cpp
  game/brains_test.cpp
  game/cast_test.cpp
  game/doctrine_test.cpp
  game/drill_test.cpp
  game/leaders_test.cpp
  game/planners_test.cpp)

# Apart, because it counts allocations.
toroids_tests(scale USES test_support
  PRECOMPILES support/game.hpp SOURCES
  game/ace_test.cpp
  game/fleet_test.cpp
  game/soak_test.cpp
  support/allocations.cpp)

toroids_tests(history USES test_support
  PRECOMPILES support/game.hpp SOURCES
  game/history_test.cpp
  game/replay_test.cpp)

toroids_tests(platform USES test_support toroids_app PkgConfig::imgui
  PRECOMPILES support/game.hpp SOURCES
  platform/audio_test.cpp
  platform/input_test.cpp
  platform/lab_test.cpp
  platform/menus_test.cpp
  platform/pacing_test.cpp
  platform/panels_test.cpp
  platform/render_test.cpp
  platform/session_test.cpp
  platform/shell_test.cpp
  platform/soundtrack_test.cpp
  platform/store_test.cpp)
target_compile_definitions(platform_tests PRIVATE ${test_data})

toroids_tests(commands USES test_support nlohmann_json::nlohmann_json SOURCES
  e2e/commands_test.cpp
  e2e/plan_test.cpp
  e2e/replay_test.cpp
  e2e/walkthrough_test.cpp)
toroids_tests(window USES test_support toroids_app nlohmann_json::nlohmann_json SOURCES
  e2e/lab_test.cpp
  e2e/loop_test.cpp
  e2e/window_test.cpp)

if(TOROIDS_INSTALL)
  add_test(NAME install_game COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/game.sh ${PROJECT_BINARY_DIR})
  add_test(NAME install_library
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/library.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
endif()

add_library(fuzz_targets STATIC
  fuzz/conditions.cpp fuzz/content.cpp fuzz/replays.cpp fuzz/saves.cpp fuzz/text.cpp)
target_link_libraries(fuzz_targets PUBLIC test_support toroids_render toroids_store)
toroids_options(fuzz_targets)
toroids_batches(fuzz_targets)
toroids_tests(fuzz USES fuzz_targets SOURCES fuzz/properties_test.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(toroids_fuzz EXCLUDE_FROM_ALL fuzz/main.cpp)
  target_link_libraries(toroids_fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
  toroids_options(toroids_fuzz)
endif()

add_executable(toroids_bench
  bench/ace.cpp
  bench/armada.cpp
  bench/balance.cpp
  bench/bench.cpp
  bench/crowds.cpp
  bench/frames.cpp
  bench/history.cpp
  bench/loading.cpp
  bench/minds.cpp
  bench/planning.cpp
  bench/planning_baseline.cpp
  bench/rules.cpp
  bench/runs.cpp
  bench/soak.cpp
  support/allocations.cpp)
target_compile_definitions(toroids_bench PRIVATE ${test_data})
target_link_libraries(toroids_bench PRIVATE test_support toroids_app box2d::box2d nlohmann_json::nlohmann_json)
toroids_options(toroids_bench)

# The sanitizers run neither of these, so their build leaves them out.
if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
  set_target_properties(toroids_bench window_tests PROPERTIES EXCLUDE_FROM_ALL TRUE)
endif()
