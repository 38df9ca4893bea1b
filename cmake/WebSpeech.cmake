# The site's programs that synthesise the radio's lines in a Web Worker, with the game's own code.
# speech.js and speech.wasm have flite, with voices that are made small enough to download.
# speech.chirps.js has no flite, and answers until those have arrived.
set(voices_folder ${PROJECT_SOURCE_DIR}/packaging/web/voices)

# `factory` names the JavaScript function that starts the program.
function(toroids_speech_program target file_name factory)
  set(files radio_speech sound_synth speech_request text_to_speech)
  list(TRANSFORM files REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/game/client/audio/\\1.cpp")
  add_executable(${target} ${files} ${voices_folder}/speech_main.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/game)
  target_link_libraries(${target} PRIVATE toroids::ai fmt::fmt)
  toroids_options(${target})
  toroids_batches(${target} 50)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file_name}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    LINK_DEPENDS "${voices_folder}/speech_imports.js;${voices_folder}/start_worker.js")
  target_link_options(${target} PRIVATE
    --js-library=${voices_folder}/speech_imports.js -sMODULARIZE -sEXPORT_NAME=${factory}
    -sENVIRONMENT=worker -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
endfunction()

toroids_speech_program(toroids_chirps speech.chirps createChirps)
target_link_options(toroids_chirps PRIVATE -sSINGLE_FILE)

toroids_speech_program(toroids_speech speech createVoices)
target_link_options(toroids_speech PRIVATE --extern-post-js=${voices_folder}/start_worker.js)
add_dependencies(toroids_speech toroids_chirps)

if(NOT TOROIDS_SPEECH)
  return()
endif()

find_package(Python3 REQUIRED)
set(packed slt rms awb)
add_custom_command(OUTPUT packed_voices.c
  COMMAND Python3::Interpreter ${voices_folder}/pack_voices.py ${FETCHCONTENT_SOURCE_DIR_FLITE}
    packed_voices.c ${packed}
  DEPENDS ${voices_folder}/pack_voices.py
  COMMENT "Packing the voices"
  VERBATIM)
set(unpacked_files cmu_us_kal/*)
foreach(voice IN LISTS packed)
  foreach(part "" _cg _cg_durmodel _cg_phonestate _spamf0_*)
    list(APPEND unpacked_files cmu_us_${voice}/cmu_us_${voice}${part})
  endforeach()
endforeach()
toroids_compile_flite(${unpacked_files})
target_sources(flite__flite PRIVATE packed_voices.c)

target_sources(toroids_speech PRIVATE ${voices_folder}/packed_voices.cpp)
target_link_libraries(toroids_speech PRIVATE flite::flite)
# kal is recorded speech, and its 8 kHz edition is less than half the size of the desktop's 16 kHz
# one. The radio passes little above 3.5 kHz.
target_compile_definitions(toroids_speech PRIVATE
  TOROIDS_FLITE register_cmu_us_kal16=register_cmu_us_kal)
