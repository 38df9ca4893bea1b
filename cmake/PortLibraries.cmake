# SDL2, SDL2_mixer and zlib for the browser and for Windows, compiled from the folders that
# FETCHCONTENT_SOURCE_DIR_SDL2 and its like name. SDL ships a configuration header for both systems,
# so a plain list of sources does the work of its own build, whose checks take minutes.
enable_language(C)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")

foreach(name SDL2 SDL2_MIXER ZLIB)
  if(NOT FETCHCONTENT_SOURCE_DIR_${name})
    message(FATAL_ERROR "A port needs -DFETCHCONTENT_SOURCE_DIR_${name}=DIR; see docs/ports.md")
  endif()
endforeach()

set(sdl ${FETCHCONTENT_SOURCE_DIR_SDL2})
set(folders . atomic audio audio/dummy cpuinfo events file haptic hidapi joystick libm locale misc
  power render render/software render/opengles2 sensor stdlib thread timer video video/dummy
  video/yuv2rgb)
if(EMSCRIPTEN)
  list(APPEND folders audio/disk audio/emscripten filesystem/emscripten joystick/emscripten
    loadso/dlopen locale/emscripten misc/emscripten power/emscripten sensor/dummy thread/generic
    timer/unix video/emscripten video/offscreen)
else()
  list(APPEND folders audio/directsound audio/disk audio/wasapi audio/winmm core/windows dynapi
    filesystem/windows haptic/windows joystick/hidapi joystick/virtual joystick/windows
    loadso/windows locale/windows misc/windows power/windows render/direct3d render/direct3d11
    render/direct3d12 render/opengl sensor/dummy sensor/windows thread/windows timer/windows
    video/offscreen video/windows)
endif()
list(TRANSFORM folders REPLACE "(.+)" "${sdl}/src/\\1/*.c")
file(GLOB files ${folders})
if(WIN32)
  list(APPEND files ${sdl}/src/thread/generic/SDL_syscond.c)
endif()
fetched_library(sdl::SDL2 ${sdl}/include ${files})
if(WIN32)
  target_compile_definitions(sdl__SDL2 PUBLIC SDL_MAIN_HANDLED)
  target_link_libraries(sdl__SDL2 PRIVATE gdi32 imm32 ole32 oleaut32 setupapi uuid version winmm)
  target_include_directories(sdl__SDL2 PRIVATE ${sdl}/src/video/khronos)
  # SDL takes winsdkver.h to mean that there is a windows.gaming.input.h, which MinGW-w64 10 lacks.
  # Controllers still have XInput, DirectInput, raw input and HIDAPI.
  list(FILTER files INCLUDE REGEX "/src/joystick/(SDL_|windows/)")
  set_source_files_properties(${files} PROPERTIES COMPILE_DEFINITIONS _INC_WINSDKVER)
endif()

# The game synthesises every sound, so the mixer needs none of its decoders.
set(mixer ${FETCHCONTENT_SOURCE_DIR_SDL2_MIXER})
file(GLOB files ${mixer}/src/*.c ${mixer}/src/codecs/load_*.c)
fetched_library(sdl::SDL2_mixer ${mixer}/include ${files})
target_include_directories(sdl__SDL2_mixer PRIVATE ${mixer}/src ${mixer}/src/codecs)
target_link_libraries(sdl__SDL2_mixer PUBLIC sdl::SDL2)

set(files adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
list(TRANSFORM files REPLACE "(.+)" "${FETCHCONTENT_SOURCE_DIR_ZLIB}/\\1.c")
fetched_library(ZLIB::ZLIB ${FETCHCONTENT_SOURCE_DIR_ZLIB} ${files})
