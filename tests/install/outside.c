/* Earshot as a game team gets it: from the contents of the .deb, and from a git URL. */
#include "install/studio.h"

#include <dlfcn.h>
#include <earshot/earshot.h>
#include <string.h>

static void set_folder(sandbox *box, const char *variable, const char *folder, const char *rest) {
    g_autofree char *value = g_strjoin(":", sandbox_path(box, folder), rest, NULL);
    assert_true(g_setenv(variable, value, TRUE));
}

/* All the tests share one unpacked package, which $PREFIX names. */
static sandbox *unpack_the_deb(void) {
    void *box = NULL;
    assert_int_equal(sandbox_set_up(&box), 0);
    shell(box, "cpack --config \"$BUILD/CPackConfig.cmake\" -B packed\n"
               "dpkg-deb --raw-extract packed/earshot_" EAR_VERSION "_*.deb root\n"
               "rm -r packed");
    set_folder(box, "PREFIX", "root/usr", NULL);
    set_folder(box, "PATH", "root/usr/bin", g_getenv("PATH"));
    set_folder(box, "CMAKE_PREFIX_PATH", "root/usr", NULL);
    return box;
}

static void the_deb_depends_on_what_runs_it_and_what_links_with_it(void **state) {
    const char *depends = shell(*state, "grep ^Depends: \"$PREFIX/../DEBIAN/control\"");
    assert_contains(depends, "libvorbis-dev");
    assert_contains(depends, "libvorbis0a");
    assert_contains(depends, "libglib2.0-0");
    const char *notices = shell(*state, "cat \"$PREFIX/share/earshot/THIRD-PARTY-NOTICES.txt\"");
    assert_contains(notices, "== libogg ==");
    assert_contains(notices, "Redistributions in binary form");
    shell(*state, "! grep -rIlF -e \"$SOURCE/\" -e /usr/local \"$PREFIX/lib\"");
}

static void a_cmake_game_renders_with_either_library(void **state) {
    studio_write_game(*state, NULL,
                      "find_package(earshot REQUIRED)\n"
                      "add_executable(game_shared game.c)\n"
                      "target_link_libraries(game_shared PRIVATE audio earshot::shared)\n");
    shell(*state, "cmake -S game -B out -GNinja -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON\n"
                  "cmake --build out\n"
                  "cmp out/THIRD-PARTY-NOTICES.txt \"$PREFIX\"/share/earshot/THIRD-*");
    studio_expect_click(*state, "cd out && ./game");
    studio_expect_click(*state, "cd out && ./game_shared");
    assert_contains(shell(*state, "ldd out/game_shared"), g_getenv("PREFIX"));
}

static void a_pkg_config_game_renders_with_either_library(void **state) {
    sandbox *box = *state;
    studio_write_game(box, NULL, "");
    sandbox_write(box, "game/build.sh", install_block(box, "pkg-config"));
    shell(box, "ln -s \"$(dirname \"$(find \"$PREFIX\" -name libearshot.a)\")\" lib\n"
               "cd game && PKG_CONFIG_PATH=$(realpath ../lib)/pkgconfig bash -e build.sh");
    studio_expect_click(box, "cd game && LD_LIBRARY_PATH=../lib ./game_shared");
    studio_expect_click(box, "cd game && ./game_static");
    assert_null(strstr(shell(box, "ldd game/game_static"), "libearshot"));
}

/* The change is made in the project. The wait is for a tick of the file system's clock. */
static void expect_rebuild(sandbox *box, const char *change, bool cooks, bool compiles) {
    g_autofree char *lines = g_strdup_printf(
        "sleep 0.02; (cd 'my game/sounds'; %s); sleep 0.02; cmake --build 'my build'", change);
    const char *log = shell(box, lines);
    if ((strstr(log, "Built /") != NULL) != cooks ||
        (strstr(log, "game.c.o") != NULL) != compiles) {
        fail_msg("after %s:\n%s", change, log);
    }
    if (strstr(shell(box, "cmake --build 'my build'"), "Cooking")) {
        fail_msg("after %s, the build does not come to rest", change);
    }
}

