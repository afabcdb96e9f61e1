/* The link, as the editor and worse clients meet it. Every port here is the test's own game's. */
#include "editor/profiler_games.h"
#include "engine/busy.h"
#include "link/listing_folder.h"

#include <arpa/inet.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <sys/socket.h>

#define TOKEN "the-token-of-this-test"

static void start_live(game *g) {
    g_setenv("XDG_RUNTIME_DIR", g->box->folder, TRUE);
    g->config.output = EAR_OUTPUT_PULL;
    busy_build(g);
    game_start(g);
}

static uint16_t open_with_token(game *g) {
    ear_link_address address;
    assert_int_equal(ear_open_link(g->engine, &(ear_link_options){.token = TOKEN}, &address),
                     EAR_OK);
    return address.port;
}

static const char *in_folder(game *g, const char *name) {
    return sandbox_keep(
        g->box, g_strdup_printf("%s/earshot-%u/%s", g->box->folder, (unsigned)geteuid(), name));
}

static guint count_games(void) {
    g_autoptr(GPtrArray) games = games_list();
    return games->len;
}

static int connect_and_say(uint16_t port, const char *words) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int client = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(client, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(send(client, words, strlen(words), MSG_NOSIGNAL), strlen(words));
    return client;
}

static const char *answer_to(game *g, uint16_t port, const char *words) {
    int client = connect_and_say(port, words);
    char *answer = sandbox_keep(g->box, g_malloc0(4096));
    recv(client, answer, 4095, MSG_WAITALL);
    close(client);
    return answer;
}

static void the_editor_finds_a_game_only_while_its_link_is_open(void **state) {
    game *g = *state;
    start_live(g);
    assert_int_equal(count_games(), 0);
    assert_int_equal(ear_open_link(g->engine, &(ear_link_options){.name = "Quarry"}, NULL), EAR_OK);
    g_autoptr(GPtrArray) games = games_list();
    assert_int_equal(games->len, 1);
    const listed_game *found = games->pdata[0];
    assert_string_equal(found->name, "Quarry");
    assert_int_equal(strlen(found->token), 32);
    g_autoptr(GBytes) report = game_look(found->port, found->token, (ear_look){0}, NULL);
    assert_non_null(report);

    GStatBuf status;
    g_autofree char *file = g_strdup_printf("%u.game", found->port);
    assert_int_equal(g_stat(in_folder(g, file), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    ear_close_link(g->engine);
    assert_int_equal(count_games(), 0);
    ear_link_address next;
    assert_int_equal(ear_open_link(g->engine, NULL, &next), EAR_OK);
    assert_string_not_equal(next.token, found->token);
    game_stop(g);
    assert_int_equal(g_rmdir(in_folder(g, "")), 0);
}

static void it_listens_on_loopback_alone(void **state) {
    game *g = *state;
    start_live(g);
    uint16_t port = open_with_token(g);
    int found = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++) {
        struct sockaddr_in address = {0};
        socklen_t bytes = sizeof address;
        if (getsockname(descriptor, (struct sockaddr *)&address, &bytes) == 0 &&
            address.sin_family == AF_INET && ntohs(address.sin_port) == port) {
            assert_int_equal(ntohl(address.sin_addr.s_addr), INADDR_LOOPBACK);
            found++;
        }
    }
    assert_int_equal(found, 1);
}

static void a_crashed_games_listing_is_ignored_and_cleared(void **state) {
    game *g = *state;
    start_live(g);
    assert_int_equal(g_mkdir(in_folder(g, ""), 0700), 0);
    assert_true(g_file_set_contents(in_folder(g, "1.game"), TOKEN "\nDead\n", -1, NULL));
    assert_int_equal(count_games(), 0);
    open_with_token(g);
    assert_false(g_file_test(in_folder(g, "1.game"), G_FILE_TEST_EXISTS));
}

static void no_token_is_left_where_others_could_read_it(void **state) {
    game *g = *state;
    start_live(g);
    assert_int_equal(g_mkdir(in_folder(g, ""), 0700), 0);
    assert_int_equal(g_chmod(in_folder(g, ""), 0755), 0);
    assert_int_equal(ear_open_link(g->engine, NULL, NULL), EAR_ERROR_LINK);
    open_with_token(g);
    assert_int_equal(g_rmdir(in_folder(g, "")), 0);
}

static void misuse_is_refused(void **state) {
    game *g = *state;
    start_live(g);
    ear_close_link(NULL);
    ear_close_link(g->engine);
    assert_int_equal(ear_open_link(NULL, NULL, NULL), EAR_ERROR_ARGUMENT);
    const char *const tokens[] = {"", "short", "sixteen or more, with spaces"};
    for (size_t i = 0; i < G_N_ELEMENTS(tokens); i++) {
        assert_int_equal(ear_open_link(g->engine, &(ear_link_options){.token = tokens[i]}, NULL),
                         EAR_ERROR_ARGUMENT);
    }
    uint16_t port = open_with_token(g);
    assert_int_equal(ear_open_link(g->engine, NULL, NULL), EAR_ERROR_ARGUMENT);
    ear_engine *other = NULL;
    assert_int_equal(ear_create(&g->config, &other), EAR_OK);
    assert_int_equal(ear_open_link(other, &(ear_link_options){.port = port}, NULL), EAR_ERROR_LINK);
    ear_destroy(other);
    assert_int_equal(count_games(), 1);
}

static void only_a_whole_line_with_the_token_is_answered(void **state) {
    game *g = *state;
    start_live(g);
    uint16_t port = open_with_token(g);
    g_autofree char *endless = g_strdup_printf("earshot %01000d", 0);
    const char *const requests[] = {"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\nearshot " TOKEN
                                    " 1 0 0 0\n",
                                    "earshot the-token-of-this-tesT 1 0 0 0\n",
                                    "earshot the-token 1 0 0 0\n",
                                    "earshot " TOKEN "s 1 0 0 0\n",
                                    "earshot  1 0 0 0\n",
                                    "earshot \n",
                                    "\n",
                                    "earshot " TOKEN " 1 play click\n",
                                    "earshot " TOKEN " 1 0 99999999999999999999999 0\n",
                                    endless};
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        assert_string_equal(answer_to(g, port, requests[i]), "");
    }
    assert_string_equal(answer_to(g, port, "earshot " TOKEN " 2 more\n"), "earshot\t1\nend\n");
    assert_contains(answer_to(g, port, "earshot " TOKEN " 1 2 777777 4294967295\n"), "\nend\n");

    g_autoptr(GError) error = NULL;
    assert_null(game_look(port, "another-token-altogether", (ear_look){0}, &error));
    assert_contains(error->message, "token");
}

