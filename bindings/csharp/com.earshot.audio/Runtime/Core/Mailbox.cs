#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Earshot.Interop;

namespace Earshot
{
    /// <summary>Takes an engine's notices, for the game's polls and for what it awaits.</summary>
    internal sealed class Mailbox
    {
        /// <summary>A game that only awaits never polls, so older notices are dropped.</summary>
        private const int MostCarriedOver = 4096;

        private readonly Gate gate;
        private readonly Texts texts;
        private readonly bool waitsUntilHeard;
        private readonly Stack<Waiter> pool = new();

        // `unread` is also the lock of these four.
        private readonly Queue<Notice> unread = new(64);
        private readonly Dictionary<ulong, Waiter> plays = new();
        private readonly List<(GroupId Group, Waiter Waiter)> loads = new();
        private readonly Queue<Waiter> answered = new();

        public Mailbox(Gate gate, Texts texts, bool waitsUntilHeard) =>
            (this.gate, this.texts, this.waitsUntilHeard) = (gate, texts, waitsUntilHeard);

        public bool Poll(out Notice notice)
        {
            lock (unread)
            {
                return unread.TryDequeue(out notice) || Take(out notice);
            }
        }

        /// <summary>Sends a play or a load, under the lock so that no poll can take its answer first.</summary>
        public ValueTask<Outcome> SendAndWait(in Command command, out Instance play)
        {
            lock (unread)
            {
                using Gate.Call call = gate.Enter();
                if (call.Engine == IntPtr.Zero)
                {
                    throw new ObjectDisposedException(nameof(Engine));
                }
                var waiter = Waiter.From(pool);
                Result result = Native.ear_send(call.Engine, command.ToNative(), out play);
                if (result != Result.Ok)
                {
                    Answer(waiter, OutcomeKind.Refused, ReasonFor(result));
                }
                else if (command.Group is GroupId group && command.Type == CommandType.Load)
                {
                    loads.Add((group, waiter));
                }
                else
                {
                    plays.Add(play.Bits, waiter);
                }
                return waiter.Task;
            }
        }

        /// <summary>
        /// Resumes what has been answered, with no lock held. What that code awaits in turn waits for
        /// the next call, so a loop over a play that always fails cannot hang a frame.
        /// </summary>
        public void Resume()
        {
            for (int left = Collect(); left > 0; left--)
            {
                Waiter? waiter;
                lock (unread)
                {
                    answered.TryDequeue(out waiter);
                }
                waiter?.Resume();
            }
        }

        /// <summary>For after the gate has closed.</summary>
        public void Close()
        {
            lock (unread)
            {
                foreach (Waiter waiter in plays.Values)
                {
                    Answer(waiter, OutcomeKind.Disposed, Reason.None);
                }
                loads.ForEach(load => Answer(load.Waiter, OutcomeKind.Disposed, Reason.None));
                plays.Clear();
                loads.Clear();
                unread.Clear();
            }
            Resume();
        }

        private static Reason ReasonFor(Result result) => result switch
        {
            Result.Unknown or Result.Stale => Reason.Unknown,
            Result.Full or Result.Memory => Reason.Instances,
            _ => Reason.None,
        };

        private int Collect()
        {
            lock (unread)
            {
                while (unread.Count > MostCarriedOver)
                {
                    unread.Dequeue();
                }
                while (plays.Count + loads.Count > 0 && Take(out Notice notice))
                {
                    unread.Enqueue(notice);
                }
                return answered.Count;
            }
        }

        private unsafe bool Take(out Notice notice)
        {
            using Gate.Call call = gate.Enter();
            byte hasOne = waitsUntilHeard
                ? Native.ear_poll_heard(call.Engine, out NativeNotice raw)
                : Native.ear_poll(call.Engine, out raw);
            if (hasOne == 0)
            {
                notice = default;
                return false;
            }
            byte[]? save = raw.Data == IntPtr.Zero
                ? null
                : new ReadOnlySpan<byte>((void*)raw.Data, (int)raw.Bytes).ToArray();
            notice = new Notice(raw, texts, save);
            if (raw.Type is NoticeType.End or NoticeType.Refused or NoticeType.Loaded)
            {
                AnswerWith(raw);
            }
            return true;
        }

        private void AnswerWith(in NativeNotice notice)
        {
            var kind = notice.Type == NoticeType.Refused ? OutcomeKind.Refused : OutcomeKind.Done;
            if (plays.Remove(notice.Instance.Bits, out Waiter? waiter))
            {
                Answer(waiter, kind, notice.Reason);
            }
            bool isOfLoad = notice.Event == IntPtr.Zero && notice.What != IntPtr.Zero
                && notice.Value == Ids.None;
            for (int i = 0; isOfLoad && i < loads.Count; i++)
            {
                if (loads[i].Group.Bits == notice.Id)
                {
                    Answer(loads[i].Waiter, kind, notice.Reason);
                    loads.RemoveAt(i);
                    return;
                }
            }
        }

        private void Answer(Waiter waiter, OutcomeKind kind, Reason reason)
        {
            waiter.Outcome = new Outcome(kind, reason);
            answered.Enqueue(waiter);
        }
    }
}
