/* clang_cl.cmake puts this before each file. mingw-w64 hides the keyword behind a macro. */
#include <_mingw.h>

#undef __forceinline