typedef struct host {
    ear_engine *engine;
    uint16_t port;
    atomic_bool is_over;
    atomic_int censuses;
} host;

static void *pull_until_over(void *user) {
    host *shared = user;
    for (float block[2 * 256]; !shared->is_over; g_usleep(1000)) {
        ear_pull(shared->engine, block, 256);
    }
    return NULL;
}

static void *look_until_over(void *user) {
    host *shared = user;
    while (!shared->is_over) {
        g_autoptr(GBytes) report = game_look(
            shared->port, TOKEN, (ear_look){.parts = EAR_LOOK_VOICES | EAR_LOOK_FILES}, NULL);
        shared->censuses += report && strstr(g_bytes_get_data(report, NULL), "\nvoice\t");
    }
    return NULL;
}

static void a_busy_game_is_watched_through_reloads_among_bad_clients(void **state) {
    game *g = *state;
    start_live(g);
    host shared = {.engine = g->engine, .port = open_with_token(g)};
    int silent[12];
    for (size_t i = 0; i < G_N_ELEMENTS(silent); i++) {
        silent[i] = connect_and_say(shared.port, i % 2 ? "" : "earshot the-");
    }
    int deaf = connect_and_say(shared.port, "earshot " TOKEN " 1 3 0 0\n");
    GThread *audio = g_thread_new("audio", pull_until_over, &shared);
    GThread *editor = g_thread_new("editor", look_until_over, &shared);
    g_auto(busy_player) player = busy_player_new(g->engine, 3);
    for (int frame = 0; frame < 20000 && (frame < 300 || shared.censuses < 20); frame++) {
        busy_act(&player);
        game_update(g);
        if (frame % 100 == 50) {
            close(connect_and_say(shared.port, "earshot " TOKEN " 1 3 0 0\n"));
            ear_reload_bank(g->engine, NULL);
        }
        g_usleep(1000);
    }
    shared.is_over = true;
    g_thread_join(editor);
    g_thread_join(audio);
    assert_true(shared.censuses >= 20 && game_count(g, EAR_NOTICE_RELOADED) > 0);
    game_stop(g);
    for (size_t i = 0; i < G_N_ELEMENTS(silent); i++) {
        char byte = 0;
        assert_true(recv(silent[i], &byte, 1, 0) <= 0);
        close(silent[i]);
    }
    close(deaf);
}

static void *count_allocation(void *user, size_t bytes) {
    ++*(atomic_int *)user;
    return g_malloc(bytes);
}

static void release(void *user, void *memory) {
    (void)user;
    g_free(memory);
}

static void clients_never_make_the_game_allocate(void **state) {
    static atomic_int allocations;
    game *g = *state;
    g->config.allocator = (ear_allocator){&allocations, count_allocation, release};
    start_live(g);
    uint16_t port = open_with_token(g);
    int before = allocations;
    for (int i = 0; i < 30; i++) {
        close(connect_and_say(port, "earshot " TOKEN " 1 2 0 0\n"));
        assert_string_equal(answer_to(g, port, "nonsense"), "");
        assert_contains(answer_to(g, port, "earshot " TOKEN " 1 2 0 0\n"), "\ntotals\t");
    }
    assert_int_equal(allocations, before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_editor_finds_a_game_only_while_its_link_is_open),
        GAME_TEST(it_listens_on_loopback_alone),
        GAME_TEST(a_crashed_games_listing_is_ignored_and_cleared),
        GAME_TEST(no_token_is_left_where_others_could_read_it),
        GAME_TEST(misuse_is_refused),
        GAME_TEST(only_a_whole_line_with_the_token_is_answered),
        GAME_TEST(a_busy_game_is_watched_through_reloads_among_bad_clients),
        GAME_TEST(clients_never_make_the_game_allocate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
