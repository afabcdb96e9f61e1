set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(MSVC)
  # From Visual Studio 2022, /fp:precise fuses no multiply with an add. clang-cl has to be told.
  add_compile_options(/W3 /utf-8 /fp:precise)
  if(CMAKE_C_COMPILER_ID STREQUAL MSVC)
    if(MSVC_VERSION LESS 1935)
      message(FATAL_ERROR "Earshot needs C11 atomics, which came with Visual Studio 2022 17.5")
    endif()
    # 4068 is an unknown pragma, as `GCC unroll` is.
    add_compile_options(/wd4068 $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
  else()
    add_compile_options(/clang:-ffp-contract=off)
  endif()
else()
  if(NOT PROJECT_IS_TOP_LEVEL) # A game's -ffast-math would remove the checks for NaN.
    add_compile_options(-fno-fast-math)
  endif()
  add_compile_definitions(_POSIX_C_SOURCE=200809L _FILE_OFFSET_BITS=64)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>
    # A fused multiply-add rounds differently, and renders must give the same bits everywhere.
    -ffp-contract=off)
endif()
if(APPLE) # _POSIX_C_SOURCE alone hides flock and the times of files.
  add_compile_definitions(_DARWIN_C_SOURCE)
endif()
if(MINGW) # Its isfinite has a branch for float, which warns for a double.
  add_compile_options(-Wno-float-conversion)
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  # GCC cannot align Windows' stack for AVX, yet stores there as if it had (its bug 54412).
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
if(EARSHOT_WERROR)
  add_compile_options($<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
endif()
if(EARSHOT_SANITIZE)
  add_compile_options(-fsanitize=${EARSHOT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${EARSHOT_SANITIZE})
endif()
