target_sources(earshot_objects PRIVATE
  platform/device.c platform/file_${system}.c platform/relay.c platform/supervisor.c
  platform/thread_${system}.c)

if(EARSHOT_DEVICE)
  _earshot_find_cubeb()
  if(NOT TARGET earshot::cubeb)
    message(FATAL_ERROR "Playing to a sound device needs cubeb, which was not found. Install it "
      "(libcubeb-dev on Debian), set cubeb_DIR, or build without it: -DEARSHOT_DEVICE=OFF")
  endif()
  target_sources(earshot_objects PRIVATE
    platform/devices_cubeb.c platform/driver_cubeb.c platform/sound_system_${system}.c)
  target_link_libraries(earshot_objects PUBLIC earshot::cubeb $<$<PLATFORM_ID:Windows>:ole32>)
else()
  target_sources(earshot_objects PRIVATE platform/driver_none.c)
endif()
