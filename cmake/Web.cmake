# Links the program for a page: toroids.js, and toroids.wasm with the game's data inside it.
set(data ${PROJECT_SOURCE_DIR}/assets ${PROJECT_SOURCE_DIR}/levels ${PROJECT_SOURCE_DIR}/mods)
set(imports ${PROJECT_SOURCE_DIR}/game/platform/web/page_imports.js)
set(worker_imports ${PROJECT_SOURCE_DIR}/game/platform/web/worker_imports.js)
foreach(folder IN LISTS data)
  cmake_path(GET folder FILENAME name)
  target_link_options(toroids PRIVATE "--embed-file=${folder}@/${CMAKE_INSTALL_DATADIR}/toroids/${name}")
endforeach()
list(TRANSFORM data APPEND /*)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS ${data})
set_target_properties(toroids PROPERTIES LINK_DEPENDS "${data_files};${imports};${worker_imports}")

target_link_options(toroids PRIVATE
  --js-library=${imports} --js-library=${worker_imports}
  -sMODULARIZE -sEXPORT_NAME=createToroids -sINVOKE_RUN=0
  # The tests run the same files under Node.js.
  -sENVIRONMENT=web,node
  -sEXPORTED_FUNCTIONS=_main,_toroids_run_frame,_toroids_request_quit,_toroids_drop_file,_toroids_report_full_screen
  # SDL's sound needs dynCall.
  -sEXPORTED_RUNTIME_METHODS=FS,callMain,ccall,dynCall,autoResumeAudioContext
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=96MB
  # A desktop gives this much, and the limits on nesting assume it.
  -sSTACK_SIZE=8MB)
