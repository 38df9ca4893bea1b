# Makes `toroids` a windowed program with an icon, a version and a manifest, and adds toroids.com.
# Neither needs a DLL but Windows' own.
enable_language(RC)
set(here ${CMAKE_CURRENT_LIST_DIR})

find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)
set(draw_icons)
foreach(size 16 24 32 48 64 256)
  list(APPEND draw_icons
    COMMAND ${RSVG_CONVERT} --width ${size} --height ${size} --output icon-${size}.png ${here}/../toroids.svg)
endforeach()
add_custom_command(OUTPUT toroids.ico ${draw_icons}
  COMMAND ${ICOTOOL} --create --output toroids.ico icon-16.png icon-24.png icon-32.png icon-48.png
    icon-64.png --raw icon-256.png
  DEPENDS ${here}/../toroids.svg
  VERBATIM)

configure_file(${here}/toroids.rc.in toroids.rc @ONLY)
configure_file(${here}/toroids.manifest toroids.manifest COPYONLY)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/toroids)
set_source_files_properties(${generated}.rc PROPERTIES
  OBJECT_DEPENDS "${generated}.ico;${generated}.manifest"
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
add_library(toroids_resources OBJECT ${generated}.rc)

target_link_libraries(toroids PRIVATE toroids_resources)
set_target_properties(toroids PROPERTIES WIN32_EXECUTABLE ON)
# The stack is as large as on Linux, for which the limits on nesting in content are set.
target_link_options(toroids PRIVATE -static LINKER:--stack,8388608)
# game/platform/windows/utf8_paths.cpp says why.
target_link_options(toroids PRIVATE LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)

add_executable(toroids_console ${here}/console_launcher.cpp platform/windows/child_process.cpp)
target_include_directories(toroids_console PRIVATE .)
target_link_options(toroids_console PRIVATE -static)
set_target_properties(toroids_console PROPERTIES
  OUTPUT_NAME toroids SUFFIX .com RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  ARCHIVE_OUTPUT_NAME toroids_console)
toroids_options(toroids_console)
add_dependencies(toroids toroids_console)
