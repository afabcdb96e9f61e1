using System;
using System.Linq;
using System.Text;
using static Earshot.Tests.Fixture;

namespace Earshot.Tests
{
    public static class CommandTests
    {
        public static void A_play_is_heard_sample_for_sample_and_noticed()
        {
            using Engine audio = Open();
            SoundObject hero = audio.CreateObject();
            Instance play = audio.Play(160, hero);
            Assert.True(audio.IsPlaying(play));
            Assert.Same(audio.Clip(audio.Render()), Noise);
            Assert.Same(
                audio.Notices(NoticeType.Start, NoticeType.End).Select(notice =>
                    (notice.Frame, notice.Instance, notice.SoundObject, notice.EventName, notice.File, notice.Reason)),
                (0, play, hero, "noise", "noise.wav", Reason.None),
                (ClipFrames, play, hero, "noise", null, Reason.Finished));
            Assert.True(!audio.IsPlaying(play));
            Assert.Equal(audio.Stop(play), Result.Stale);
        }

        public static void Names_and_paths_are_UTF8_both_ways()
        {
            using Engine audio = Open();
            SoundObject hero = audio.NamedObject("英雄");
            Assert.Ok(audio.SetSwitch("surface", "草", hero));
            Assert.Ok(audio.Send("play 足音 on=英雄"));
            Assert.Same(audio.Clip(audio.Render()), Noise.Select(sample => -sample).ToArray());
            Notice start = audio.Notices(NoticeType.Start).Single();
            Assert.Equal((start.Event, start.EventName, start.File), ("足音", "足音", "草.wav"));
            Assert.Equal(audio.GetSwitchName("surface", hero), "草");
            Assert.Ok(audio.UnsetSwitch("surface", hero));
            Assert.Equal(audio.GetSwitch("surface", hero), new SwitchValue("surface", "dirt"));
            Assert.Equal(audio.Send("play 🎵"), Result.Unknown);
            Assert.Contains(audio.GetCommandError(), "🎵");
            Assert.Throws<ArgumentException>(() => audio.Play("noise\0other"));
            Assert.Equal(audio.Play(new string('é', 100_000)), Instance.None);
        }

        public static void A_command_carries_its_frame_its_options_and_its_data()
        {
            using Engine audio = Open();
            audio.Play(new Command { Event = "noise", Frame = 1000, Label = "mine" });
            Assert.Same(audio.Clip(audio.Render(), 1000), Noise);
            Assert.Equal(audio.Notices(NoticeType.End).Single().Label, "mine");
            audio.Play(new Command { Event = "hum", VolumeDb = -20 });
            Assert.Near(audio.Settled(), Level / 10);
            Assert.Ok(audio.Send(new Command(CommandType.Stop) { Bus = "sfx", FadeS = 0.05 }));
            Assert.Equal(audio.Settled(), 0);
            Assert.Ok(audio.Send(new Command(CommandType.Set) { Parameter = "threat", Number = 0.5f }));
            Assert.Equal(audio.GetParameter("threat"), 0.5f);
            Assert.Ok(audio.Send(new Command(CommandType.Signal), Encoding.UTF8.GetBytes("clicked")));
            Assert.Ok(audio.Signal("clicked"));
            audio.Render();
            Assert.Equal(audio.Notices(NoticeType.Start).Count(notice => notice.Event == "noise"), 2);
            Assert.Throws<ArgumentException>(() => audio.Play(new Command(CommandType.Stop)));
        }

        public static void A_handle_pauses_tunes_seeks_and_releases_its_play()
        {
            using Engine audio = Open();
            Instance hum = audio.Play("hum");
            Assert.Ok(audio.Pause(hum));
            Assert.Equal((audio.Settled(), audio.GetStats().Paused), (0, 1u));
            Assert.Ok(audio.Resume(hum));
            Assert.Ok(audio.Tune(hum, -20, 0));
            Assert.Ok(audio.Seek(hum, 5));
            Assert.Near(audio.Settled(), Level / 10);
            Assert.Near(audio.GetPosition(hum).PlayS, 5.2, 0.02);
            Assert.Ok(audio.Release(hum));
            Assert.Equal(audio.Settled(), 0);
        }

        public static void The_mix_is_heard_metered_and_saved()
        {
            using Engine audio = Open();
            Assert.Ok(audio.Music("hum"));
            Assert.Ok(audio.SetVolume("sfx", 0.5f));
            Assert.Ok(audio.SetSnapshot("menu", true, 0));
            Assert.Ok(audio.SetMono(true));
            Assert.Ok(audio.SetParameter("threat", 1));
            audio.Render(96000);
            Assert.Near(audio.GetMeter("master").Rms.Right, Level / 8);
            Assert.Ok(audio.Send(new Command(CommandType.Save)));
            audio.Render();
            foreach (byte[] save in new[] { audio.Notices(NoticeType.Saved).Single().Save!, audio.Save() })
            {
                using Engine later = Open();
                Assert.Ok(later.Restore(save));
                later.Render(96000);
                Assert.Near(later.Settled(), Level / 8);
                Assert.Equal((later.GetVolume("sfx"), later.GetSnapshot("menu"), later.GetMono()), (0.5f, true, true));
                Assert.Ok(later.UnsetParameter("threat"));
                Assert.Equal(later.Restore(save.AsSpan(..^1)), Result.Damaged);
            }
        }

