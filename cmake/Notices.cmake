# Writes THIRD_PARTY_NOTICES.txt, for the code of others that is inside the program. Each text is
# read from the library's own files. A shared library is left out, as it comes with its own notice.
set(notices_file ${PROJECT_BINARY_DIR}/THIRD_PARTY_NOTICES.txt)
set(notices "Toroids contains the work of others, under the terms below.\n")

function(add_notice title text)
  string(REPEAT = 79 rule)
  string(REGEX REPLACE "^\n+|\n+$" "" text "${text}")
  set(notices "${notices}\n${rule}\n${title}\n${rule}\n\n${text}\n" PARENT_SCOPE)
endfunction()

# add_notice_from(TITLE FILE [REGEX]) takes the whole file, or its first part that matches.
function(add_notice_from title file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  if(ARGC GREATER 2)
    string(REGEX MATCH "${ARGV2}" text "${text}")
    if(text STREQUAL "")
      message(FATAL_ERROR "${file} no longer has the notice of ${title}")
    endif()
  endif()
  add_notice("${title}" "${text}")
  set(notices "${notices}" PARENT_SCOPE)
endfunction()

# add_library_notice(TITLE NAME FILE [DEBIAN_PACKAGE]) takes FILE from the sources of a library that
# was fetched, and sets `sources` to their folder. The system's copy of a library needs a notice
# only if it is headers or a static library, and DEBIAN_PACKAGE is given for those.
function(add_library_notice title name file)
  FetchContent_GetProperties(${name} SOURCE_DIR folder)
  if(folder)
    add_notice_from("${title}" ${folder}/${file})
  elseif(ARGN AND EXISTS /usr/share/doc/${ARGN}/copyright)
    add_notice_from("${title}" /usr/share/doc/${ARGN}/copyright)
  elseif(ARGN)
    add_notice("${title}" "Its licence is in the system's package of it, and was not found here.")
  endif()
  set(notices "${notices}" PARENT_SCOPE)
  set(sources ${folder} PARENT_SCOPE)
endfunction()

set(mit "It is under the MIT licence, whose terms are given above.")

add_library_notice(Box2D box2d LICENSE)
add_notice(Boost.PFR
  "It is under the Boost Software License 1.0, which asks for no notice in a compiled program.")
add_library_notice(CLI11 cli11 LICENSE libcli11-dev)
add_library_notice("Dear ImGui" imgui LICENSE.txt libimgui-dev)
add_notice("ProggyClean, the font in Dear ImGui" "Copyright (c) 2004, 2005 Tristan Grimmer\n${mit}")
add_library_notice("{fmt}" fmt LICENSE.rst libfmt-dev)
add_library_notice("JSON for Modern C++" json LICENSE.MIT nlohmann-json3-dev)
add_library_notice(stb stb LICENSE libstb-dev)
add_library_notice(toml++ tomlplusplus LICENSE libtomlplusplus-dev)
add_notice("The UTF-8 decoder in toml++ and in JSON for Modern C++"
  "Copyright (c) 2008-2009 Bjoern Hoehrmann\n${mit}")
add_notice("Grisu2, in JSON for Modern C++" "Copyright (c) 2009 Florian Loitsch\n${mit}")

if(CMAKE_CROSSCOMPILING)
  set(sdl ${FETCHCONTENT_SOURCE_DIR_SDL2})
  set(first_comment "/\\*([^*]|\\*+[^*/])*\\*+/")
  add_notice_from(SDL2 ${sdl}/LICENSE.txt)
  add_notice_from("fdlibm, in SDL2" ${sdl}/src/libm/e_sqrt.c "${first_comment}")
  add_notice_from("HIDAPI, in SDL2" ${sdl}/src/hidapi/LICENSE-bsd.txt)
  add_notice_from("yuv2rgb, in SDL2" ${sdl}/src/video/yuv2rgb/LICENSE)
  add_notice_from(SDL2_mixer ${FETCHCONTENT_SOURCE_DIR_SDL2_MIXER}/LICENSE.txt)
  add_notice_from(zlib ${FETCHCONTENT_SOURCE_DIR_ZLIB}/LICENSE)
  if(TOROIDS_SPEECH)
    add_notice_from("Flite and its voices" ${FETCHCONTENT_SOURCE_DIR_FLITE}/COPYING)
  endif()
endif()

if(EMSCRIPTEN)
  set(system ${EMSCRIPTEN_ROOT_PATH}/system/lib)
  add_notice_from(Emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
  add_notice_from(musl ${system}/libc/musl/COPYRIGHT)
  add_notice_from(libc++ ${system}/libcxx/LICENSE.TXT)
  add_notice("libc++abi, libunwind and compiler-rt"
    "They are under the Apache License 2.0 with LLVM Exceptions, whose terms are given above.")
elseif(MINGW)
  add_notice_from("MinGW-w64: its runtime and winpthreads, among the other parts that are listed here"
    /usr/share/doc/mingw-w64-common/copyright)
  add_notice("libgcc and libstdc++"
    "They are under the GCC Runtime Library Exception 3.1, which asks for no notice.")
endif()

file(WRITE ${notices_file} "${notices}")
