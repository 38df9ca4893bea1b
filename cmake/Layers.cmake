# toroids_layer(FOLDER [USES layer ...] [LINKS library ...] [HIDES library ...]
#               [PRECOMPILES header ...] [SKIPS subfolder ...])
#
# Makes every source under game/FOLDER into a library. The layer's name is the last part of FOLDER.
# Its files may include their own headers and those of the layers named in USES, and no others: the
# build stops if they do. HIDES links a library that the layers above must not see. PRECOMPILES
# names what most of its files include, for a build that compiles them one by one. SKIPS
# leaves out the sources for other systems.
function(toroids_layer path)
  cmake_parse_arguments(ARG "" "" "USES;LINKS;HIDES;PRECOMPILES;SKIPS" ${ARGN})
  cmake_path(GET path FILENAME name)
  list(TRANSFORM ARG_USES PREPEND toroids_ OUTPUT_VARIABLE layers)

  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${path})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.hpp ${folder}/*.cpp)
  foreach(subfolder IN LISTS ARG_SKIPS)
    list(FILTER files EXCLUDE REGEX "/${name}/${subfolder}/[^/]*$")
  endforeach()
  string(JOIN "," allowed ${name} ${ARG_USES} ${ARG_LINKS} ${ARG_HIDES})
  set(check ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckIncludes.cmake)
  add_custom_command(OUTPUT ${name}.checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DALLOWED=${allowed} -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked
    DEPENDS ${files} ${check}
    COMMENT "Checking the includes of game/${path}"
    VERBATIM)

  # As a source of the library, the check would make it wait for the layers below to be linked.
  add_custom_target(check_${name} DEPENDS ${name}.checked)

  add_library(toroids_${name} STATIC ${files})
  add_dependencies(toroids_${name} check_${name})
  target_include_directories(toroids_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(toroids_${name} PUBLIC toroids::ai ${layers} ${ARG_LINKS} PRIVATE ${ARG_HIDES})
  if(ARG_PRECOMPILES)
    list(PREPEND ARG_PRECOMPILES <fmt/format.h>)
  endif()
  toroids_batches(toroids_${name} 50 ${ARG_PRECOMPILES})
  toroids_options(toroids_${name})
endfunction()