        public static void An_object_is_placed_occluded_and_removed()
        {
            using Engine audio = Open();
            SoundObject thing = audio.CreateObject();
            Assert.Ok(audio.SetListener(new Vector(10, 0, 0)));
            Assert.Ok(audio.Move(thing, new Vector(13, 0, 0)));
            audio.Play("near", thing);
            float[] clear = audio.Render();
            Assert.True(clear[^1] > 0.1 && clear[^2] < 0.01);
            Assert.Ok(audio.Occlude(thing, 1));
            Assert.True(audio.Settled() < clear[^1] * 0.8);
            Assert.Ok(audio.RemoveObject(thing));
            Assert.Equal(audio.Settled(), 0);
        }

        public static void Media_is_loaded_and_listed()
        {
            using Engine audio = Open();
            Assert.True(audio.HasEvent("足音") && !audio.IsReady("足音") && !audio.HasEvent("none"));
            Assert.Ok(audio.Load("forest"));
            Assert.Ok(audio.Load("surface=草"));
            audio.Render();
            Assert.Same(
                audio.Notices(NoticeType.Loaded).Select(notice => notice.What).OrderBy(what => what),
                "forest", "surface=草");
            Assert.True(audio.IsReady("足音"));
            MediaFile file = audio.GetEventFiles("足音").Single(one => one.Path == "草.wav");
            Assert.Equal((file.Bytes, file.Resident, file.Streams), (4ul * ClipFrames, true, false));
            Assert.True(audio.GetFileHolders("草.wav").Any(one => one is { Type: HolderType.Group, What: "forest" }));
            Assert.Ok(audio.Unload(new SwitchValue("surface", "草")));
            Assert.Ok(audio.Unload((GroupId)"forest"));
            audio.Render();
            Assert.Equal(audio.GetFileHolders("草.wav").Length, 0);
        }

        public static void Cues_are_noticed_found_added_and_written_out()
        {
            using Engine audio = Open();
            Instance song = audio.Play("song");
            audio.Render(48000);
            Cue cue = audio.Notices(NoticeType.Cue).Single().Cue;
            Assert.Equal((cue.Key, cue.Data, cue.IsOpen, cue.DueFrame), ("Ü", "赤", true, 24000));
            Assert.Ok(audio.Finish(song, cue.Index));
            Assert.Ok(audio.Calibrate(Offset.Input, 0.25));
            Assert.Ok(audio.SongTimeOfInput(song, audio.Now(), out double songS));
            Assert.Near(songS, audio.GetTime() - audio.GetOffset(Offset.Input));
            Assert.Ok(audio.NearestCue(song, "Ü", 0.75, out CueMatch match));
            Assert.Equal((match.Data, match.ErrorS, match.LengthS), ("赤", 0.25, Constants.OpenLength));
            string data = new('é', 200);
            for (uint i = 1; i <= 20; i++)
            {
                Assert.Ok(audio.AddCue(song, 3, 0, "Q", data, out uint index));
                Assert.Equal(index, i);
            }
            Assert.Ok(audio.GetTimelineText(song, out string text));
            Assert.Equal(text.Split(data).Length, 21);
            Assert.Equal(audio.GetTimelineText(new Instance(1), out _), Result.Stale);
            audio.Render();
            Assert.Equal(audio.Notices(NoticeType.CueEnd).Count, 1);
            Assert.Equal(audio.GetPosition(song).Beat, 3u);
        }

        public static void Notices_can_wait_until_they_are_heard()
        {
            using Engine audio = Open(options => options.NoticesWhenHeard = true);
            audio.Calibrate(Offset.Audio, 0.3);
            audio.Play("noise");
            audio.Render();
            Assert.Equal(audio.Notices(NoticeType.Start).Count, 0);
            audio.Render();
            Assert.Near(audio.Notices(NoticeType.Start).Single().BehindS, 0.1, 0.01);
        }

        public static void Taps_give_an_offset()
        {
            double[] taps = Enumerable.Range(0, 16).Select(beat => beat * 0.5 + 0.04).ToArray();
            Assert.Ok(Engine.EstimateOffset(taps, 0.5, out TapEstimate late));
            Assert.Near(late.OffsetS, 0.04);
            Assert.True(late.IsReliable);
        }

        public static void With_no_device_the_game_runs_on_and_can_open_its_link()
        {
            Assert.Equal(Engine.ListDevices().Length, 0);
            using var audio = new Engine(Bank);
            Assert.Ok(audio.ChooseDevice("gone"));
            Assert.True(audio.GetDevice() == null && !audio.GetStats().HasDevice);
            LinkAddress address = audio.OpenLink("遊戲", "0123456789abcdef");
            Assert.True(address.Port > 0 && address.Token == "0123456789abcdef");
            Assert.Equal(Assert.Throws<EarshotException>(() => audio.OpenLink()).Result, Result.Argument);
            audio.CloseLink();
            Assert.True(audio.OpenLink().Token != address.Token);
        }

        public static void A_bank_that_cannot_be_opened_is_named()
        {
            var failure = Assert.Throws<EarshotException>(() => Open(options => options.BankPath = "无.bank"));
            Assert.Equal(failure.Result, Result.Read);
            Assert.Equal(failure.Message, $"Cannot open 无.bank: {Result.Read.Text()}");
        }
    }
}
