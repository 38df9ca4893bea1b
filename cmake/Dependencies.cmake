# The libraries that the game and the tests use. Each is the system's if its version suits, and is
# otherwise fetched at a pinned release and compiled here. SDL2, SDL2_mixer and zlib are the
# system's, except in a port (PortLibraries.cmake).
#
#   -DTOROIDS_FETCH_ALL=ON                  fetches even what the system has
#   -DFETCHCONTENT_SOURCE_DIR_BOX2D=DIR     uses sources that are already on disk; likewise IMGUI...
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW) # unpacked files take the time of unpacking
endif()

option(TOROIDS_FETCH_ALL "Fetch the pinned release of each library, even if the system has it" OFF)
if(CMAKE_CROSSCOMPILING)
  set(TOROIDS_FETCH_ALL ON)
endif()

macro(find_system_package)
  if(NOT TOROIDS_FETCH_ALL)
    find_package(${ARGN} CONFIG QUIET)
  endif()
endmacro()

# Unpacks a release from GitHub, and sets `sources` to its folder. Its own build is not run.
function(fetch name repository revision sha256)
  message(STATUS "Using the pinned ${name} (${revision}), not the system's")
  FetchContent_Declare(${name}
    URL https://github.com/${repository}/archive/${revision}.tar.gz
    URL_HASH SHA256=${sha256}
    SOURCE_SUBDIR no-build)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR folder)
  set(sources ${folder} PARENT_SCOPE)
endfunction()

# fetched_library(ALIAS INCLUDE_FOLDER [SOURCE...]). With no sources, it is headers alone.
function(fetched_library alias include)
  string(MAKE_C_IDENTIFIER ${alias} name)
  if(ARGN)
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
    target_include_directories(${name} SYSTEM PUBLIC ${include})
    set_target_properties(${name} PROPERTIES CXX_STANDARD 20)
    target_compile_options(${name} PRIVATE -w -ffp-contract=off
      # Keeps the builder's folders out of a package.
      -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)
  else()
    add_library(${name} INTERFACE)
    target_include_directories(${name} SYSTEM INTERFACE ${include})
  endif()
  add_library(${alias} ALIAS ${name})
endfunction()

if(TOROIDS_TESTS)
  find_system_package(Catch2)
  if(NOT TARGET Catch2::Catch2 OR Catch2_VERSION VERSION_LESS 2.13)
    fetch(catch2 catchorg/Catch2 refs/tags/v3.7.1
      c991b247a1a0d7bb9c39aa35faf0fe9e19764213f28ffba3109388e62ee0269c)
    add_subdirectory(${sources} catch2 EXCLUDE_FROM_ALL)
    target_include_directories(Catch2 SYSTEM INTERFACE $<BUILD_INTERFACE:${sources}/src>)
    list(APPEND CMAKE_MODULE_PATH ${sources}/extras)
    set(Catch2_VERSION 3.7.1)
  endif()
endif()

if(NOT TOROIDS_GAME)
  return()
endif()

if(CMAKE_CROSSCOMPILING)
  include(${CMAKE_CURRENT_LIST_DIR}/PortLibraries.cmake)
else()
  find_package(PkgConfig REQUIRED)
  find_package(ZLIB REQUIRED)
  # SDL_RenderGeometry came in 2.0.18. Older releases of the mixer have no CMake package.
  pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
  pkg_check_modules(SDL2_mixer REQUIRED IMPORTED_TARGET SDL2_mixer>=2.0.4)
  add_library(sdl::SDL2 ALIAS PkgConfig::SDL2)
  add_library(sdl::SDL2_mixer ALIAS PkgConfig::SDL2_mixer)
endif()
if(EMSCRIPTEN)
  # A page can have threads only with headers that a static host does not send.
  add_library(Threads::Threads INTERFACE IMPORTED)
else()
  find_package(Threads REQUIRED)
endif()

