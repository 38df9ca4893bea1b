# Each page of the manual has a sample program, which must print what the page says that it prints.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/manual/*.md)
list(FILTER pages EXCLUDE REGEX "/README\\.md$")

# The list is a file so that removing a page extracts the samples again.
file(CONFIGURE OUTPUT pages.txt CONTENT "@pages@" @ONLY)
add_custom_command(OUTPUT all_samples.cpp
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/extract_samples.cmake
  DEPENDS extract_samples.cmake ${CMAKE_CURRENT_BINARY_DIR}/pages.txt ${pages}
  COMMENT "Extracting the manual's samples" VERBATIM)
add_custom_target(extract_samples DEPENDS all_samples.cpp)

add_executable(manual_samples all_samples.cpp)
add_dependencies(manual_samples extract_samples)
target_link_libraries(manual_samples PRIVATE toroids::ai)
toroids_options(manual_samples)
target_compile_options(manual_samples PRIVATE -O0)
# This keeps clang-tidy from a generated file. lint.sh checks the samples one by one.
set_target_properties(manual_samples PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME "Manual/${name}"
    COMMAND sh -c "\"$0\" $1 >$1.printed && diff -u samples/$1.txt $1.printed"
      $<TARGET_FILE:manual_samples> ${name})
  set_tests_properties("Manual/${name}" PROPERTIES LABELS Manual)
endforeach()
