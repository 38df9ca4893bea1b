# CMake marks a precompiled header as the system's, which silences the compiler and clang-tidy in
# every header that it includes.
set(CMAKE_PCH_PROLOGUE "")

if(EMSCRIPTEN AND TOROIDS_GAME)
  # Every browser since 2023 has WebAssembly's own exceptions and its vector instructions.
  add_compile_options(-fwasm-exceptions -msimd128)
  add_link_options(-fwasm-exceptions -msimd128)
  # Binaryen 121 works, though Emscripten expects 123.
  add_link_options(-Wno-version-check)
endif()

# The language level, warnings and floating-point mode of every target in the project.
function(toroids_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    # Designated initialisers leave out the fields that keep their defaults.
    -Wno-missing-field-initializers
    # Catch2 2 uses __COUNTER__.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-unknown-warning-option -Wno-c2y-extensions>
    # GCC 12's own std::stable_sort calls a deprecated function, which only Clang reports.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    # A fused multiply-add rounds differently, so inlining could change a game's outcome.
    -ffp-contract=off -fno-math-errno
    # Nothing reads the floating-point flags, and this lets loops with comparisons be vectorised.
    -fno-trapping-math
    $<$<BOOL:${TOROIDS_WERROR}>:-Werror>)
endfunction()

# Reading headers is most of the work of compiling a short file, so files are compiled in batches.
# That is why two files of one library may not use the same name, even in private.
# A build that compiles them one by one precompiles the headers that follow `size` instead.
function(toroids_batches target size)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${TOROIDS_UNITY} UNITY_BUILD_BATCH_SIZE ${size})
  if(TOROIDS_UNITY)
    # GCC takes a batched source file for a header.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  elseif(ARGN)
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
endfunction()

# In the `sanitizers` preset, leaves three of UBSan's checks out of this folder's later targets. They
# test every member access, and take a fifth of the time to compile. ASan still reports a read or a
# write through a null pointer. The AI library, its tests and the fuzzer keep them.
function(toroids_skip_pointer_checks)
  if(CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=address")
    add_compile_options(-fno-sanitize=null,alignment,vptr)
  endif()
endfunction()
