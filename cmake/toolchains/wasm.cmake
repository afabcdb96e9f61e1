# WebAssembly with SIMD, by the emcc on the PATH. Programs run under Node.js.
find_program(EARSHOT_EMCC emcc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(REAL_PATH "${EARSHOT_EMCC}" emscripten)
cmake_path(GET emscripten PARENT_PATH emscripten)
include("${emscripten}/cmake/Modules/Platform/Emscripten.cmake")

# Emscripten turns the SSE2 kernel into WebAssembly SIMD.
set(CMAKE_C_FLAGS_INIT "-msimd128 -msse2")

# Nothing is vectorised automatically, because Debian's Clang 14 then compiles libvorbis's mdct.c
# to code that gives wrong numbers. These must follow the build type's -O, which would undo them.
add_compile_options(-fno-vectorize -fno-slp-vectorize)

# Checks only compile. Emscripten's own CheckTypeSize runs a program, and those of Emscripten 3.1.6
# cannot find their module under Node.js 18 or later.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_ROOT}/Modules")
