earshot_test(wwise import SOURCES wwise/containers.c wwise/fixture.c wwise/mix.c wwise/music.c)
add_dependencies(wwise_import earshot)
