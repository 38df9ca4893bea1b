option(TOROIDS_SPEECH "Speak the radio's lines with flite, if it is installed" ON)

# Links flite and four of its voices to `target`, and defines TOROIDS_FLITE there. Without them the
# radio chirps. flite has no package file, so each part is looked for by name.
function(toroids_link_flite target)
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
