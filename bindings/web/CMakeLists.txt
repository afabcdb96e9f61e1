# A project of its own, for cmake/toolchains/wasm.cmake. It makes earshot-web, the folder that a
# game serves: the module, the scripts as they are, their declarations, and the notices.
cmake_minimum_required(VERSION 3.21)
project(earshot_web LANGUAGES C)

if(NOT TARGET earshot_internal)
  set(EARSHOT_DEVICE OFF)
  add_subdirectory(../.. earshot)
  include(../../cmake/CompilerFlags.cmake)
endif()
set(package "${CMAKE_BINARY_DIR}/earshot-web")

include(sources.cmake)
add_executable(earshot_web ${web_sources})
target_include_directories(earshot_web PRIVATE .)
target_link_libraries(earshot_web PRIVATE earshot_internal)
set_target_properties(earshot_web PROPERTIES
  OUTPUT_NAME earshot SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY "${package}")

# None of Emscripten's JavaScript is used, since an AudioWorklet lacks most of what that needs.
# So the imports of core/host.h stay undefined; a test sees that nothing else does.
file(STRINGS exports.txt exports)
list(TRANSFORM exports PREPEND _)
list(JOIN exports , exports)
target_link_options(earshot_web PRIVATE --no-entry -sSTANDALONE_WASM -sWASM_BIGINT -sFILESYSTEM=0
  -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sTOTAL_STACK=1MB "-sEXPORTED_FUNCTIONS=${exports}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.txt)

file(MAKE_DIRECTORY "${package}")
file(GLOB scripts CONFIGURE_DEPENDS src/*.js)
foreach(script ${scripts})
  configure_file("${script}" "${package}/" COPYONLY)
endforeach()
get_directory_property(version DIRECTORY "${earshot_SOURCE_DIR}" DEFINITION PROJECT_VERSION)
configure_file(package.json.in "${package}/package.json" @ONLY)
earshot_write_notices("${package}/THIRD-PARTY-NOTICES.txt")

find_program(EARSHOT_TSC tsc HINTS "${PROJECT_SOURCE_DIR}/../../node_modules/.bin"
  NO_CMAKE_FIND_ROOT_PATH)
if(EARSHOT_TSC)
  add_custom_command(OUTPUT "${package}/earshot.d.ts"
    COMMAND "${EARSHOT_TSC}" -p "${CMAKE_CURRENT_SOURCE_DIR}" --outDir "${package}"
    DEPENDS ${scripts} tsconfig.json
    VERBATIM)
  add_custom_target(earshot_web_declarations ALL DEPENDS "${package}/earshot.d.ts")
else()
  message(WARNING "No tsc was found, so ${package} will have no declarations for TypeScript")
endif()
