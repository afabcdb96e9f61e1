/* Segments, playlists, music switches, transitions and stingers. At 2000 bpm a beat is 30 ms. */
#include "wwise/fixture.h"

#define FAST PROPERTIES("Tempo=2000")

static const char *track(sandbox *box, const char *name, const char *clip) {
    const char *item = OBJECT("MusicClip", unique(box), PROPERTIES(clip),
                              REF("AudioSourceRef", JOIN(name, ".SFX")));
    return OBJECT("MusicTrack", unique(box), CHILDREN(source_xml(box, name, "SFX", "")),
                  LISTS(LIST("Sequences", LOCAL(OBJECT("MusicTrackSequence", unique(box),
                                                       LISTS(LIST("Clips", LOCAL(item))))))));
}

static const char *cue(sandbox *box, const char *properties) {
    return LOCAL(OBJECT("MusicCue", unique(box), PROPERTIES(properties)));
}

/* One bar long. */
static const char *segment(sandbox *box, const char *name) {
    return OBJECT("MusicSegment", name, CHILDREN(track(box, name, "EndTrimOffset=100")),
                  LISTS(LIST("Cues", cue(box, ""), cue(box, "CueType=1 TimeMs=120"))));
}

/* It goes through those segments for ever. */
static const char *playlist(sandbox *box, const char *name, const char *names) {
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    const char *segments = "";
    for (char **one = list; *one; one++) {
        segments = JOIN(segments, segment(box, *one));
    }
    const char *items = for_each_word(
        box, names,
        "<MusicPlaylistItem ID='{item $1}'><SegmentRef ID='{$1}'/></MusicPlaylistItem>");
    return OBJECT("MusicPlaylistContainer", name, CHILDREN(segments),
                  TAG("Playlist", OBJECT("MusicPlaylistItem", unique(box),
                                         PROPERTIES("LoopCount=0"), CHILDREN(items))));
}

typedef const char *entry_writer(sandbox *box, const char *path, const char *node);

static const char *old_entry(sandbox *box, const char *path, const char *node) {
    return TAG("Entry", TAG("Path", for_each_word(box, path, "<PathElementRef ID='{$1}'/>")),
               TAG("AudioNodeInfo", REF("AudioNodeRef", node)));
}

static const char *listed(sandbox *box, const char *names) {
    return for_each_word(box, names, "<Reference><ObjectRef Name='$1' ID='{$1}'/></Reference>");
}

static const char *new_entry(sandbox *box, const char *path, const char *node) {
    return LOCAL(OBJECT("MultiSwitchEntry", unique(box), REFERENCES(JOIN("AudioNode=", node)),
                        LISTS(LIST("EntryPath", listed(box, path)))));
}

static void expect_best_matches(sandbox *box, entry_writer *entry) {
    UNIT("States", STATE_GROUP("Area", "Cave Town"), STATE_GROUP("Mood", "Calm Fight"),
         STATE_GROUP("Hour", "Day Night"));
    const char *entries =
        JOIN(entry(box, "Area Mood Hour", "any"), entry(box, "Area Fight Hour", "brawl"),
             entry(box, "Cave Mood Night", "dark"), entry(box, "Town Calm Day", "market"));
    const char *lists =
        entry == old_entry
            ? JOIN(TAG("ArgumentList",
                       for_each_word(box, "Area Mood Hour", "<ArgumentRef ID='{$1}'/>")),
                   TAG("EntryList", entries))
            : LISTS(LIST("Arguments", listed(box, "Area Mood Hour")), LIST("Entries", entries));
    UNIT("InteractiveMusic", OBJECT("MusicSwitchContainer", "Score", FAST, lists,
                                    CHILDREN(segment(box, "any"), segment(box, "brawl"),
                                             segment(box, "dark"), segment(box, "market"))));
    UNIT("Events", PLAY("Score"));
    assert_contains(import_game(box), "No problems");
    assert_string_equal(leaves_of(box, "Play_Score"),
                        ": any; Area=Cave Hour=Night Mood=Fight: dark; Area=Cave Hour=Night: dark; "
                        "Area=Cave Mood=Fight: brawl; Area=Cave: any; "
                        "Area=Town Hour=Day Mood=Calm: market; Area=Town Mood=Calm: any; "
                        "Area=Town Mood=Fight: brawl; Area=Town: any; Mood=Fight: brawl");
    assert_string_equal(
        starts_in(box,
                  "0s play Play_Score; 1s set Mood=Fight; 1s play Play_Score;"
                  "2s set Area=Cave; 2s play Play_Score; 3s set Hour=Night; 3s play Play_Score;"
                  "4s set Area=Town; 4s set Mood=Calm; 4s play Play_Score;"
                  "5s set Hour=Day; 5s play Play_Score"),
        "any@0 brawl@1000 brawl@2000 dark@3000 any@4000 market@5000");
}

