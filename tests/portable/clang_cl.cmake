# Clang in MSVC mode: that compiler's flags, macros and layout of types, and the runtime's branches
# for it. Debian has no headers of Microsoft's, so mingw-w64's stand in. They need __GNUC__, and
# their setjmp would clash with that of a hosted <intrin.h>.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
find_program(CMAKE_C_COMPILER NAMES clang-cl clang-cl-14 REQUIRED)
set(CMAKE_C_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_C_FLAGS_INIT "-imsvc /usr/share/mingw-w64/include /FI${CMAKE_CURRENT_LIST_DIR}/clang_cl.h \
/clang:-fgnuc-version=4.2.1 /clang:-ffreestanding /GS- /Zl")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
