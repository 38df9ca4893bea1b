# The flite speech synthesiser. A desktop build uses the system's. A port compiles flite 2.2 from
# FETCHCONTENT_SOURCE_DIR_FLITE.
option(TOROIDS_SPEECH "Speak the radio's lines with flite, if it is installed" ON)

# Makes the library flite::flite from flite's engine, its English lexicon and the voices' files
# that match the patterns, which are relative to its `lang` folder.
function(toroids_compile_flite)
  set(flite ${FETCHCONTENT_SOURCE_DIR_FLITE})
  if(NOT flite)
    message(FATAL_ERROR "A port needs -DFETCHCONTENT_SOURCE_DIR_FLITE=DIR; see docs/ports.md")
  endif()
  set(engine cg/* hrg/* lexicon/* regex/* speech/* stats/* synth/* utils/* wavesynth/*
    audio/audio audio/au_none audio/au_streaming)
  list(TRANSFORM engine REPLACE "(.+)" "${flite}/src/\\1.c")
  set(tables usenglish/* cmulex/* ${ARGN})
  list(TRANSFORM tables REPLACE "(.+)" "${flite}/lang/\\1.c")
  file(GLOB engine ${engine})
  file(GLOB tables ${tables})
  list(FILTER engine EXCLUDE REGEX "_(palmos|wince|posix|win32)\\.c$")
  # Other files of the lexicon include these.
  list(FILTER tables EXCLUDE REGEX "_(data_raw|num_bytes|huff_table)\\.c$")
  # They are megabytes of numbers, which the optimiser takes long over and does not improve.
  set_source_files_properties(${tables} PROPERTIES COMPILE_OPTIONS -O0)
  # On Windows this file calls an inline function that only C89's rules give a definition.
  set_source_files_properties(${flite}/src/utils/cst_val.c PROPERTIES COMPILE_OPTIONS -fgnu89-inline)

  # The headers are included as <flite/flite.h>, which is where they are installed.
  set(headers ${CMAKE_CURRENT_BINARY_DIR}/flite_headers)
  file(COPY ${flite}/include/ DESTINATION ${headers}/flite)
  fetched_library(flite::flite ${headers} ${engine} ${tables})
  target_include_directories(flite__flite PRIVATE
    ${flite}/include ${flite}/lang/usenglish ${flite}/lang/cmulex)
  target_compile_definitions(flite__flite PRIVATE CST_AUDIO_NONE CST_NO_SOCKETS)
endfunction()

# Links flite and four of its voices to `target`, and defines TOROIDS_FLITE there. Without them the
# radio chirps. flite has no package file, so each part of the system's is looked for by name.
function(toroids_link_flite target)
  if(TOROIDS_SPEECH AND CMAKE_CROSSCOMPILING)
    toroids_compile_flite(cmu_us_kal16/* cmu_us_slt/* cmu_us_rms/* cmu_us_awb/*)
    target_link_libraries(${target} PRIVATE flite::flite)
    target_compile_definitions(${target} PUBLIC TOROIDS_FLITE)
    return()
  endif()
  find_path(FLITE_INCLUDE flite/flite.h)
  set(parts ${FLITE_INCLUDE})
  foreach(name flite_cmu_us_kal16 flite_cmu_us_slt flite_cmu_us_rms flite_cmu_us_awb
               flite_usenglish flite_cmulex flite)
    find_library(FLITE_${name} ${name})
    list(APPEND parts ${FLITE_${name}})
  endforeach()
  if(NOT TOROIDS_SPEECH OR parts MATCHES "-NOTFOUND")
    message(STATUS "Building without flite: the radio will have captions and chirps")
    return()
  endif()
  list(POP_FRONT parts headers)
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_link_libraries(${target} PRIVATE ${parts})
  target_compile_definitions(${target} PUBLIC TOROIDS_FLITE)
endfunction()