# Box2D's arithmetic is part of the game, so it must be this very release. On other processors, a
# system's build of it uses fused multiply-add, which rounds differently.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  find_system_package(box2d 2.4.1 EXACT)
endif()
if(NOT TARGET box2d::box2d)
  fetch(box2d erincatto/box2d refs/tags/v2.4.1
    d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2)
  file(GLOB_RECURSE files ${sources}/src/*.cpp)
  fetched_library(box2d::box2d ${sources}/include ${files})
  target_include_directories(box2d__box2d PRIVATE ${sources}/src)
endif()

# PFR is headers alone, and has been part of Boost since 1.75.
find_path(PFR_INCLUDE boost/pfr/core.hpp)
set(include ${PFR_INCLUDE})
if(TOROIDS_FETCH_ALL OR NOT PFR_INCLUDE)
  fetch(pfr boostorg/pfr refs/tags/2.0.3
    c7d1950b56a07678423759f0bcdf37312f9861e3e9e59c45331903891213e2f2)
  set(include ${sources}/include)
endif()
fetched_library(Boost::pfr ${include})

find_system_package(CLI11 2.1)
if(NOT TARGET CLI11::CLI11)
  fetch(cli11 CLIUtils/CLI11 refs/tags/v2.4.1
    73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58)
  fetched_library(CLI11::CLI11 ${sources}/include)
endif()

find_system_package(fmt 9)
if(NOT TARGET fmt::fmt)
  fetch(fmt fmtlib/fmt refs/tags/10.1.1
    78b8c0a72b1c35e4443a7e308df52498252d1cefc2b08c9a97bc9ee6cfe61f8b)
  fetched_library(fmt::fmt ${sources}/include ${sources}/src/format.cc)
  # Clang 20 and later reject this release's checks of its own format strings.
  target_compile_definitions(fmt__fmt PRIVATE FMT_CONSTEVAL=)
endif()

find_system_package(nlohmann_json 3.10)
if(NOT TARGET nlohmann_json::nlohmann_json)
  fetch(json nlohmann/json refs/tags/v3.11.3
    0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
  fetched_library(nlohmann_json::nlohmann_json ${sources}/include)
endif()

find_system_package(tomlplusplus 3.3)
if(NOT TARGET tomlplusplus::tomlplusplus)
  fetch(tomlplusplus marzer/tomlplusplus refs/tags/v3.4.0
    8517f65938a4faae9ccf8ebb36631a38c1cadfb5efa85d9a72e15b9e97d25155)
  fetched_library(tomlplusplus::tomlplusplus ${sources}/include)
endif()

# stb has no releases, and no package files of its own.
find_path(STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb)
set(sources ${STB_INCLUDE})
if(TOROIDS_FETCH_ALL OR NOT STB_INCLUDE)
  fetch(stb nothings/stb 5c205738c191bcb0abc65c4febfa9bd25ff35234
    cfeab9f800961882d6d22ddf36e965523b33002f4f937de08321304c9ba72af3)
endif()
file(CONFIGURE OUTPUT stb_image_write.cpp
  CONTENT "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>\n")
fetched_library(stb::image_write ${sources} ${CMAKE_CURRENT_BINARY_DIR}/stb_image_write.cpp)

# Dear ImGui has no build of its own, so packagers differ: Debian gives it a pkg-config file, and
# conda-forge and vcpkg a CMake package. It suits if it has its SDL2 back end, and is from 1.86 to
# 1.92, since its font API changes between minor versions.
find_system_package(imgui)
if(TARGET imgui::imgui)
  set(system_imgui imgui::imgui)
elseif(NOT TOROIDS_FETCH_ALL)
  pkg_check_modules(debian_imgui QUIET IMPORTED_TARGET imgui)
  if(debian_imgui_FOUND)
    set(system_imgui PkgConfig::debian_imgui)
    find_path(IMGUI_BACKENDS NAMES imgui_impl_sdl2.h imgui_impl_sdl.h
      PATHS ${debian_imgui_INCLUDE_DIRS} PATH_SUFFIXES backends)
    target_include_directories(${system_imgui} INTERFACE ${IMGUI_BACKENDS})
  endif()
endif()
if(system_imgui)
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES ${system_imgui} PkgConfig::SDL2)
  check_cxx_source_compiles([[
    #include <imgui.h>
    static_assert(IMGUI_VERSION_NUM >= 18600 && IMGUI_VERSION_NUM < 19300, "");
    #if __has_include(<imgui_impl_sdl2.h>)
    #include <imgui_impl_sdl2.h>
    #else
    #include <imgui_impl_sdl.h>
    #endif
    int main() { ImGui_ImplSDL2_NewFrame(); }]] IMGUI_SUITS)
  unset(CMAKE_REQUIRED_LIBRARIES)
endif()
if(system_imgui AND IMGUI_SUITS)
  add_library(dear_imgui INTERFACE)
  target_link_libraries(dear_imgui INTERFACE ${system_imgui})
  add_library(dear::imgui ALIAS dear_imgui)
else()
  fetch(imgui ocornut/imgui refs/tags/v1.90.1
    21dcc985bb2ae8fe48047c86135dbc438d6980a8f2e08babbda5be820592f282)
  file(GLOB files ${sources}/imgui*.cpp)
  fetched_library(dear::imgui "${sources};${sources}/backends" ${files}
    ${sources}/backends/imgui_impl_sdl2.cpp ${sources}/misc/cpp/imgui_stdlib.cpp)
  target_include_directories(dear__imgui SYSTEM PUBLIC ${sources}/misc/cpp)
  target_link_libraries(dear__imgui PRIVATE sdl::SDL2)
endif()
