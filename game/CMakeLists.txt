include(../cmake/Flite.cmake)
include(../cmake/Layers.cmake)
toroids_skip_pointer_checks()

# The game itself. None of this knows of SDL.

toroids_layer(content
  LINKS fmt::fmt
  HIDES tomlplusplus::tomlplusplus
  PRECOMPILES content/levels/level_def.hpp content/toml/table_reader.hpp)

toroids_layer(sim
  USES content
  HIDES box2d::box2d
  PRECOMPILES sim/step.hpp)

toroids_layer(brains
  USES content sim
  LINKS Boost::pfr
  PRECOMPILES brains/agent_context.hpp)

toroids_layer(match
  USES content sim brains
  HIDES nlohmann_json::nlohmann_json
  PRECOMPILES match/match.hpp)

toroids_layer(view
  USES content sim brains match
  PRECOMPILES match/match.hpp view/frame.hpp)

toroids_layer(history USES content sim brains match PRECOMPILES history/timeline.hpp)
toroids_layer(expedition USES content sim brains match HIDES nlohmann_json::nlohmann_json
  PRECOMPILES match/match.hpp)

toroids_layer(replay
  USES content brains match view history
  HIDES ZLIB::ZLIB
  PRECOMPILES match/match.hpp view/frame.hpp)

# All that differs by operating system. `desktop` is what POSIX and Windows have in common, and
# `unix_like` is what POSIX and the web have.

if(EMSCRIPTEN)
  set(other_systems desktop posix windows)
elseif(WIN32)
  set(other_systems posix unix_like web)
else()
  set(other_systems web windows)
endif()
toroids_layer(platform
  SKIPS ${other_systems}
  HIDES sdl::SDL2 Threads::Threads)

# The level editor, without its window.

toroids_layer(editor USES content sim match platform PRECOMPILES editor/level_document.hpp)

# Pilots that are outside programs.

toroids_layer(pilots
  USES content sim match view expedition platform
  HIDES nlohmann_json::nlohmann_json
  PRECOMPILES match/event_log_json.hpp view/frame.hpp)

# A tournament's schedule, records, ranking and page. It plays no game itself.

toroids_layer(tournament
  HIDES fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

# The SDL side. Drawing and sound see the game only as Frames.

toroids_layer(client/render
  USES content view
  LINKS sdl::SDL2
  HIDES stb::image_write
  PRECOMPILES client/render/painter.hpp view/frame.hpp)

toroids_layer(client/audio
  USES content view platform
  LINKS sdl::SDL2
  HIDES sdl::SDL2_mixer
  PRECOMPILES view/frame.hpp)
# On a page, only the speech program has flite, so that the game can start without the voices.
if(NOT EMSCRIPTEN)
  toroids_link_flite(toroids_audio)
endif()

toroids_layer(client/input
  USES content sim
  LINKS sdl::SDL2)

toroids_layer(client/saves USES content match view expedition platform input
  PRECOMPILES expedition/run.hpp view/frame.hpp)

toroids_layer(client/screens USES content sim match view history expedition replay platform pilots editor render input saves
  PRECOMPILES client/screens/client_context.hpp)

toroids_layer(client/lab
  USES content sim brains match view history replay render screens
  LINKS sdl::SDL2
  HIDES dear::imgui
  PRECOMPILES client/lab/panels.hpp)

toroids_layer(client/editor_ui
  USES content sim view platform editor screens lab
  LINKS sdl::SDL2
  HIDES dear::imgui
  PRECOMPILES client/editor_ui/editor_panels.hpp)

toroids_layer(client/window
  USES content platform render audio screens lab editor_ui
  LINKS sdl::SDL2)

toroids_layer(cli USES content brains match view history expedition replay platform pilots tournament
  render saves screens window
  HIDES CLI11::CLI11 nlohmann_json::nlohmann_json
  PRECOMPILES client/screens/game_client.hpp)
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/toroids)
if(WIN32)
  set(data_from_bin "")
endif()
target_compile_definitions(toroids_cli PRIVATE
  TOROIDS_VERSION="${PROJECT_VERSION}" TOROIDS_DATA_FROM_BIN="${data_from_bin}")

add_executable(toroids main.cpp)
target_link_libraries(toroids PRIVATE toroids_cli)
set_target_properties(toroids PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
toroids_options(toroids)
if(WIN32)
  include(../packaging/windows/Programs.cmake)
endif()
if(EMSCRIPTEN)
  include(../cmake/Web.cmake)
  include(../cmake/WebSpeech.cmake)
endif()

# Until it is installed, the game finds its data in a folder above itself.
cmake_path(IS_PREFIX PROJECT_SOURCE_DIR ${PROJECT_BINARY_DIR} is_under_source)
if(NOT is_under_source)
  foreach(folder assets levels mods templates)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder} SYMBOLIC)
  endforeach()
endif()
