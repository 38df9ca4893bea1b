include(../cmake/Tests.cmake)
add_subdirectory(ai)
add_subdirectory(manual)
if(NOT TOROIDS_GAME)
  return()
endif()
toroids_skip_pointer_checks()

add_library(test_support STATIC
  support/radio_metrics.cpp support/crowded_levels.cpp support/formation_metrics.cpp support/fairness_metrics.cpp
  support/test_match.cpp support/process.cpp support/soak.cpp support/recorded_match.cpp support/tactics_metrics.cpp
  support/fight_metrics.cpp support/expedition_metrics.cpp support/habitual_players.cpp)
target_link_libraries(test_support PUBLIC toroids_expedition toroids_replay)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE
  TOROIDS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TOROIDS_PROGRAM="$<TARGET_FILE:toroids>")
toroids_options(test_support)
toroids_batches(test_support 20 support/test_match.hpp)

# toroids_tests(NAME SOURCES ... USES ...) builds NAME_tests, and labels its cases NAME. A case
# tagged [many-plays] judges a rate over many seeds, or compares many plays of each level. The
# sanitizers leave those out. Loading the assets under them takes longer than most cases do, so
# there each source file is one test.
function(toroids_tests name)
  toroids_test_program(${name} ${ARGN})
  if(CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
    toroids_test_files(${name} ~[many-plays])
  else()
    toroids_test_cases(${name} ${name} ~[many-plays])
  endif()
endfunction()

toroids_tests(game USES test_support toroids_view toroids_editor PRECOMPILES support/test_match.hpp SOURCES
  game/ace_test.cpp
  game/barriers_test.cpp
  game/boss_test.cpp
  game/brains_test.cpp
  game/campaign_test.cpp
  game/capacity_test.cpp
  game/enemy_types_test.cpp
  game/example_mod_test.cpp
  game/combat_test.cpp
  game/content_test.cpp
  game/determinism_test.cpp
  game/doctrine_test.cpp
  game/duel_test.cpp
  game/extends_test.cpp
  game/squad_movement_test.cpp
  game/level_scripts_test.cpp
  game/flight_test.cpp
  game/human_limits_test.cpp
  game/fights_test.cpp
  game/history_test.cpp
  game/intent_overlay_test.cpp
  game/reasons_test.cpp
  game/leaders_test.cpp
  game/level_errors_test.cpp
  game/lint_test.cpp
  game/mod_stack_test.cpp
  game/objectives_test.cpp
  game/user_assets_test.cpp
  game/physics_test.cpp
  game/pinned_hash_test.cpp
  game/planners_test.cpp
  game/level_progress_test.cpp
  game/radio_errors_test.cpp
  game/radio_test.cpp
  game/replay_test.cpp
  game/scoring_test.cpp
  game/soak_test.cpp
  game/squad_rules_test.cpp
  game/terrain_test.cpp
  game/upgrades_test.cpp
  game/view_test.cpp
  game/wingman_test.cpp
  game/commander_test.cpp
  game/expedition_run_test.cpp
  game/perks_test.cpp
  game/sector_test.cpp
  editor/toml_document_test.cpp
  editor/level_schema_test.cpp
  editor/map_tools_test.cpp
  editor/level_files_test.cpp)
toroids_test_cases(game many-plays [many-plays])

# What `./run test sanitize core` builds. None of it needs the client.
add_custom_target(core_tests DEPENDS ai_tests game_tests)

# Apart, because it replaces operator new to count allocations.
toroids_tests(fleet USES test_support SOURCES game/fleet_test.cpp support/allocations.cpp)

toroids_tests(client USES test_support toroids_cli dear::imgui sdl::SDL2_mixer
  PRECOMPILES <client/screens/game_client.hpp> SOURCES
  client/audio_test.cpp
  client/dropped_file_test.cpp
  client/expedition_flow_test.cpp
  client/expedition_menus_test.cpp
  client/expedition_saves_test.cpp
  client/input_test.cpp
  client/lab_test.cpp
  client/gallery_test.cpp
  client/hot_reload_test.cpp
  client/mod_loading_test.cpp
  client/saved_replays_test.cpp
  client/menus_test.cpp
  client/modded_saves_test.cpp
  client/mods_screen_test.cpp
  client/frame_pacing_test.cpp
  client/lab_panels_test.cpp
  client/render_test.cpp
  client/damaged_saves_test.cpp
  client/match_session_test.cpp
  client/outside_pilot_test.cpp
  client/screens_test.cpp
  client/text_layout_test.cpp
  client/touch_test.cpp
  client/soundtrack_test.cpp
  client/save_store_test.cpp
  editor/editor_screen_test.cpp
  client/background_worker_test.cpp)

toroids_tests(commands USES test_support toroids_tournament nlohmann_json::nlohmann_json
  PRECOMPILES support/test_match.hpp support/json_lines.hpp SOURCES
  e2e/check_test.cpp
  e2e/commands_test.cpp
  e2e/expedition_commands_test.cpp
  e2e/mod_commands_test.cpp
  e2e/outputs_test.cpp
  e2e/pilots_test.cpp
  e2e/plan_test.cpp
  e2e/replay_test.cpp
  e2e/tournament_test.cpp
  e2e/walkthrough_test.cpp)
add_dependencies(client_tests toroids)
add_dependencies(commands_tests toroids)

# Under the sanitizers the game cannot keep up with a real window's keys.
if(NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
  toroids_tests(window USES test_support toroids_cli nlohmann_json::nlohmann_json
    PRECOMPILES support/test_match.hpp support/window_fixture.hpp SOURCES
    e2e/editor_test.cpp
    e2e/lab_test.cpp
    e2e/game_loop_test.cpp
    e2e/window_test.cpp)
  add_dependencies(window_tests toroids)
endif()

find_package(Python3 3.9)
add_subdirectory(pilots)

add_test(NAME "install/system packages" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/system_packages.sh)
set_tests_properties("install/system packages" PROPERTIES LABELS install)
if(TOROIDS_INSTALL)
  add_test(NAME "install/the game"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/game.sh ${PROJECT_BINARY_DIR})
  add_test(NAME "install/the library"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/library.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties("install/the game" "install/the library" PROPERTIES LABELS install)
endif()

add_library(fuzz_targets STATIC
  fuzz/conditions.cpp fuzz/content.cpp fuzz/replays.cpp fuzz/saves.cpp fuzz/mutate_text.cpp)
target_link_libraries(fuzz_targets PUBLIC test_support toroids_render toroids_saves)
toroids_options(fuzz_targets)
toroids_batches(fuzz_targets 20 support/test_match.hpp)
toroids_tests(fuzz USES fuzz_targets SOURCES fuzz/properties_test.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(toroids_fuzz EXCLUDE_FROM_ALL fuzz/main.cpp)
  target_link_libraries(toroids_fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
  toroids_options(toroids_fuzz)
endif()

add_executable(toroids_bench EXCLUDE_FROM_ALL
  bench/ace.cpp
  bench/armada.cpp
  bench/balance.cpp
  bench/bench.cpp
  bench/capacity.cpp
  bench/crowds.cpp
  bench/duels.cpp
  bench/expedition.cpp
  bench/fights.cpp
  bench/flocking.cpp
  bench/flocking_baseline.cpp
  bench/frames.cpp
  bench/history.cpp
  bench/loading.cpp
  bench/navigation.cpp
  bench/tactics.cpp
  bench/planning.cpp
  bench/planning_baseline.cpp
  bench/rules.cpp
  bench/sim_runs.cpp
  bench/soak.cpp
  bench/starter.cpp
  support/allocations.cpp)
target_compile_definitions(toroids_bench PRIVATE TOROIDS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
  TOROIDS_PYTHON="${Python3_EXECUTABLE}" TOROIDS_PILOTS="${PROJECT_SOURCE_DIR}/pilots")
target_link_libraries(toroids_bench PRIVATE test_support toroids_cli box2d::box2d
  nlohmann_json::nlohmann_json Threads::Threads)
add_dependencies(toroids_bench toroids)
toroids_options(toroids_bench)
toroids_batches(toroids_bench 20 <fmt/format.h> support/test_match.hpp)
# None of these may be inlined into what measures it.
set_source_files_properties(bench/flocking_baseline.cpp bench/planning_baseline.cpp
  support/allocations.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
