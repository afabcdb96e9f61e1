add_library(source_fixture STATIC source/fixture.c)
target_link_libraries(source_fixture PUBLIC test_support PkgConfig::CODECS)

foreach(name cache damage formats loops vorbis)
  earshot_test(source ${name} LIBRARIES source_fixture)
endforeach()
