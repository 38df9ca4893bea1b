# The library's tests. Each case is labelled with its technique, and ctest totals them by label.
toroids_test_program(ai USES toroids::ai)

# technique(LABEL NAME...) adds the cases of each NAME_test.cpp.
function(technique label)
  list(TRANSFORM ARGN APPEND _test.cpp OUTPUT_VARIABLE sources)
  target_sources(ai_tests PRIVATE ${sources})
  list(TRANSFORM ARGN REPLACE "(.+)" "[#\\1_test]" OUTPUT_VARIABLE tags)
  list(JOIN tags "," spec)
  toroids_test_cases(ai "${label}" ${spec})
endfunction()

technique("Attack tokens and foraging" tokens_and_foraging)
technique("Barks" barks)
technique("Behaviour trees" behaviour_tree)
technique("Blackboards and conditions" arithmetic condition facts fact_ranges)
technique("Builders, runners and plan pictures" builders plan_debug random_plans runners)
technique("Containers, names and random numbers" containers core)
technique("Cover and flanking" position_selection flanking tactics)
technique("Flocking" flocking)
technique("Formations" gate_claims formations formation_movement)
technique("GOAP" goap plan_execution)
technique("HTN planning" htn)
technique("Learning" learning)
technique("Look-ahead search" lookahead)
technique("Messaging" messages)
technique("Pathfinding" costs_and_links grid_map long_routes map_changes navigation_maps routes
  search)
technique("Perception" senses)
technique("Random definitions" random_deciders random_rules random_settings)
technique("Rule systems and Rete" rete rules)
technique("State machines" fsm)
technique("Steering" edge_steering random_parameters wall_and_lane_avoidance pipeline steering)
technique("Geometry" portable_math space walls)
technique("Triggers and scripts" triggers_and_scripts)
technique("Utility, hill climbing and pacing" utility)

toroids_options(harbour)
add_test(NAME "Example/tells its story" COMMAND sh -c "\"$0\" | diff \"$1\" -"
  $<TARGET_FILE:harbour> ${PROJECT_SOURCE_DIR}/tests/install/harbour.txt)
set_tests_properties("Example/tells its story" PROPERTIES LABELS Example)

toroids_options(stealth)
toroids_batches(stealth 20)
target_compile_options(stealth PRIVATE -O0)
add_test(NAME "Example/the thief gets away"
  COMMAND ${PROJECT_SOURCE_DIR}/tests/install/stealth.sh $<TARGET_FILE:stealth>)
set_tests_properties("Example/the thief gets away" PROPERTIES LABELS Example)
