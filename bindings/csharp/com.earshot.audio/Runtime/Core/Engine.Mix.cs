#nullable enable
using System;
using Earshot.Interop;

namespace Earshot
{
    // The mix, and the saves that keep it.
    public sealed unsafe partial class Engine
    {
        /// <summary>The player's slider, normally 0 to 1, whose square is the gain.</summary>
        public Result SetVolume(BusId bus, float slider)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_set_volume(call.Engine, bus.Bits, slider);
        }

        public float GetVolume(BusId bus)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_get_volume(call.Engine, bus.Bits);
        }

        public Result SetSnapshot(SnapshotId id, bool isOn, double fadeS = Constants.DefaultFade)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_set_snapshot(call.Engine, id.Bits, Native.Flag(isOn), fadeS);
        }

        public bool GetSnapshot(SnapshotId id)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_get_snapshot(call.Engine, id.Bits) != 0;
        }

        /// <summary>Sends the same mix to both ears.</summary>
        public Result SetMono(bool isOn)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_set_mono(call.Engine, Native.Flag(isOn));
        }

        public bool GetMono()
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_get_mono(call.Engine) != 0;
        }

        public Meter GetMeter(BusId bus)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_get_meter(call.Engine, bus.Bits);
        }

        /// <summary>Sends the batch, and waits for the mixer's next step.</summary>
        /// <exception cref="EarshotException">The mixer is not running, or is disposed.</exception>
        public byte[] Save(SaveParts parts = SaveParts.All)
        {
            using Gate.Call call = gate.Enter();
            for (byte[] save = new byte[4096]; ;)
            {
                Result result;
                nuint bytes;
                fixed (byte* into = save)
                {
                    result = Native.ear_save(call.Engine, parts, into, (nuint)save.Length, out bytes);
                }
                if (result == Result.Ok)
                {
                    return save.AsSpan(0, (int)bytes).ToArray();
                }
                save = result == Result.Full && (int)bytes > save.Length
                    ? new byte[bytes]
                    : throw new EarshotException(result, "Cannot save");
            }
        }

        public Result Restore(ReadOnlySpan<byte> save)
        {
            using Gate.Call call = gate.Enter();
            fixed (byte* bytes = &Native.First(save))
            {
                return Native.ear_restore(call.Engine, bytes, (nuint)save.Length);
            }
        }
    }
}
