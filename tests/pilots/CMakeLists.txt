# The starters and the exercises, through the real program.
add_subdirectory(${PROJECT_SOURCE_DIR}/pilots/cpp ${PROJECT_BINARY_DIR}/pilots/cpp)
toroids_options(starter)

set(cases Starters.test_the_cpp_starter_fights)
if(NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
  set(cases Starters PowerUpExercise WrapExercise Grader)
endif()
foreach(case IN LISTS cases)
  add_test(NAME pilots/${case}
    COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/pilots_test.py ${case})
  set_tests_properties(pilots/${case} PROPERTIES LABELS pilots ENVIRONMENT
    "TOROIDS_PROGRAM=$<TARGET_FILE:toroids>;TOROIDS_CPP_STARTER=$<TARGET_FILE:starter>;XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/data")
endforeach()