static void three_groups_with_wildcards_take_the_best_match_in_the_old_form(void **state) {
    expect_best_matches(*state, old_entry);
}

static void three_groups_with_wildcards_take_the_best_match_in_the_new_form(void **state) {
    expect_best_matches(*state, new_entry);
}

static void clips_lie_around_the_entry_cue_and_custom_cues_fire(void **state) {
    sandbox *box = *state;
    const char *tracks =
        CHILDREN(track(box, "lead", "PlayAt=-20 BeginTrimOffset=30 EndTrimOffset=100"),
                 track(box, "drum", "PlayAt=100 EndTrimOffset=250"));
    UNIT("InteractiveMusic",
         OBJECT("MusicSegment", "Theme", PROPERTIES("Tempo=600 TimeSignatureUpper=3"), tracks,
                LISTS(LIST("Cues", cue(box, "TimeMs=40"), cue(box, "CueType=2 TimeMs=140"),
                           cue(box, "CueType=1 TimeMs=340")))));
    UNIT("Events", PLAY("Theme"));
    assert_contains(import_game(box), "which repeats to fill it");
    assert_string_equal(starts_in(box, "0s play Play_Theme"), "lead@0 drum@90 drum@290");
    rendered out = render_scene(box, NULL, "0s play Play_Theme");
    assert_string_equal(trace_of(box, out, "beat", "frame"), "1440 6240 11040");
    assert_string_equal(trace_of(box, out, "cue", "frame"), "6240");
    assert_string_equal(trace_of(box, out, "end", "frame"), "16320");
}

static const char *rule(sandbox *box, const char *properties, const char *links,
                        const char *bridge) {
    return OBJECT("MusicTransition", unique(box), PROPERTIES(properties), REFERENCES(links),
                  TAG("TransitionInfo", REF("TransitionObjectRef", bridge)));
}

static void a_transition_segment_that_cannot_play_is_still_in_the_leaves(void **state) {
    sandbox *box = *state;
    const char *item = OBJECT("MusicPlaylistItem", "Only", REF("SegmentRef", "a"));
    UNIT("InteractiveMusic",
         OBJECT("MusicPlaylistContainer", "List", FAST, item,
                rule(box, "UseTransitionObject=True", "", "fill"), rule(box, "", "", "unused"),
                CHILDREN(segment(box, "a"), segment(box, "fill"), segment(box, "unused"))));
    UNIT("Events", PLAY("List"));
    import_game(box);
    assert_string_equal(leaves_of(box, "Play_List"), ": a fill");
    assert_string_equal(starts_in(box, "0s play Play_List"), "a@0");
}

static void a_clip_keeps_its_file_when_its_trims_leave_nothing(void **state) {
    sandbox *box = *state;
    UNIT("InteractiveMusic",
         OBJECT("MusicSegment", "Theme",
                CHILDREN(track(box, "a", "EndTrimOffset=-10"),
                         track(box, "b", "PlayAt=-490 BeginTrimOffset=500"),
                         track(box, "c", "PlayAt=-80 BeginTrimOffset=100 EndTrimOffset=105"))));
    UNIT("Events", PLAY("Theme"));
    const char *report = import_game(box);
    assert_contains(report, "its end at -0.01s is ignored");
    assert_contains(report, "its start at 0.5s is ignored");
    assert_string_equal(starts_in(box, "0s play Play_Theme"), "a@0 b@10 c@20");
}

