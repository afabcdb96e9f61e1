#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Earshot.Interop
{
    /// <summary>The strings and the objects that an engine points to, until it is destroyed.</summary>
    internal sealed class Lent
    {
        private readonly List<IntPtr> texts = new();
        private readonly List<GCHandle> hooks = new();
        private Exception? failure;

        public Exception? Failure => Volatile.Read(ref failure);

        public void Fail(Exception exception) =>
            Interlocked.CompareExchange(ref failure, exception, null);

        public IntPtr Text(string? text)
        {
            IntPtr copy = Marshal.StringToCoTaskMemUTF8(Utf8.WithoutNul(text));
            lock (texts)
            {
                texts.Add(copy);
            }
            return copy;
        }

        /// <summary>The `user` pointer for one of the game's hooks.</summary>
        public IntPtr User(object target)
        {
            var handle = GCHandle.Alloc(new Hook(target, this));
            lock (hooks)
            {
                hooks.Add(handle);
            }
            return GCHandle.ToIntPtr(handle);
        }

        public void Free()
        {
            texts.ForEach(Marshal.FreeCoTaskMem);
            hooks.ForEach(handle => handle.Free());
            texts.Clear();
            hooks.Clear();
        }
    }

    internal sealed class Hook
    {
        public Hook(object target, Lent owner) => (Target, Owner) = (target, owner);

        public object Target { get; }
        public Lent Owner { get; }

        public static Hook At(IntPtr user) => (Hook)GCHandle.FromIntPtr(user).Target!;
    }
}
