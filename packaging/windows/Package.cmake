# The zip for Windows: one folder, with the programs at its top and their data beside them.
install(TARGETS toroids toroids_console RUNTIME DESTINATION .)
install(DIRECTORY ../assets ../docs ../levels ../mods ../pilots ../templates DESTINATION .
  PATTERN __pycache__ EXCLUDE)
install(FILES windows/README.txt ../CHANGELOG.md ${notices_file} DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME toroids-${PROJECT_VERSION}-windows-x64)
set(CPACK_STRIP_FILES ON)
include(CPack)
