using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Earshot.Samples;
using Earshot.Unity;

namespace Earshot.Tests
{
    /// <summary>The package's files, the generated names, the sample and the manual.</summary>
    public static class PackageTests
    {
        private static readonly string Package = $"{Runner.Checkout}/bindings/csharp/com.earshot.audio";

        // Unity ignores a file of a package that has no .meta, and scenes refer to scripts by guid.
        public static void Each_asset_has_a_meta_file_with_a_guid_of_its_own()
        {
            string[] all = Directory.GetFileSystemEntries(Package, "*", SearchOption.AllDirectories);
            string[] metas = all.Where(path => Path.GetExtension(path) == ".meta").ToArray();
            IEnumerable<string> wanted = all.Except(metas)
                .Where(path => !Regex.IsMatch(path, "Samples~(/Walk)?$")).Select(path => $"{path}.meta");
            Assert.Same(wanted.Except(metas).Concat(metas.Except(wanted)));
            Assert.Equal(metas.Select(GuidIn).Where(guid => guid != "").Distinct().Count(), metas.Length);
            Assert.Contains(File.ReadAllText($"{Package}/package.json"), $"\"version\": \"{Constants.Version}\"");
        }

        public static void The_guids_that_scenes_hold_never_change() => Assert.Same(
            "Audio Emitter Listener".Split().Select(name => GuidIn($"{Package}/Runtime/Unity/Earshot{name}.cs.meta")),
            "94403b9627ec9a031e5cabc866fa259e", "445e870235492bb5e36df3c1ae95f9ae", "eaeceeb58777961a3484af959e55c5c2");

        public static void Awkward_names_each_have_a_constant_that_the_bank_knows()
        {
            using Engine audio = Fixture.Open(options => options.BankPath = "awkward.bank");
            EventId[] events = typeof(Awkward.Events).GetProperties()
                .Select(property => (EventId)property.GetValue(null)).Distinct().ToArray();
            Assert.Equal(events.Count(audio.HasEvent), 18);
            Assert.Same(
                new[]
                {
                    Awkward.Events.Class, Awkward.Events.Events_, Awkward.Events._1up, Awkward.Events.Effect击中虎击,
                },
                "class", "events", "1up", "effect.击中/虎击");
            Assert.True(typeof(Awkward.Events).GetProperty("X") == null);
            Assert.Ok(audio.SetSwitch(Awkward.Values.地面.石));
            Assert.Equal(audio.GetSwitchName(Awkward.Switches.地面), "石");
            Assert.Ok(audio.SetSwitch(Awkward.Values.Language.De));
            Assert.Ok(audio.SetParameter(Awkward.Parameters.GetType_, 1));
            Assert.Ok(audio.SetSnapshot(Awkward.Snapshots.Snapshots_, true));
            Assert.Ok(audio.SetVolume(Awkward.Buses.Namespace, 1));
            Assert.Ok(audio.Load(Awkward.Groups.Awkward));
        }

        public static void The_sample_walks_from_right_to_left()
        {
            List<Notice> starts = StartOffline();
            Player.Spawn<Walker>();
            Assert.True(Balance(RunOffline(20)) > 0.9);
            RunOffline(150);
            Assert.True(Balance(RunOffline(30)) < 0.1);
            RunOffline(170);
            Assert.Contains(starts[^1].File!, "gravel");
        }

        public static void The_manuals_scripts_play_in_order()
        {
            List<Notice> starts = StartOffline();
            Player.Spawn<Hero>().Step();
            Player.Spawn<Intro>();
            RunOffline(60);
            Assert.Same(starts.Select(start => start.EventName).Distinct(), "footstep", "click", "tune");
            Assert.Contains(starts[0].File!, "gravel");
            Assert.Same(Player.Console);
        }

        public static void The_manuals_program_prints_what_it_says()
        {
            TextWriter console = Console.Out;
            using var printed = new StringWriter();
            Console.SetOut(printed);
            Offline.Main();
            Console.SetOut(console);
            Assert.Equal(printed.ToString(), "click Finished\n");
        }

        public static void An_imported_clients_stub_plays_its_skill()
        {
            List<Notice> starts = StartOffline("client.bank");
            SkillSounds.PlayHit(new Skill1Stub(), Player.Spawn<EarshotEmitter>());
            SkillSounds.PlayHit(new SkillStub(), Player.Spawn<EarshotEmitter>());
            EarshotAudio.Engine.Play(160);
            Assert.True(RunOffline(10).Max() > 0.01);
            Assert.Same(starts.Select(start => start.EventName).OrderBy(name => name), "skill.1.hit", "sound.160");
            Assert.Same(Player.Console);
        }

        private static string GuidIn(string meta) =>
            Regex.Match(File.ReadAllText(meta), "(?<=guid: )[0-9a-f]{32}").Value;

        // These banks load on demand, and offline that takes no time.
        private static List<Notice> StartOffline(string bank = "audio.bank")
        {
            ComponentTests.Start(options => options.Output = Output.Offline, bank);
            var starts = new List<Notice>();
            EarshotAudio.Noticed += notice =>
                starts.AddRange(new[] { notice }.Where(one => one.Type == NoticeType.Start));
            return starts;
        }

        private static float[] RunOffline(int frames) => Enumerable.Range(0, frames).SelectMany(_ =>
        {
            float[] block = Player.Run(1);
            Assert.Ok(EarshotAudio.Engine.Pull(block));
            return block;
        }).ToArray();

        private static double Balance(float[] stereo) =>
            stereo.Where((_, i) => i % 2 == 1).Sum(sample => sample * sample) / stereo.Sum(sample => sample * sample);
    }
}
