#include "angelica/client.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define BOM "\xEF\xBB\xBF"
#define FLY "m_szFlySfxPath = string.Empty;"
#define GROUND "m_szHitGrndSfxPath = string.Empty;"
#define HIT "m_szHitSfxPath = \"1\";"
#define OPTIONS "--client client --cs cs"

static void expect_patch(sandbox *box, const char *name, const char *before, const char *after) {
    sandbox_write(box, name, before);
    assert_int_equal(try_import(box, OPTIONS).status, 0);
    assert_string_equal(sandbox_read(box, name, NULL), after);
    assert_contains(try_import(box, OPTIONS).errors, "0 C# files patched");
    assert_string_equal(sandbox_read(box, name, NULL), after);
}

static void new_lines_copy_the_indent_and_the_ending(void **state) {
    put_simple_skill(*state, 1);
    expect_patch(*state, "cs/deep/Skill1.cs",
                 BOM "{\n\t m_szHitGfxPath = \"击;\"; // \xFF\r\n\tx = 1;\n}",
                 BOM "{\n\t m_szHitGfxPath = \"击;\"; // \xFF\r\n\t " FLY "\r\n\t " GROUND
                     "\r\n\t " HIT "\r\n\tx = 1;\n}");
    expect_patch(*state, "cs/skill1.cs", "a\r\n  m_szHitGfxPath =\r\n      @\"a\\\";",
                 "a\r\n  m_szHitGfxPath =\r\n      @\"a\\\";\r\n  " FLY "\r\n  " GROUND
                 "\r\n  " HIT);
    expect_patch(*state, "cs/skill1.cs", "{ m_szHitGfxPath = F(a, b); }\n",
                 "{ m_szHitGfxPath = F(a, b); " FLY " " GROUND " " HIT " }\n");
}

static void values_that_are_there_are_replaced_where_they_stand(void **state) {
    put_simple_skill(*state, 1);
    expect_patch(*state, "cs/skill1.cs",
                 "m_szHitSfxPath=\"old;\" ; // keep\nm_szHitGfxPath = \"\";\n"
                 "m_szFlySfxPath = \"old\";\n// m_szHitGrndSfxPath = \"no\";\n",
                 "m_szHitSfxPath=\"1\" ; // keep\nm_szHitGfxPath = \"\";\n" FLY "\n" GROUND
                 "\n// m_szHitGrndSfxPath = \"no\";\n");
}

static void a_path_stays_text(void **state) {
    put_effect(*state, "1.gfx", 1, sound_element(*state, "a\\\"); Run(\t\u2028虎.wav", FLAT, 0));
    put_skill(*state, 1, "1.gfx");
    expect_patch(*state, "cs/skill1.cs", "m_szHitGfxPath = x;\n",
                 "m_szHitGfxPath = x;\n" FLY "\n" GROUND
                 "\nm_szHitSfxPath = \"a/\\\"); Run(\\u0009\\u2028虎\";\n");
}

static void other_stubs_are_left_alone(void **state) {
    static const char *const texts[] = {
        "// m_szHitGfxPath = \"a\";\nif (m_szHitGfxPath == s) Log(\"m_szHitGfxPath = 1;\");\n",
        "var a = new Stub { m_szHitGfxPath = \"a\", level = 1 };\n"};
    put_simple_skill(*state, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        expect_patch(*state, "cs/skill1.cs", texts[i], texts[i]);
    }
    assert_contains(problem_kinds(*state), "unpatched");
    expect_patch(*state, "cs/skill2.cs", "m_szHitGfxPath = x;\n", "m_szHitGfxPath = x;\n");
}

static void paths_are_not_emptied_for_want_of_the_effects(void **state) {
    const char *text = "m_szHitGfxPath = x;\n" HIT "\n";
    put_simple_skill(*state, 1);
    sandbox_write(*state, "cs/skill1.cs", text);
    assert_contains(import(*state, "--cpp client/cpp --cs cs"), "could not be looked up");
    assert_string_equal(sandbox_read(*state, "cs/skill1.cs", NULL), text);
}

static void links_and_permissions_are_respected(void **state) {
    const char *text = "m_szHitGfxPath = x;\n";
    for (unsigned id = 1; id <= 3; id++) {
        put_simple_skill(*state, id);
    }
    const char *elsewhere = sandbox_write(*state, "elsewhere.cs", text);
    assert_int_equal(symlink(elsewhere, sandbox_path(*state, "cs/skill1.cs")), 0);
    assert_int_equal(g_chmod(sandbox_write(*state, "cs/skill2.cs", text), 0444), 0);
    assert_int_equal(g_chmod(sandbox_write(*state, "cs/skill3.cs", text), 0770), 0);
    assert_contains(import(*state, OPTIONS), "1 C# file patched");
    assert_contains(problem_kinds(*state), "outside unpatched");
    assert_string_equal(sandbox_read(*state, "cs/skill1.cs", NULL), text);
    GStatBuf status;
    assert_int_equal(g_stat(sandbox_path(*state, "cs/skill3.cs"), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0770);
}

static void the_fields_that_skill_stub_lacks_are_declared(void **state) {
    put_simple_skill(*state, 1);
    expect_patch(*state, "cs/skill.cs",
                 "class Skill { string m_szFlySfxPath; }\r\nclass SkillStub : Base\r\n{\r\n"
                 "\tpublic string m_szFlyGfxPath;\r\n\tpublic string m_szHitGfxPath; // hit\r\n"
                 "\tpublic string Get() { return m_szHitGfxPath; }\r\n}\r\n",
                 "class Skill { string m_szFlySfxPath; }\r\nclass SkillStub : Base\r\n{\r\n"
                 "\tpublic string m_szFlyGfxPath;\r\n\tpublic string m_szHitGfxPath; // hit\r\n"
                 "\tpublic string m_szFlySfxPath;\r\n\tpublic string m_szHitGrndSfxPath;\r\n"
                 "\tpublic string m_szHitSfxPath;\r\n"
                 "\tpublic string Get() { return m_szHitGfxPath; }\r\n}\r\n");
    expect_patch(*state, "cs/skill.cs",
                 "class SkillStub {\n  string m_szFlySfxPath, m_szHitGrndSfxPath;\n"
                 "  [Shown] protected string m_szHitGfxPath = \"\";\n}\n",
                 "class SkillStub {\n  string m_szFlySfxPath, m_szHitGrndSfxPath;\n"
                 "  [Shown] protected string m_szHitGfxPath = \"\";\n"
                 "  protected string m_szHitSfxPath = string.Empty;\n}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(new_lines_copy_the_indent_and_the_ending),
        SANDBOX_TEST(values_that_are_there_are_replaced_where_they_stand),
        SANDBOX_TEST(a_path_stays_text),
        SANDBOX_TEST(other_stubs_are_left_alone),
        SANDBOX_TEST(paths_are_not_emptied_for_want_of_the_effects),
        SANDBOX_TEST(links_and_permissions_are_respected),
        SANDBOX_TEST(the_fields_that_skill_stub_lacks_are_declared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
