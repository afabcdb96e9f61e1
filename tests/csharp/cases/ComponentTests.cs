using System;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Threading.Tasks;
using Earshot.Unity;
using UnityEngine;

namespace Earshot.Tests
{
    /// <summary>On the stand-in. With no device, sound goes through its mixer.</summary>
    public static class ComponentTests
    {
        private static readonly Vector3 Right = new(3, 0, 0);

        public static void A_source_is_heard_on_the_side_that_Unity_shows()
        {
            Start();
            Transform head = Player.Spawn<EarshotListener>().transform;
            Transform source = Player.Spawn<EarshotEmitter>(Right, ("playOnEnable", "near")).transform;
            Assert.Equal(Side(), "right");
            source.position = new Vector3(-3, 0, 0);
            Assert.Equal(Side(), "left");
            (head.forward, source.position) = (new Vector3(1, 0, 0), new Vector3(0, 0, -3));
            Assert.Equal(Side(), "right");
            head.up = new Vector3(0, -1, 0);
            Assert.Equal(Side(), "left");
            head.position = new Vector3(0, 0, -6);
            Assert.Equal(Side(), "right");
        }

        public static void The_last_listener_listens_from_where_it_is_told()
        {
            Start();
            Player.Spawn<EarshotEmitter>(default, ("playOnEnable", "near"));
            Transform hero = Player.Spawn<EarshotListener>(new Vector3(-3, 0, 0)).transform;
            EarshotListener second = Player.Spawn<EarshotListener>(Right);
            Assert.Equal(Side(), "left");
            second.PositionFrom = hero;
            Assert.Equal(Side(), "right");
            (second.PositionFrom, second.enabled) = (null, false);
            Assert.Equal(Side(), "right");
        }

        public static void A_play_starts_where_its_emitter_was_put_in_that_frame()
        {
            Start();
            Player.Spawn<EarshotEmitter>(new Vector3(-3, 0, 0), ("playOnEnable", "shot")).transform.position = Right;
            float[] first = Player.Run(1);
            Assert.True(first[^1] > 0.1 && first.Where((_, i) => i % 2 == 0).Max() < 0.01);
        }

        public static void A_destroyed_emitter_ends_its_loop_and_lets_its_shot_finish()
        {
            Start();
            EarshotEmitter emitter = Player.Spawn<EarshotEmitter>(Right);
            Task<Outcome>[] plays = { emitter.PlayAsync("near").AsTask(), emitter.PlayAsync("shot").AsTask() };
            UnityEngine.Object.Destroy(emitter.gameObject);
            Assert.Equal(Side(4), "right");
            Assert.Equal(Side(), "silent");
            Assert.Same(
                plays.Select(play => play.IsCompleted ? play.Result.Reason : 0),
                Reason.Stopped, Reason.Finished);
        }

        public static void Emitters_give_their_objects_back_even_if_used_while_disabled()
        {
            Start(options => options.Objects = 2);
            for (int round = 0; round < 4; round++)
            {
                EarshotEmitter emitter = Player.Spawn<EarshotEmitter>(Right);
                emitter.enabled = false;
                emitter.Play("shot");
                Assert.Equal(Side(3), "right");
                Assert.Equal(Side(), "silent");
            }
        }

        public static void An_emitter_that_found_no_object_is_heard_once_there_is_one()
        {
            Start(options => options.Objects = 1);
            EarshotEmitter first = Player.Spawn<EarshotEmitter>(Right);
            EarshotEmitter second = Player.Spawn<EarshotEmitter>(Right);
            first.Stop();
            second.Play("near");
            Assert.Equal(Side(), "silent");
            first.enabled = false;
            Player.Run(2);
            second.Play("near");
            Assert.Equal(Side(), "right");
        }

        public static void One_engine_lives_across_scenes_until_play_mode_ends()
        {
            Start();
            Engine audio = EarshotAudio.Engine;
            Task<Outcome> hum = audio.PlayAsync("hum").AsTask();
            Player.LoadScene();
            Player.Spawn<EarshotAudio>();
            Assert.Equal(Side(), "both");
            Assert.True(EarshotAudio.Engine == audio && Player.All<EarshotAudio>().Count == 1);
            Player.ExitPlayMode();
            Assert.True(audio.IsDisposed && hum.IsCompleted);
            Assert.Equal(EarshotAudio.Engine.Play("hum"), Instance.None);
            Player.EnterPlayMode();
            Assert.Throws<InvalidOperationException>(() => _ = EarshotAudio.Engine);
        }

