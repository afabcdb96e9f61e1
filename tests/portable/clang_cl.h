/* Comes before each file that clang_cl.cmake builds. mingw-w64 hides this keyword behind a macro. */
#include <_mingw.h>

#undef __forceinline
