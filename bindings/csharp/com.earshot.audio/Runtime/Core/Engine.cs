#nullable enable
using System;
using Earshot.Interop;

namespace Earshot
{
    /// <summary>
    /// One bank, playing. Any thread may call it, and the C headers are the reference for what each
    /// call does. Once it is disposed, commands give <see cref="Result.Argument"/> and questions
    /// give nothing, so the order in which a game shuts down does not matter.
    /// </summary>
    public sealed unsafe partial class Engine : IDisposable
    {
        private readonly Gate gate = new();
        private readonly Lent lent = new();
        private readonly Texts texts;
        private readonly Mailbox mailbox;

        /// <summary>Opens a bank, to play on the sound device.</summary>
        /// <exception cref="EarshotException">It cannot be opened.</exception>
        public Engine(string bankPath) : this(new EngineOptions { BankPath = bankPath }) { }

        /// <exception cref="EarshotException">The bank cannot be opened with these.</exception>
        public Engine(EngineOptions options) : this(options.NoticesWhenHeard)
        {
            try
            {
                gate.Open(Creation.Create(options, lent));
            }
            catch
            {
                lent.Free();
                throw;
            }
        }

        private Engine(bool noticesWhenHeard)
        {
            texts = new Texts(gate);
            mailbox = new Mailbox(gate, texts, noticesWhenHeard);
        }

        ~Engine() => Destroy();

        /// <summary>A disposed engine, for a game that goes on without sound.</summary>
        public static Engine Closed { get; } = new(noticesWhenHeard: false);

        public bool IsDisposed => gate.IsClosed;

        /// <summary>The first exception that one of the game's hooks threw.</summary>
        public Exception? HookException => lent.Failure;

        /// <summary>Waits for calls under way, frees everything, and resumes all that awaits.</summary>
        public void Dispose()
        {
            Destroy();
            GC.SuppressFinalize(this);
            mailbox.Close();
        }

        /// <summary>Once a frame: resumes the awaits that are over, then sends the batch.</summary>
        public void Update()
        {
            mailbox.Resume();
            using Gate.Call call = gate.Enter();
            Native.ear_update(call.Engine);
        }

        /// <summary>Takes the oldest notice, or returns false.</summary>
        public bool Poll(out Notice notice) => mailbox.Poll(out notice);

        /// <summary>Fills interleaved stereo, or clears it on failure. One thread at a time.</summary>
        public Result Pull(Span<float> stereo)
        {
            using Gate.Call call = gate.Enter();
            Result result = Result.Argument;
            if (stereo.Length % 2 == 0)
            {
                fixed (float* samples = stereo)
                {
                    result = Native.ear_pull(call.Engine, samples, (nuint)stereo.Length / 2);
                }
            }
            if (result != Result.Ok)
            {
                stereo.Clear();
            }
            return result;
        }

        /// <summary>How many frames of Pull's output come before frame 0 of the clock.</summary>
        public uint GetPullDelayFrames()
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_pull_delay_frames(call.Engine);
        }

        public Stats GetStats()
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_get_stats(call.Engine);
        }

        /// <summary>Takes a new bank while playing: from a reader, or else from the same path.</summary>
        public Result ReloadBank(IBankReader? reader = null)
        {
            using Gate.Call call = gate.Enter();
            if (reader == null || call.Engine == IntPtr.Zero)
            {
                return Native.ear_reload_bank(call.Engine, null);
            }
            NativeReader hook = HostCallbacks.Reader(reader, lent);
            return Native.ear_reload_bank(call.Engine, &hook);
        }

        private void Destroy()
        {
            IntPtr engine = gate.Close();
            if (engine != IntPtr.Zero)
            {
                Native.ear_destroy(engine);
                lent.Free();
            }
        }
    }
}
