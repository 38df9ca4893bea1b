# What `cmake --install` and CPack lay down. The components are `ai` and `game`.
if(WIN32 AND TOROIDS_GAME)
  include(windows/Package.cmake)
  return()
endif()

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/toroids)
configure_package_config_file(toroidsConfig.cmake.in toroidsConfig.cmake
  INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(toroidsConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS toroids_ai EXPORT toroids
  ARCHIVE COMPONENT ai
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../ai/include/ TYPE INCLUDE COMPONENT ai)
install(DIRECTORY ../ai/example ../ai/example_stealth DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT ai)
install(EXPORT toroids NAMESPACE toroids:: FILE toroidsTargets.cmake
  DESTINATION ${package_folder} COMPONENT ai)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/toroidsConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/toroidsConfigVersion.cmake
  DESTINATION ${package_folder} COMPONENT ai)

if(NOT TOROIDS_GAME)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME game)
set(share ${CMAKE_INSTALL_DATAROOTDIR})
install(TARGETS toroids RUNTIME)
install(DIRECTORY ../assets ../levels ../mods ../templates DESTINATION ${CMAKE_INSTALL_DATADIR}/toroids)
install(DIRECTORY ../pilots DESTINATION ${CMAKE_INSTALL_DATADIR}/toroids USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE)
file(RELATIVE_PATH grader ${CMAKE_INSTALL_FULL_BINDIR}
  ${CMAKE_INSTALL_FULL_DATADIR}/toroids/pilots/exercises/grader/grade.py)
file(CREATE_LINK ${grader} ${CMAKE_CURRENT_BINARY_DIR}/toroids-exercise SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/toroids-exercise TYPE BIN)
install(FILES ../README.md ../CHANGELOG.md ${notices_file} TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
install(FILES toroids.desktop DESTINATION ${share}/applications)
install(FILES toroids.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES toroids.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Toroids project")
set(CPACK_PACKAGE_DESCRIPTION
"An asteroids-style game whose enemies fly in formation, plan, and talk on the
radio. One key shows what each of them is thinking. The package also has their
AI as a static C++ library, toroids::ai.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