static void expect_exact_rebuilds(sandbox *box, const char *generator) {
    studio_write_game(box, NULL, "");
    sound_save(box, "game/shared/F#3 (Bo's $1=%).wav", sound_noise(box, 100, 1));
    sandbox_write(box, "game/sounds/more/a.yaml",
                  "events: {far: {random: ../shared/*.wav, timeline: cues/*.yaml}}");
    sandbox_write(box, "game/sounds/cues/F#3 (Bo's $1=%).yaml", "cues: [{at: 0s}]\n");
    shell(box, "echo 'include: more/*.yaml' >>game/sounds/earshot.yaml; mv game 'my game'\n"
               "mkdir art; mv 'my game'/{sounds,shared} art; ln -s ../art/sounds 'my game'\n"
               "cd art/sounds; cp -r ui ui2; cp steps/grass_1.wav ui/take.wav");
    shell(box, sandbox_keep(
                   box, g_strdup_printf("cmake -S 'my game' -B 'my build' -G '%s'", generator)));
    expect_rebuild(box, "true", true, true);
    expect_rebuild(box, "touch demo.scene", false, false);
    expect_rebuild(box, "mv ui/take.wav ui/click.wav", true, false);
    expect_rebuild(box, "mv ui ui1; mv ui2 ui", true, false);
    expect_rebuild(box, "sed -i s/-6dB/-7dB/ earshot.yaml", true, false);
    expect_rebuild(box, "cat steps/wood_1.wav >ui/click.wav", true, false);
    expect_rebuild(box, "echo 'lead: 1s' | tee -a cues/*", true, false);
    expect_rebuild(box, "cat ui/click.wav | tee ../shared/F* >/dev/null", true, false);
    expect_rebuild(box, "cp ui/click.wav ../shared/é.wav", true, false);
    expect_rebuild(box, "echo 'cues: [{at: 0s}]' >cues/é.yaml", true, false);
    expect_rebuild(box, "rm steps/wood_2.wav", true, false);
    expect_rebuild(box, "echo 'events: {new: ui/click.wav}' >more/b.yaml", true, true);
}

static void ninja_builds_the_bank_again_only_when_it_would_change(void **state) {
    expect_exact_rebuilds(*state, "Ninja");
    expect_rebuild(*state, "touch notes.txt steps/notes.txt ui/unused.wav", false, false);
}

static void make_builds_the_bank_again_when_an_input_changes(void **state) {
    expect_exact_rebuilds(*state, "Unix Makefiles");
}

static void make_builds_a_bank_in_a_subfolder_with_a_space(void **state) {
    sandbox *box = *state;
    sandbox_write(box, "game/CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.21)\n"
                  "project(game NONE)\n"
                  "include($ENV{SOURCE}/cmake/Bank.cmake)\n"
                  "add_subdirectory(\"my audio\")\n");
    sandbox_write(box, "game/my audio/CMakeLists.txt", "earshot_add_bank(audio PROJECT .)\n");
    sandbox_write(box, "game/my audio/earshot.yaml", "events:\n  a: silence\n");
    const char *build = "cmake --build out";
    shell(box, "cmake -S game -B out -G 'Unix Makefiles'");
    assert_contains(shell(box, build), "1 event");
    assert_null(strstr(shell(box, build), "Built /"));
    shell(box, "echo '  b: silence' >>'game/my audio/earshot.yaml'");
    assert_contains(shell(box, build), "2 events");
}

/* libvorbis as vcpkg lays it out, with a library that only its CMake package can name. */
static void write_vorbis_package(sandbox *box) {
    sandbox_write(box, "ports/share/libvorbis/copyright", "The terms of this libvorbis.\n");
    sandbox_write(box, "ports/share/libogg/copyright", "The terms of this libogg.\n");
    sandbox_write(box, "ports/share/Vorbis/VorbisConfig.cmake",
                  "get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)\n"
                  "if(NOT TARGET Vorbis::vorbis)\n"
                  "  add_library(Vorbis::vorbis INTERFACE IMPORTED)\n"
                  "  target_include_directories(Vorbis::vorbis INTERFACE ${root}/include)\n"
                  "  target_link_libraries(Vorbis::vorbis INTERFACE ${root}/v.so)\n"
                  "endif()\n");
    shell(box, "mkdir ports/include\n"
               "cp -r \"$(pkg-config --variable=includedir vorbis)\"/{vorbis,ogg} ports/include\n"
               "cp \"$(cc -print-file-name=libvorbis.so)\" ports/v.so");
}

static void expect_no_link(sandbox *box) {
    const char *imports = shell(box, "cmake --build out --target earshot_shared\n"
                                     "nm -Duj out/_deps/earshot-build/src/libearshot.so");
    assert_contains(imports, "pthread_create");
    assert_false(g_regex_match_simple("^(socket|bind|listen|accept4?|connect|send|recv)\\b",
                                      imports, G_REGEX_MULTILINE, 0));

    void *library = dlopen(sandbox_path(box, "out/_deps/earshot-build/src/libearshot.so"),
                           RTLD_NOW | RTLD_LOCAL);
    assert_non_null(library);
    ear_result (*open_link)(ear_engine *, const ear_link_options *, ear_link_address *) = NULL;
    *(void **)&open_link = dlsym(library, "ear_open_link");
    assert_int_equal(open_link(NULL, NULL, NULL), EAR_ERROR_UNSUPPORTED);
    dlclose(library);
}

