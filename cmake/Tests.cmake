# Builds test programs, and gives each of their cases to ctest as a test of its own.
include(Catch)

add_library(catch_main STATIC support/catch_main.cpp)
target_link_libraries(catch_main PUBLIC Catch2::Catch2)
target_compile_features(catch_main PUBLIC cxx_std_20)
target_compile_options(catch_main PRIVATE -O0)
if(Catch2_VERSION VERSION_LESS 3)
  # Otherwise a name that matches no case passes.
  set(catch_arguments --warn NoTests)
else()
  set(catch_allow_no_cases --allow-running-no-tests)
endif()

# toroids_test_program(NAME SOURCES ... USES library ... [PRECOMPILES header ...]) builds NAME_tests.
function(toroids_test_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES;PRECOMPILES" ${ARGN})
  add_executable(${name}_tests ${ARG_SOURCES})
  target_link_libraries(${name}_tests PRIVATE catch_main ${ARG_USES})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE TOROIDS_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
  toroids_options(${name}_tests)
  toroids_batches(${name}_tests 21 ${PROJECT_SOURCE_DIR}/tests/support/catch.hpp ${ARG_PRECOMPILES})
  # Optimising assertion macros is slow and gains nothing: the time goes in the code under test.
  target_compile_options(${name}_tests PRIVATE -O0)
endfunction()

# toroids_test_cases(NAME LABEL SPEC) registers the cases of NAME_tests that match a Catch2 test
# spec, as "LABEL/case". A case's name may not hold a semicolon, which CMake takes for a separator.
function(toroids_test_cases name label spec)
  catch_discover_tests(${name}_tests TEST_SPEC ${spec} TEST_PREFIX "${label}/"
    EXTRA_ARGS ${catch_arguments} PROPERTIES LABELS "${label}")
endfunction()

# toroids_test_files(NAME SPEC) registers one test for each *_test.cpp of NAME_tests, as
# "NAME/file". It runs those of the file's cases that match the spec, if there are any.
function(toroids_test_files name spec)
  get_target_property(sources ${name}_tests SOURCES)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    add_test(NAME ${name}/${stem}
      COMMAND ${name}_tests ${catch_allow_no_cases} "[#${stem}]${spec}")
    set_tests_properties(${name}/${stem} PROPERTIES LABELS ${name})
  endforeach()
endfunction()
