using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Earshot.Tests.Fixture;

namespace Earshot.Tests
{
    public static class AwaitTests
    {
        public static void An_end_a_refusal_and_silence_all_complete_with_no_poll()
        {
            using Engine audio = Open();
            SoundObject gone = audio.CreateObject();
            audio.RemoveObject(gone);
            Task<Outcome>[] plays =
            {
                audio.PlayAsync("noise").AsTask(),
                audio.PlayAsync("quiet").AsTask(),
                audio.PlayAsync(new Command { Event = "hum" }, out Instance hum).AsTask(),
                audio.PlayAsync("caseless").AsTask(),
                audio.PlayAsync("none").AsTask(),
                audio.PlayAsync("noise", gone).AsTask(),
                audio.PlayAsync(new Command { Event = "hum", VolumeDb = float.NaN }, out _).AsTask(),
            };
            audio.Render(1000);
            audio.Stop(hum);
            audio.Render();
            Assert.True(!plays[0].IsCompleted);
            audio.Update();
            Assert.Same(
                plays.Select(Text), "Done (Finished)", "Done (Finished)", "Done (Stopped)",
                "Refused (NoCase)", "Refused (Unknown)", "Refused (Unknown)", "Refused (None)");
            Assert.Equal(audio.Notices(NoticeType.End, NoticeType.Refused).Count, 6);
        }

        public static void A_full_engine_refuses()
        {
            using Engine audio = Open(options => options.Commands = 1);
            audio.Play(new Command { Event = "noise", Frame = 48000 });
            Task<Outcome> play = audio.PlayAsync(new Command { Event = "noise", Frame = 48000 }, out _).AsTask();
            audio.Update();
            Assert.Equal(Text(play), "Refused (Instances)");
        }

        public static void What_follows_an_await_goes_out_with_the_same_update()
        {
            using Engine audio = Open();
            async Task Twice()
            {
                await audio.PlayAsync("noise");
                await audio.PlayAsync("noise");
            }
            SynchronizationContext.SetSynchronizationContext(new DeafContext());
            Task twice = Twice();
            SynchronizationContext.SetSynchronizationContext(null);
            audio.Render();
            Assert.Equal(audio.Notices(NoticeType.End).Count, 1);
            Assert.True(audio.Render().Max() > 0.1);
            audio.Update();
            Assert.True(twice.IsCompletedSuccessfully);
        }

        public static void A_loop_over_a_failing_play_takes_a_turn_a_frame_and_ends_on_dispose()
        {
            using Engine audio = Open();
            int turns = 0;
            async Task Loop()
            {
                for (; ; turns++)
                {
                    await audio.PlayAsync("none");
                }
            }
            Task loop = Loop();
            audio.Update();
            audio.Update();
            Assert.Equal(turns, 2);
            audio.Dispose();
            Assert.True(loop.Exception?.InnerException is ObjectDisposedException);
        }

        public static void A_load_completes_when_it_is_ready_or_refused()
        {
            using Engine audio = Open(options => options.IoDelayS = 0.3);
            using Engine small = Open(options => options.MemoryBytes = 40_000);
            Task<Outcome>[] loads = new[] { audio, small }.Select(one => one.LoadAsync("forest").AsTask())
                .Append(audio.LoadAsync("none").AsTask()).ToArray();
            audio.Render();
            audio.Update();
            Assert.True(!loads[0].IsCompleted);
            audio.Render(48000);
            small.Render();
            audio.Update();
            small.Update();
            Assert.Same(loads.Select(Text), "Done (None)", "Refused (Budget)", "Refused (Unknown)");
        }

        public static void A_reload_that_drops_a_group_refuses_its_load()
        {
            string path = Cook("changing", Project);
            using Engine audio = Open(options => (options.BankPath, options.IoDelayS) = (path, 5));
            Task<Outcome> load = audio.LoadAsync("forest").AsTask();
            audio.Render();
            Cook("changing", Project.Replace("forest", "desert"));
            Assert.Ok(audio.ReloadBank());
            audio.Render();
            audio.Update();
            Assert.Equal(Text(load), "Refused (Unknown)");
        }

        public static void Dispose_completes_all_that_waits()
        {
            using Engine audio = Open();
            Task<Outcome>[] all = { audio.PlayAsync("hum").AsTask(), audio.LoadAsync("forest").AsTask() };
            audio.Dispose();
            Assert.Same(all.Select(Text), "Disposed (None)", "Disposed (None)");
        }

        public static void Plays_polls_and_awaits_allocate_nothing()
        {
            using Engine audio = Open();
            float[] stereo = new float[4 * ClipFrames];
            SoundObject hero = audio.CreateObject();
            int letters = 0;
            void Frame(EventId id)
            {
                audio.Play(id, hero);
                audio.Play(new Command { Event = id, PitchSt = 1, FadeS = 0.01 });
                audio.Move(hero, new Vector(1, 2, 3));
                ValueTask<Outcome> awaited = audio.PlayAsync("noise");
                audio.Update();
                audio.Pull(stereo);
                audio.Update();
                while (audio.Poll(out Notice notice))
                {
                    letters += notice.Event == "noise" ? notice.EventName!.Length : 0;
                }
                letters += awaited.IsCompleted ? (int)awaited.Result.Reason : int.MinValue;
            }
            Frame("noise");
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 50; frame++)
            {
                Frame("足音"); // not met before, as its strings are not read
            }
            Assert.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            Assert.Equal(letters, 6 * 5 + 1 + 50 * (2 * 5 + 1));
        }

        private static string Text(Task<Outcome> task) => task.IsCompleted ? $"{task.Result}" : "waiting";

        private sealed class DeafContext : SynchronizationContext
        {
            public override void Post(SendOrPostCallback d, object? state) { }
        }
    }
}