        public static void A_reload_of_scripts_closes_the_engine_and_opens_another()
        {
            Start();
            Engine before = EarshotAudio.Engine;
            Player.Spawn<EarshotEmitter>(Right, ("playOnEnable", "near"));
            Player.Run(1);
            Player.ReloadScripts();
            Assert.True(before.IsDisposed);
            Assert.Equal(Side(), "right");
            Assert.Equal(EarshotAudio.Engine.GetStats().Instances, 1u);
        }

        public static void A_pause_of_the_application_or_the_editor_needs_no_frame()
        {
            Start();
            Instance held = EarshotAudio.Engine.Play("noise");
            EarshotAudio.Engine.Pause(held);
            EarshotAudio.Engine.Play("hum");
            Player.PauseApplication(false);
            Assert.Equal(Side(), "both");
            Player.PauseApplication(true);
            Player.Mix();
            Assert.Equal(Player.Mix().Max(), 0);
            Player.PauseEditor(true);
            Player.PauseApplication(false);
            Assert.Equal(Player.Mix().Max(), 0);
            Player.PauseEditor(false);
            Assert.Equal(Side(), "both");
            Assert.Equal(EarshotAudio.Engine.GetPosition(held).Status, PlayStatus.Paused);
        }

        public static void The_mixer_is_fed_any_channels_and_after_a_change_of_device()
        {
            Start();
            Player.Spawn<EarshotEmitter>(Right, ("playOnEnable", "near"));
            float right = Player.Run(10)[^1];
            Assert.Near(Player.Run(1, channels: 1)[^1], right / 2);
            Assert.Same(
                Player.Run(1, channels: 6)[^6..].Select(sample => sample > 0.1),
                false, true, false, false, false, false);
            Player.ChangeDevice(44100);
            Assert.Equal((Side(), AudioSettings.outputSampleRate), ("right", 48000));
            AudioSettings.Reset(new AudioConfiguration { sampleRate = 44100 });
            Assert.Equal((Side(), AudioSettings.outputSampleRate), ("right", 48000));
        }

        public static void Mistakes_are_logged_and_the_game_goes_on()
        {
            Start();
            int ends = 0;
            EarshotAudio.Noticed += notice => ends += notice.Type == NoticeType.End ? 1 : 0;
            EarshotAudio.Noticed += notice => Assert.True(notice.Type != NoticeType.Start, "mine");
            Player.Spawn<EarshotEmitter>(default, ("playOnEnable", "nosie"));
            EarshotAudio.Engine.Play(7);
            EarshotAudio.Engine.Play("noise");
            Player.Run(10);
            Assert.Same(
                Player.Console, "Earshot: refused, unknown: 7", "Earshot: the bank has no event \"nosie\"", "mine");
            Assert.Equal(ends, 1);
        }

        public static void A_missing_bank_is_one_error_and_silence()
        {
            Start(bank: "none.bank");
            Player.Spawn<EarshotEmitter>(Right, ("playOnEnable", "near")).Play("shot");
            Assert.Equal(Side(), "silent");
            Assert.Contains(Player.Console.Single(), "none.bank");
        }

        public static void On_Android_the_bank_is_unpacked_once_for_each_build()
        {
            using (ZipArchive apk = ZipFile.Open("base.apk", ZipArchiveMode.Create))
            {
                apk.CreateEntryFromFile(Fixture.Bank, "assets/data/音.bank");
            }
            Application.temporaryCachePath = "cache";
            DateTime mark = new(2020, 1, 1);
            foreach ((string build, bool isKept) in new[] { ("a", false), ("a", true), ("b", false) })
            {
                Application.buildGUID = build;
                Start(bank: @"data\音.bank", assets: $"jar:file://{Path.GetFullPath("base.apk")}!/assets");
                EarshotAudio.Engine.Play("hum");
                Assert.Equal(Side(), "both");
                Player.ExitPlayMode();
                string copy = Directory.GetFiles("cache/earshot").Single();
                Assert.Equal(File.GetLastWriteTime(copy) == mark, isKept);
                File.SetLastWriteTime(copy, mark);
            }
        }

        internal static void Start(
            Action<EngineOptions>? configure = null, string? bank = null, string assets = ".")
        {
            Player.EnterPlayMode();
            (Application.streamingAssetsPath, Application.isEditor) = (assets, assets == ".");
            EarshotAudio.Configuring += configure;
            Player.Spawn<EarshotAudio>(default, ("bank", bank ?? Path.GetFileName(Fixture.Bank)));
        }

        private static string Side(int frames = 10)
        {
            float[] sound = Player.Run(frames);
            return (sound[^2] > 0.05, sound[^1] > 0.05) switch
            {
                (true, true) => "both",
                (true, false) => "left",
                (false, true) => "right",
                _ => "silent",
            };
        }
    }
}
