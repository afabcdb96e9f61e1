using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;
using static Earshot.Tests.Fixture;

namespace Earshot.Tests
{
    /// <summary>Disposal, and the game's hooks.</summary>
    public static class LifeTests
    {
        private static readonly Lazy<string> PluginBank = new(() => Cook("plugins", @"
buses: {radio: {effects: [{custom: gain, by: 2}]}}
events: {own: {source: steady, bus: radio}}"));

        public static void Every_call_after_dispose_is_harmless()
        {
            Engine audio = Open();
            audio.Play("noise");
            audio.Render();
            Notice start = audio.Notices(NoticeType.Start).Single();
            audio.Dispose();
            Assert.Throws<ObjectDisposedException>(() => _ = start.File);
            var throwers = new SortedSet<string>();
            foreach (MethodInfo method in typeof(Engine).GetMethods().Where(CanBeInvoked))
            {
                try
                {
                    object? result = method.Invoke(audio, method.GetParameters()
                        .Select(one => one.ParameterType == typeof(string) ? "a" : (object?)null).ToArray());
                    Assert.True(result is not Result.Ok, method.Name);
                }
                catch (TargetInvocationException failure)
                    when (failure.InnerException is ObjectDisposedException or EarshotException)
                {
                    throwers.Add(method.Name);
                }
            }
            Assert.Same(throwers, "LoadAsync", "OpenLink", "PlayAsync", "Save");
            float[] stereo = { 1, 1 };
            Assert.Equal(audio.Pull(stereo), Result.Argument);
            Assert.Same(stereo, 0, 0);
        }

        public static void Dispose_waits_for_a_pull_that_is_under_way()
        {
            using var isInside = new ManualResetEventSlim();
            var heap = new Heap();
            Engine audio = null!;
            int blocksInside = 0;
            audio = OpenPlugins(new Steady(() =>
            {
                isInside.Set();
                SpinWait.SpinUntil(() => audio.IsDisposed);
                Thread.Sleep(20);
                blocksInside = heap.Blocks;
            }), heap: heap);
            audio.Play("own");
            var puller = new Thread(() => audio.Render(256));
            puller.Start();
            isInside.Wait();
            int blocks = heap.Blocks;
            audio.Dispose();
            puller.Join();
            Assert.Equal((blocksInside, heap.Blocks), (blocks, 0));
        }

        public static void A_forgotten_engine_is_freed()
        {
            var heap = new Heap();
            var opener = new Thread(() => Open(options => options.Allocator = heap));
            opener.Start();
            opener.Join();
            Assert.True(heap.Allocations > 0);
            Assert.True(SpinWait.SpinUntil(() =>
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
                return heap.Blocks == 0;
            }, 10_000));
        }

        public static void A_bank_is_read_and_reloaded_from_a_pack_on_the_games_clock()
        {
            using var pack = new MemoryStream(new byte[7].Concat(File.ReadAllBytes(Bank)).ToArray());
            using Engine audio = Open(options =>
                (options.BankPath, options.Reader, options.Timer) = (null, new StreamBankReader(pack, 7), () => 42));
            GC.Collect();
            audio.Play("足音");
            Assert.Same(audio.Clip(audio.Render()), Noise);
            Assert.Equal(audio.Now(), 42);
            Assert.Equal(audio.ReloadBank(new StreamBankReader(pack)), Result.NotABank);
            Assert.Ok(audio.ReloadBank(new StreamBankReader(pack, 7)));
        }

        public static void The_games_source_goes_through_its_effect()
        {
            var gains = new List<Gain>();
            using (Engine audio = OpenPlugins(new Steady(() => { }), gains))
            {
                audio.Play("own");
                Assert.Near(audio.Settled(), 2 * Level);
            }
            Assert.True(gains.Single().IsDisposed);
        }

        public static void An_exception_in_a_hook_is_kept_and_does_not_cross_C()
        {
            using Engine audio = OpenPlugins(new Steady(() => throw new IOException("broken")));
            audio.Play("own");
            Assert.Equal(audio.Render().Max(), 0);
            Assert.Equal(audio.HookException?.Message, "broken");
            var failure = Assert.Throws<EarshotException>(() =>
                Open(options => options.Reader = new StreamBankReader(new MemoryStream(), -1)));
            Assert.True(failure.InnerException is ArgumentOutOfRangeException);
        }

        private static bool CanBeInvoked(MethodInfo method) =>
            !method.IsStatic && !method.GetParameters().Any(one => one.ParameterType.IsByRefLike);

        private static Engine OpenPlugins(ISource source, List<Gain>? gains = null, Heap? heap = null) =>
            Open(options =>
            {
                (options.BankPath, options.Allocator) = (PluginBank.Value, heap);
                options.Sources["steady"] = source;
                options.Effects["gain"] = settings =>
                {
                    var gain = new Gain(settings["by"]);
                    gains?.Add(gain);
                    return gain;
                };
            });

        private sealed class Heap : IAllocator
        {
            private int allocations;
            private int releases;

            public int Allocations => Volatile.Read(ref allocations);
            public int Blocks => Allocations - Volatile.Read(ref releases);

            public IntPtr Allocate(nuint bytes)
            {
                Interlocked.Increment(ref allocations);
                return Marshal.AllocHGlobal((nint)bytes);
            }

            public void Release(IntPtr memory)
            {
                Interlocked.Add(ref releases, memory == IntPtr.Zero ? 0 : 1);
                Marshal.FreeHGlobal(memory);
            }
        }

        private sealed class Steady : ISource
        {
            private readonly Action first;

            public Steady(Action first) => this.first = first;

            public bool IsStereo => true;

            public int Read(in SourceCall request, Span<float> left, Span<float> right)
            {
                first();
                left.Fill(Level);
                right.Fill(Level);
                return left.Length;
            }
        }

        private sealed class Gain : IEffect, IDisposable
        {
            private readonly float factor;

            public Gain(float factor) => this.factor = factor;

            public bool IsDisposed { get; private set; }

            public bool Process(Span<float> left, Span<float> right)
            {
                for (int i = 0; i < left.Length; i++)
                {
                    (left[i], right[i]) = (left[i] * factor, right[i] * factor);
                }
                return false;
            }

            public void Dispose() => IsDisposed = true;
        }
    }
}
