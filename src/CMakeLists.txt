_earshot_find_vorbis()
if(NOT TARGET earshot::vorbis)
  message(FATAL_ERROR "Earshot needs libvorbis and libogg, which were not found. Install them "
    "(libvorbis-dev on Debian, libvorbis in vcpkg or Homebrew), or add their prefix to "
    "CMAKE_PREFIX_PATH")
endif()

# Compiled once, for both libraries. Each layer adds its own sources, and what it links.
add_library(earshot_objects OBJECT)
set_target_properties(earshot_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
  UNITY_BUILD OFF) # files share the names of their static functions
target_include_directories(earshot_objects PRIVATE "${PROJECT_SOURCE_DIR}/include" .)
target_link_libraries(earshot_objects PUBLIC earshot::vorbis)
if(NOT WIN32 AND NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(earshot_objects PUBLIC Threads::Threads m)
endif()

# Which of the files named *_posix.c and *_windows.c are built.
if(WIN32)
  set(system windows)
  target_compile_definitions(earshot_objects PRIVATE WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
else()
  set(system posix)
endif()

# Nothing reads errno after a square root, so each can be one instruction.
target_compile_options(earshot_objects PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-math-errno>)

foreach(layer base platform dsp bank command media mixer playback loader text engine link)
  include(${layer}/sources.cmake)
endforeach()

function(_earshot_add_runtime target kind public_name)
  add_library(${target} ${kind})
  add_library(earshot::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME earshot EXPORT_NAME ${public_name})
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  if(WIN32 AND kind STREQUAL SHARED)
    # Compiled again, since a game that linked objects with dllexport would export them itself.
    foreach(property SOURCES INCLUDE_DIRECTORIES COMPILE_DEFINITIONS LINK_LIBRARIES UNITY_BUILD)
      get_target_property(value earshot_objects ${property})
      set_property(TARGET ${target} PROPERTY ${property} "${value}")
    endforeach()
    set_target_properties(${target} PROPERTIES DEFINE_SYMBOL EAR_EXPORTING PREFIX "")
    target_compile_definitions(${target} INTERFACE EAR_DLL)
  else()
    target_link_libraries(${target} PRIVATE earshot_objects)
  endif()
  if(XCODE) # It makes no library from object files alone.
    file(CONFIGURE OUTPUT anchor.c CONTENT "typedef int ear_anchor;\n")
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/anchor.c")
  endif()
endfunction()

_earshot_add_runtime(earshot_static STATIC earshot)
set_target_properties(earshot_static PROPERTIES EARSHOT_DEVICE "${EARSHOT_DEVICE}" # for the notices
  EXPORT_PROPERTIES EARSHOT_DEVICE)
if(WIN32 AND NOT MINGW) # earshot.lib is the DLL's import library.
  set_target_properties(earshot_static PROPERTIES OUTPUT_NAME earshot_static)
endif()

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  _earshot_add_runtime(earshot_shared SHARED shared)
  set_target_properties(earshot_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT EARSHOT_INSTALL)
    set_target_properties(earshot_shared PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(earshot_shared PRIVATE
      "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
  endif()
endif()

# For the tools and tests, which also use the runtime's private headers.
add_library(earshot_internal INTERFACE)
target_include_directories(earshot_internal INTERFACE .)
target_link_libraries(earshot_internal INTERFACE earshot_static $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
