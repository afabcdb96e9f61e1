#nullable enable
using System;
using System.Collections.Generic;

namespace Earshot.Interop
{
    /// <summary>The engine's strings last as long as it does, so each is decoded once.</summary>
    internal sealed class Texts
    {
        private readonly Dictionary<long, string> known = new();
        private readonly Gate gate;

        public Texts(Gate gate) => this.gate = gate;

        public string? At(IntPtr address)
        {
            using Gate.Call call = gate.Enter();
            return At(address, call);
        }

        public string? At(IntPtr address, Gate.Call call)
        {
            if (address == IntPtr.Zero)
            {
                return null;
            }
            lock (known)
            {
                if (!known.TryGetValue((long)address, out string? text))
                {
                    text = call.Engine != IntPtr.Zero
                        ? Utf8.Read(address)
                        : throw new ObjectDisposedException(nameof(Engine));
                    known.Add((long)address, text);
                }
                return text;
            }
        }
    }
}
