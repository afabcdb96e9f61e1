# Finds the runtime's dependencies, as the targets earshot::vorbis and earshot::cubeb. A target that
# cannot be had is left undefined. Earshot's own build and the installed package both use this.
#
# A target that the game already has comes first, so that a process holds one copy of each library.

function(_earshot_wrap_first name)
  foreach(candidate ${ARGN})
    if(TARGET ${candidate} AND NOT TARGET earshot::${name})
      add_library(earshot::${name} INTERFACE IMPORTED)
      target_link_libraries(earshot::${name} INTERFACE ${candidate})
    endif()
  endforeach()
endfunction()

# Debian and Homebrew build libvorbis with Autotools, which installs no CMake package.
function(_earshot_find_vorbis_files)
  find_path(EARSHOT_VORBIS_INCLUDE_DIR vorbis/codec.h)
  find_path(EARSHOT_OGG_INCLUDE_DIR ogg/ogg.h)
  find_library(EARSHOT_VORBIS_LIBRARY NAMES vorbis libvorbis vorbis_static libvorbis_static)
  find_library(EARSHOT_OGG_LIBRARY NAMES ogg libogg ogg_static libogg_static)
  mark_as_advanced(EARSHOT_VORBIS_INCLUDE_DIR EARSHOT_OGG_INCLUDE_DIR EARSHOT_VORBIS_LIBRARY
    EARSHOT_OGG_LIBRARY)
  if(EARSHOT_VORBIS_INCLUDE_DIR AND EARSHOT_OGG_INCLUDE_DIR AND EARSHOT_VORBIS_LIBRARY
      AND EARSHOT_OGG_LIBRARY)
    add_library(earshot::vorbis INTERFACE IMPORTED)
    target_include_directories(earshot::vorbis INTERFACE
      "${EARSHOT_VORBIS_INCLUDE_DIR}" "${EARSHOT_OGG_INCLUDE_DIR}")
    target_link_libraries(earshot::vorbis INTERFACE
      "${EARSHOT_VORBIS_LIBRARY}" "${EARSHOT_OGG_LIBRARY}" $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
  endif()
endfunction()

function(_earshot_find_vorbis)
  _earshot_wrap_first(vorbis Vorbis::vorbis vorbis)
  if(NOT TARGET earshot::vorbis)
    find_package(Vorbis CONFIG QUIET)
    _earshot_wrap_first(vorbis Vorbis::vorbis)
  endif()
  if(NOT TARGET earshot::vorbis)
    _earshot_find_vorbis_files()
  endif()
endfunction()

# cubeb is C++ inside. CMake adds that language's library only to a project that has enabled it.
function(_earshot_link_cubebs_language)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  get_target_property(kind cubeb::cubeb TYPE)
  if(kind STREQUAL STATIC_LIBRARY AND NOT CXX IN_LIST languages AND (MINGW OR NOT WIN32))
    target_link_libraries(earshot::cubeb INTERFACE $<IF:$<PLATFORM_ID:Darwin,iOS,Android>,c++,stdc++>)
  endif()
endfunction()

function(_earshot_find_cubeb)
  _earshot_wrap_first(cubeb cubeb::cubeb cubeb)
  if(NOT TARGET earshot::cubeb)
    find_package(Threads QUIET) # cubeb's package uses it without finding it
    find_package(cubeb CONFIG QUIET)
    _earshot_wrap_first(cubeb cubeb::cubeb)
  endif()
  if(TARGET cubeb::cubeb)
    _earshot_link_cubebs_language()
  endif()
endfunction()
