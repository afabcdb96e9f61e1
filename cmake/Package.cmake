# `cpack` in the build folder makes a .deb on Linux, and an archive elsewhere.
set(CPACK_PACKAGE_CONTACT "Earshot maintainers <maintainers@earshot.invalid>" CACHE STRING
  "Who answers for a package that CPack makes")
set(CPACK_PACKAGE_VENDOR Earshot)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game audio middleware: library, editor and command")
set(CPACK_PACKAGE_DESCRIPTION
"A sound designer describes events, switches, mixes and music in text files.
The earshot command cooks them into a bank, plays and renders them, and opens
an editor. A game links one small C library and sends commands.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
  GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(CPACK_GENERATOR DEB)
else()
  set(CPACK_GENERATOR ZIP)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake")

# What a game needs in order to link. dpkg-shlibdeps adds what the binaries need to run.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libvorbis-dev)
if(EARSHOT_DEVICE)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libcubeb-dev")
endif()
# For `earshot edit` to open a browser, and for the labels of `earshot waveform`.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "xdg-utils, fonts-dejavu-core")

# CPack can write this, but then warns that the Lua module has no soname.
file(CONFIGURE OUTPUT "${generated}/shlibs" CONTENT "libearshot 0 earshot (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${generated}/shlibs")

include(CPack)