static void a_game_fetches_the_runtime_from_git_and_keeps_its_own_settings(void **state) {
    sandbox *box = *state;
    shell(box, "git init -q -b main origin\n"
               "cp -r \"$SOURCE\"/{CMakeLists.txt,cmake,include,src} origin\n"
               "cd origin && export GIT_CONFIG_GLOBAL=/dev/null && git add .\n"
               "git -c user.name=Test -c user.email=test@example.invalid commit -qm Earshot");
    write_vorbis_package(box);
    studio_write_game(box, install_block(box, "FetchContent"), "");
    shell(box, "CMAKE_PREFIX_PATH=$PWD/ports cmake -S game -B out -GNinja -DEARSHOT_DEVICE=OFF"
               " -DEARSHOT_LINK=OFF -DCMAKE_C_FLAGS=-ffast-math"
               " -DEARSHOT_URL=\"file://$PWD/origin\" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON\n"
               "cmake --build out -j2\n"
               "cmake --install out --prefix installed");
    studio_expect_click(box, "cd out && ./game");

    const char *compiling = shell(box, "ninja -C out -t commands game | grep -e '-c .*/game.c'");
    assert_false(g_regex_match_simple(" -(W|D|O|f(?!fast-math)|std)", compiling, 0, 0));
    shell(box, "ninja -C out -t commands game | grep -e '-ffast-math.*-fno-fast-math'");
    shell(box,
          "grep -qx CMAKE_BUILD_TYPE:STRING= out/CMakeCache.txt\n"
          "test ! -e installed -a ! -e out/compile_commands.json -a ! -e out/CPackConfig.cmake");
    assert_false(g_regex_match_simple("earshot|cubeb|glib", shell(box, "ldd out/game"), 0, 0));
    const char *notices = sandbox_read(box, "out/THIRD-PARTY-NOTICES.txt", NULL);
    assert_contains(notices, "The terms of this libvorbis.");
    assert_contains(notices, "The terms of this libogg.");
    assert_null(strstr(notices, "cubeb"));
    expect_no_link(box); /* here, to spare another build of the runtime */
}

static void the_man_page_has_every_option_that_the_help_has(void **state) {
    const char *page = shell(*state, "zcat \"$PREFIX/share/man/man1/earshot.1.gz\" | tr -d '\\\\'");
    const char *help = shell(*state, "for command in build render 'import chart'; do\n"
                                     "  earshot $command --help | grep -v -e --help\n"
                                     "done");
    const char **options = matches_of(*state, "^ +(?:-., )?(--[a-z-]+)", help);
    assert_true(g_strv_length((char **)options) >= 12);
    for (; *options; options++) {
        assert_contains(page, *options);
    }
    assert_contains(page, ".SS earshot import chart FILE -o TIMELINE");
}

static void expect_offers(sandbox *box, const char *line, const char *offers) {
    g_autofree char *lines = g_strdup_printf(
        "set +e; . /usr/share/bash-completion/bash_completion\n"
        ". \"$PREFIX/share/bash-completion/completions/earshot\"\n"
        "COMP_LINE='%s'; COMP_POINT=${#COMP_LINE}; read -ra COMP_WORDS <<<\"${COMP_LINE/=/ = }\"\n"
        "COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
        "_earshot earshot 2>/dev/null; printf %%s \"${COMPREPLY[*]}\"",
        line);
    assert_string_equal(shell(box, lines), offers);
}

static void bash_completes_commands_options_paths_and_events(void **state) {
    shell(*state, "earshot init sounds; touch song.wav");
    expect_offers(*state, "earshot re", "render replay");
    expect_offers(*state, "earshot import ch", "chart");
    expect_offers(*state, "earshot import chart --t", "--track");
    expect_offers(*state, "earshot build so", "sounds");
    expect_offers(*state, "earshot render a b -o son", "song.wav");
    expect_offers(*state, "earshot render a b --seed so", "");
    expect_offers(*state, "earshot render a b --simd=ss", "sse2");
    expect_offers(*state, "earshot play --set a=b sounds foo", "footstep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_deb_depends_on_what_runs_it_and_what_links_with_it),
        SANDBOX_TEST(a_cmake_game_renders_with_either_library),
        SANDBOX_TEST(a_pkg_config_game_renders_with_either_library),
        SANDBOX_TEST(ninja_builds_the_bank_again_only_when_it_would_change),
        SANDBOX_TEST(make_builds_the_bank_again_when_an_input_changes),
        SANDBOX_TEST(make_builds_a_bank_in_a_subfolder_with_a_space),
        SANDBOX_TEST(a_game_fetches_the_runtime_from_git_and_keeps_its_own_settings),
        SANDBOX_TEST(the_man_page_has_every_option_that_the_help_has),
        SANDBOX_TEST(bash_completes_commands_options_paths_and_events),
    };
    void *package = unpack_the_deb();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sandbox_tear_down(&package);
    return failures;
}
