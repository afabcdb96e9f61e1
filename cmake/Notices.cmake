# earshot_write_notices(FILE)
#
# Writes the licences that a game must ship with Earshot's runtime. Each text is taken from the copy
# of that library which this build links. FILE counts from the current build folder.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(_earshot_include_folders target result)
  get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
  get_property(linked TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  # Conan, and a library built along with the game, wrap each of these in a condition.
  list(TRANSFORM folders REPLACE "^\\$<(\\$<[^>]*>|BUILD_INTERFACE):(.*)>$" "\\2")
  foreach(library IN LISTS linked)
    if(TARGET "${library}")
      _earshot_include_folders(${library} more)
      list(APPEND folders ${more})
    endif()
  endforeach()
  set(${result} "${folders}" PARENT_SCOPE)
endfunction()

# Sets EARSHOT_<NAME>_LICENSE, looking in the prefix or source tree that has the library's header.
function(_earshot_find_license name target header)
  _earshot_include_folders(${target} folders)
  set(places "")
  foreach(folder IN LISTS folders)
    if(EXISTS "${folder}/${name}/${header}")
      file(REAL_PATH "${folder}/${name}/${header}" real_header)
      get_filename_component(root "${real_header}/../../.." ABSOLUTE)
      foreach(place share/doc/lib${name}-dev share/lib${name} share/${name}
          share/licenses/lib${name} share/licenses/${name} licenses .)
        list(APPEND places "${root}/${place}")
      endforeach()
    endif()
  endforeach()
  string(TOUPPER "EARSHOT_${name}_LICENSE" variable)
  find_file(${variable} NAMES copyright COPYING LICENSE PATHS ${places}
    DOC "The file with the licence of ${name}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  mark_as_advanced(${variable})
endfunction()

# A WebAssembly module carries its C library with it. Debian moves Emscripten's own licence.
function(_earshot_find_emscriptens_licenses)
  find_file(EARSHOT_MUSL_LICENSE COPYRIGHT PATHS "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl"
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  find_file(EARSHOT_EMSCRIPTEN_LICENSE NAMES LICENSE copyright
    PATHS "${EMSCRIPTEN_ROOT_PATH}" "${EMSCRIPTEN_ROOT_PATH}/../doc/emscripten"
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  mark_as_advanced(EARSHOT_MUSL_LICENSE EARSHOT_EMSCRIPTEN_LICENSE)
endfunction()

# Writes nothing unless it has every text. `missing` names the variables that lack a file.
function(_earshot_try_notices file missing)
  _earshot_find_vorbis()
  _earshot_find_license(vorbis earshot::vorbis codec.h)
  _earshot_find_license(ogg earshot::vorbis ogg.h)
  set(libraries libvorbis libogg)
  set(variables EARSHOT_VORBIS_LICENSE EARSHOT_OGG_LICENSE)
  get_target_property(has_device earshot::earshot EARSHOT_DEVICE)
  if(has_device)
    _earshot_find_cubeb()
    _earshot_find_license(cubeb earshot::cubeb cubeb.h)
    list(APPEND libraries cubeb)
    list(APPEND variables EARSHOT_CUBEB_LICENSE)
  endif()
  if(EMSCRIPTEN)
    _earshot_find_emscriptens_licenses()
    list(APPEND libraries musl Emscripten)
    list(APPEND variables EARSHOT_MUSL_LICENSE EARSHOT_EMSCRIPTEN_LICENSE)
  endif()

  set(notices "This software's audio uses the following libraries.\n")
  set(lacking "")
  foreach(library variable IN ZIP_LISTS libraries variables)
    if(EXISTS "${${variable}}")
      file(READ "${${variable}}" license)
      string(APPEND notices "\n======== ${library} ========\n\n${license}")
    else()
      list(APPEND lacking ${variable})
    endif()
  endforeach()
  if(NOT lacking)
    file(CONFIGURE OUTPUT "${file}" CONTENT "@notices@" @ONLY)
  endif()
  list(JOIN lacking " and " lacking)
  set(${missing} "${lacking}" PARENT_SCOPE)
endfunction()

function(earshot_write_notices file)
  _earshot_try_notices("${file}" missing)
  if(missing)
    message(FATAL_ERROR "A library's licence was not found beside it. Set ${missing} to the file.")
  endif()
endfunction()

cmake_policy(POP)
