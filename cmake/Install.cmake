# Nothing that is installed names the prefix, so the whole of it can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(generated "${PROJECT_BINARY_DIR}/package")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/earshot")
set(data_folder "${CMAKE_INSTALL_DATADIR}/earshot")
set(doc_folder "${CMAKE_INSTALL_DATAROOTDIR}/doc/earshot")

# The libraries. Of earshot_objects, only what it links is installed.
set_target_properties(earshot_objects PROPERTIES EXPORT_NAME dependencies)
foreach(target earshot_objects earshot_static earshot_shared earshot_lua)
  if(TARGET ${target})
    install(TARGETS ${target} EXPORT earshot INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  endif()
endforeach()
install(DIRECTORY include/earshot TYPE INCLUDE)

if(TARGET earshot_lua)
  install(FILES bindings/lua/include/earshot_lua.h TYPE INCLUDE)
  install(FILES bindings/lua/types/earshot.lua DESTINATION "${data_folder}/lua")
  install(TARGETS earshot_lua_module DESTINATION "${CMAKE_INSTALL_LIBDIR}/lua/5.4")
endif()

# The CMake package.
get_target_property(linked earshot_objects INTERFACE_LINK_LIBRARIES)
configure_package_config_file(cmake/earshotConfig.cmake.in "${generated}/earshotConfig.cmake"
  INSTALL_DESTINATION "${package_folder}" NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file("${generated}/earshotConfigVersion.cmake"
  COMPATIBILITY SameMinorVersion)
install(EXPORT earshot NAMESPACE earshot:: FILE earshotTargets.cmake DESTINATION "${package_folder}")
install(FILES "${generated}/earshotConfig.cmake" "${generated}/earshotConfigVersion.cmake"
  cmake/Bank.cmake cmake/Dependencies.cmake cmake/Notices.cmake DESTINATION "${package_folder}")

# pkg-config. cubeb has no file of its own there.
set(pc_private_libraries ${linked})
list(TRANSFORM pc_private_libraries REPLACE "^earshot::cubeb$" cubeb)
list(TRANSFORM pc_private_libraries REPLACE "^Threads::Threads$" pthread)
list(FILTER pc_private_libraries INCLUDE REGEX "^[a-z0-9_]+$")
list(TRANSFORM pc_private_libraries PREPEND -l)
list(JOIN pc_private_libraries " " pc_private_libraries)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
  BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" OUTPUT_VARIABLE pc_prefix)
cmake_path(APPEND pc_libdir "\${prefix}" "${CMAKE_INSTALL_LIBDIR}")
cmake_path(APPEND pc_includedir "\${prefix}" "${CMAKE_INSTALL_INCLUDEDIR}")
configure_file(cmake/earshot.pc.in "${generated}/earshot.pc" @ONLY)
install(FILES "${generated}/earshot.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

_earshot_try_notices("${generated}/THIRD-PARTY-NOTICES.txt" missing)
if(missing)
  install(CODE "message(WARNING \"THIRD-PARTY-NOTICES.txt is left out: set ${missing}.\")")
else()
  install(FILES "${generated}/THIRD-PARTY-NOTICES.txt" DESTINATION "${data_folder}")
endif()

if(EARSHOT_TOOLS)
  install(TARGETS earshot EXPORT earshot)
  install(FILES README.md DESTINATION "${doc_folder}")
  install(DIRECTORY docs DESTINATION "${doc_folder}")
  install(FILES tools/cli/completion/earshot.bash RENAME earshot
    DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install(FILES tools/cli/completion/earshot.zsh RENAME _earshot
    DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
  install(FILES tools/cli/completion/earshot.fish
    DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
endif()

# What the command writes about itself.
if(EARSHOT_TOOLS AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT "${generated}/earshot.1" "${generated}/earshot.schema.json"
      "${generated}/timeline.schema.json"
    COMMAND earshot schema -o earshot.schema.json
    COMMAND earshot schema --timeline -o timeline.schema.json
    COMMAND earshot --man-page > earshot.1
    DEPENDS earshot
    WORKING_DIRECTORY "${generated}"
    COMMENT "Writing the man page and the schemas"
    VERBATIM)
  add_custom_target(earshot_reference ALL DEPENDS "${generated}/earshot.1")
  install(FILES "${generated}/earshot.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${generated}/earshot.schema.json" "${generated}/timeline.schema.json"
    DESTINATION "${data_folder}")
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
