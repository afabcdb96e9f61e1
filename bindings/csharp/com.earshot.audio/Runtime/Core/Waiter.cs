#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using System.Threading.Tasks.Sources;

namespace Earshot
{
    /// <summary>What stands behind one await. It goes back to its pool when its result is read.</summary>
    internal sealed class Waiter : IValueTaskSource<Outcome>
    {
        private readonly Stack<Waiter> pool;
        private ManualResetValueTaskSourceCore<Outcome> core;

        private Waiter(Stack<Waiter> pool) => this.pool = pool;

        public Outcome Outcome { get; set; }

        public ValueTask<Outcome> Task => new(this, core.Version);

        public static Waiter From(Stack<Waiter> pool)
        {
            lock (pool)
            {
                return pool.Count > 0 ? pool.Pop() : new Waiter(pool);
            }
        }

        public void Resume() => core.SetResult(Outcome);

        public ValueTaskSourceStatus GetStatus(short token) => core.GetStatus(token);

        public Outcome GetResult(short token)
        {
            Outcome outcome = core.GetResult(token);
            core.Reset();
            lock (pool)
            {
                pool.Push(this);
            }
            return outcome;
        }

        // Posting to Unity's context would cost a frame, and could run after play mode has ended.
        public void OnCompleted(
            Action<object?> continuation, object? state, short token,
            ValueTaskSourceOnCompletedFlags flags) => core.OnCompleted(
                continuation, state, token,
                flags & ~ValueTaskSourceOnCompletedFlags.UseSchedulingContext);
    }
}
