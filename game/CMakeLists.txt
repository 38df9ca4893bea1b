include(../cmake/Flite.cmake)
include(../cmake/Layers.cmake)

# The game itself. None of this knows of SDL.

toroids_layer(content
  LINKS fmt::fmt
  HIDES tomlplusplus::tomlplusplus
  PRECOMPILES content/level.hpp content/table.hpp
  SOURCES art.cpp assets.cpp barks.cpp brain.cpp cast.cpp chart.cpp chart_reader.cpp conduct.cpp
          controls.cpp deciders.cpp doctrine.cpp encounter_reader.cpp encounters.cpp font.cpp
          level.cpp level_checks.cpp level_lint.cpp level_reader.cpp machine_reader.cpp music.cpp node.cpp
          objective_reader.cpp persona.cpp playbook.cpp ploys.cpp possibilities.cpp radio.cpp repertoire.cpp
          rulebook.cpp rules.cpp shape.cpp ship_type.cpp sounds.cpp sources.cpp squad_reader.cpp
          table.cpp terms.cpp toml.cpp upgrades.cpp)

toroids_layer(sim
  USES content
  HIDES box2d::box2d
  PRECOMPILES sim/step.hpp
  SOURCES arrivals.cpp call_outs.cpp capacity.cpp census.cpp collisions.cpp damage.cpp director.cpp
          encounters.cpp flight.cpp gadgets.cpp mines.cpp musters.cpp objectives.cpp perks.cpp
          pickups.cpp placement.cpp progress.cpp refits.cpp relays.cpp rocks.cpp scoring.cpp
          shot_catcher.cpp shots.cpp spawning.cpp step.cpp stock.cpp targets.cpp terrain.cpp turrets.cpp
          weapons.cpp
          physics/clusters.cpp physics/engine.cpp physics/physics.cpp physics/queries.cpp)

toroids_layer(brains
  USES content sim
  PRECOMPILES brains/situation.hpp
  SOURCES accounts.cpp actions.cpp appraisal.cpp deliberate.cpp explain.cpp explain_decider.cpp
          facts.cpp ground.cpp hazards.cpp hearing.cpp outfitter.cpp panorama.cpp perception.cpp
          planning.cpp signals.cpp situation.cpp survey.cpp think.cpp touring.cpp travel.cpp
          actions/engineering.cpp actions/fighting.cpp actions/foresight.cpp actions/hiding.cpp
          actions/roaming.cpp actions/safety.cpp actions/stalking.cpp actions/together.cpp
          barks/occasions.cpp barks/query.cpp
          squads/actions.cpp squads/command.cpp squads/explain.cpp squads/facts.cpp squads/lead.cpp
          squads/liaison.cpp squads/manoeuvres.cpp squads/rule_facts.cpp squads/standing.cpp)

toroids_layer(match
  USES content sim brains
  HIDES nlohmann_json::nlohmann_json
  PRECOMPILES match/match.hpp
  SOURCES debrief.cpp edits.cpp explain.cpp explain_director.cpp explain_radio.cpp hash.cpp log.cpp
          log_decisions.cpp mail.cpp match.cpp radio.cpp reload.cpp scene_file.cpp thinking.cpp)

toroids_layer(view
  USES content sim brains match
  PRECOMPILES match/match.hpp view/frame.hpp
  SOURCES comfort.cpp compose.cpp cues.cpp hud.cpp mind_cues.cpp overlays.cpp progress_cues.cpp
          ship_view.cpp spectator.cpp)

toroids_layer(history
  USES content sim brains match
  PRECOMPILES history/timeline.hpp
  SOURCES happenings.cpp history.cpp profile.cpp retention.cpp timeline.cpp)

toroids_layer(replay
  USES content brains match view history
  HIDES ZLIB::ZLIB
  PRECOMPILES match/match.hpp view/frame.hpp
  SOURCES audit.cpp chunks.cpp film.cpp props.cpp recorder.cpp replay.cpp script.cpp still.cpp
          wire.cpp)

# The SDL side. Drawing and sound see the game only as Frames.

toroids_layer(render
  USES content view
  LINKS PkgConfig::SDL2
  HIDES stb::image_write
  PRECOMPILES render/pen.hpp view/frame.hpp
  SOURCES backdrop.cpp canvas.cpp field.cpp glyph_atlas.cpp hud.cpp landmarks.cpp legend.cpp
          light_map.cpp overlay.cpp particles.cpp pen.cpp picture.cpp popups.cpp quality.cpp
          room.cpp scene.cpp ships.cpp specks.cpp tells.cpp terrain.cpp transcript.cpp)

toroids_layer(audio
  USES content view
  LINKS PkgConfig::SDL2
  HIDES PkgConfig::SDL2_mixer Threads::Threads
  SOURCES band.cpp booth.cpp desk.cpp larynx.cpp speaker.cpp speech.cpp synth.cpp)
toroids_link_flite(toroids_audio)

toroids_layer(input
  USES content sim
  LINKS PkgConfig::SDL2
  SOURCES bindings.cpp input.cpp request.cpp)

toroids_layer(store
  USES content view input
  SOURCES records.cpp replay_shelf.cpp salvage.cpp saved_file.cpp settings.cpp settings_file.cpp
          store.cpp)

toroids_layer(screens
  USES content sim match view history replay render input store
  PRECOMPILES screens/pages.hpp
  SOURCES career.cpp logo.cpp menu.cpp menu_painter.cpp projector.cpp rebinder.cpp session.cpp
          shell.cpp shell_drawing.cpp shell_lab.cpp shell_replays.cpp shell_requests.cpp
          pages/debrief.cpp pages/front.cpp pages/gallery.cpp pages/in_play.cpp pages/options.cpp
          pages/parts.cpp)

toroids_layer(lab
  USES content sim brains match view history replay render screens
  LINKS PkgConfig::SDL2
  HIDES dear::imgui
  PRECOMPILES lab/panels.hpp
  SOURCES backend.cpp field.cpp inspector.cpp lab.cpp machine_graph.cpp menus.cpp timeline.cpp
          widgets.cpp
          tabs/breakpoints.cpp tabs/deciders.cpp tabs/facts.cpp tabs/plan.cpp tabs/profile.cpp
          tabs/radio.cpp tabs/squad.cpp tabs/states.cpp tabs/why.cpp)

toroids_layer(app
  USES content brains match view replay render audio store screens lab
  LINKS PkgConfig::SDL2
  HIDES CLI11::CLI11 nlohmann_json::nlohmann_json
  PRECOMPILES screens/shell.hpp
  SOURCES check.cpp inspect_replay.cpp library.cpp list_levels.cpp options.cpp output_file.cpp
          plan.cpp play.cpp simulate.cpp stray_files.cpp window.cpp workshop.cpp)
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/toroids)
target_compile_definitions(toroids_app PRIVATE
  TOROIDS_VERSION="${PROJECT_VERSION}" TOROIDS_DATA_FROM_BIN="${data_from_bin}")

add_executable(toroids app/main.cpp)
target_link_libraries(toroids PRIVATE toroids_app)
set_target_properties(toroids PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
toroids_options(toroids)

# Until it is installed, the game finds its data in a folder above itself.
cmake_path(IS_PREFIX PROJECT_SOURCE_DIR ${PROJECT_BINARY_DIR} is_under_source)
if(NOT is_under_source)
  foreach(folder assets levels)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${folder} SYMBOLIC)
  endforeach()
endif()