static void write_score(sandbox *box) {
    UNIT("States", STATE_GROUP("Mood", "None Calm Fight Won"));
    UNIT("Triggers", OBJECT("Trigger", "Bonus", ""));
    const char *rules = CHILDREN(
        rule(box, "", "", "fill"),
        rule(box, "DestinationContextType=2 ExitSourceAt=0", "DestinationContextObject=Winning",
             "fill"),
        rule(box,
             "SourceContextType=2 DestinationContextType=2 ExitSourceAt=3 UseTransitionObject=True",
             "SourceContextObject=Fighting DestinationContextObject=Winning", "fill"));
    const char *stinger = OBJECT("MusicStinger", unique(box), PROPERTIES("PlaySegmentAt=2"),
                                 REFERENCES("Trigger=Bonus Segment=chime"));
    UNIT(
        "InteractiveMusic",
        OBJECT("MusicSwitchContainer", "Score", FAST,
               TAG("TransitionList",
                   OBJECT("MusicTransition", "Root", PROPERTIES("IsFolder=True"), rules)),
               CHILDREN(playlist(box, "Resting", "a b c"), playlist(box, "Fighting", "f"),
                        playlist(box, "Winning", "w"), segment(box, "fill"), segment(box, "chime")),
               LISTS(LIST("Arguments", listed(box, "Mood")), LIST("Stingers", LOCAL(stinger)),
                     LIST("Entries", new_entry(box, "Calm", "Resting"),
                          new_entry(box, "Fight", "Fighting"), new_entry(box, "Won", "Winning")))));
    UNIT("Events", PLAY("Score"), EVENT("Reward", ACTION("ActionType=35", "Bonus")));
    import_game(box);
}

static void the_last_matching_rule_wins_and_an_exit_cue_is_the_segments(void **state) {
    sandbox *box = *state;
    write_score(box);
    assert_string_equal(starts_in(box,
                                  "0s play Play_Score; 1s set Mood=Calm; 1130ms set Mood=Fight;"
                                  "1250ms set Mood=Won; 1400ms end"),
                        "a@1000 b@1120 f@1240 fill@1270 w@1390");
    assert_string_equal(
        starts_in(box, "0s set Mood=Calm; 0s play Play_Score; 10ms set Mood=Won; 100ms end"),
        "a@0 w@10");
}

static void a_rule_between_inner_cases_leaves_the_outer_switch_alone(void **state) {
    sandbox *box = *state;
    UNIT("States", STATE_GROUP("Area", "Cave Town"), STATE_GROUP("Mood", "Calm Fight"));
    UNIT("InteractiveMusic",
         OBJECT("MusicSwitchContainer", "Score", FAST,
                rule(box,
                     "SourceContextType=2 DestinationContextType=2 ExitSourceAt=3 "
                     "UseTransitionObject=True",
                     "SourceContextObject=Resting DestinationContextObject=Fighting", "fill"),
                CHILDREN(playlist(box, "Resting", "r"), playlist(box, "Fighting", "f"),
                         playlist(box, "Lurking", "l"), segment(box, "fill")),
                LISTS(LIST("Arguments", listed(box, "Area Mood")),
                      LIST("Entries", new_entry(box, "Area Calm", "Resting"),
                           new_entry(box, "Area Fight", "Fighting"),
                           new_entry(box, "Cave Mood", "Lurking"),
                           new_entry(box, "Town Calm", "Resting")))));
    UNIT("Events", PLAY("Score"));
    assert_contains(import_game(box), "No problems");
    assert_string_equal(
        starts_in(box,
                  "0s set Area=Town; 0s set Mood=Calm; 0s play Play_Score; 10ms set Mood=Fight;"
                  "160ms set Area=Cave; 300ms end"),
        "r@0 fill@30 f@150 l@270");
    assert_true(g_str_has_prefix(leaves_of(box, "Play_Score"), ": fill; "));
}

static void a_stinger_is_an_event_that_lands_on_the_grid(void **state) {
    sandbox *box = *state;
    write_score(box);
    assert_string_equal(leaves_of(box, "Play_Score"),
                        ": fill; Mood=Calm: a b c; Mood=Fight: f; Mood=Won: w");
    assert_string_equal(leaves_of(box, "Bonus"), ": chime");
    assert_string_equal(
        starts_in(box, "0s set Mood=Fight; 0s play Play_Score; 10ms play Reward; 200ms end"),
        "f@0 chime@120 f@120");
}

int run_music_tests(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(three_groups_with_wildcards_take_the_best_match_in_the_old_form),
        SANDBOX_TEST(three_groups_with_wildcards_take_the_best_match_in_the_new_form),
        SANDBOX_TEST(clips_lie_around_the_entry_cue_and_custom_cues_fire),
        SANDBOX_TEST(a_transition_segment_that_cannot_play_is_still_in_the_leaves),
        SANDBOX_TEST(a_clip_keeps_its_file_when_its_trims_leave_nothing),
        SANDBOX_TEST(the_last_matching_rule_wins_and_an_exit_cue_is_the_segments),
        SANDBOX_TEST(a_rule_between_inner_cases_leaves_the_outer_switch_alone),
        SANDBOX_TEST(a_stinger_is_an_event_that_lands_on_the_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
