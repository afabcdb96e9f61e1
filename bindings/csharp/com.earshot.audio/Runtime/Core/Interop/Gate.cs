#nullable enable
using System;
using System.Threading;

namespace Earshot.Interop
{
    /// <summary>
    /// Keeps ear_destroy from running under another call, with no lock for the audio thread to wait
    /// on. Once it is closed, calls get NULL, which every C function takes. A SafeHandle would throw
    /// at them instead, and could leave ear_destroy to the audio thread.
    /// </summary>
    internal sealed class Gate
    {
        private IntPtr engine;
        private int calls;

        public bool IsClosed => Volatile.Read(ref engine) == IntPtr.Zero;

        public void Open(IntPtr created) => engine = created;

        /// <summary>Waits for the calls under way. Only the first caller gets the engine.</summary>
        public IntPtr Close()
        {
            IntPtr closed = Interlocked.Exchange(ref engine, IntPtr.Zero);
            for (var wait = new SpinWait(); Volatile.Read(ref calls) > 0;)
            {
                wait.SpinOnce();
            }
            return closed;
        }

        public Call Enter()
        {
            if (IsClosed)
            {
                return default; // uncounted, so that busy callers cannot keep Close waiting
            }
            Interlocked.Increment(ref calls);
            return new Call(this, Volatile.Read(ref engine));
        }

        public readonly ref struct Call
        {
            private readonly Gate? gate;

            public Call(Gate gate, IntPtr engine)
            {
                this.gate = gate;
                Engine = engine;
            }

            public IntPtr Engine { get; }

            public void Dispose()
            {
                if (gate != null)
                {
                    Interlocked.Decrement(ref gate.calls);
                }
            }
        }
    }
}
