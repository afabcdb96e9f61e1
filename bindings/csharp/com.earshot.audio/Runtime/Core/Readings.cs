#nullable enable
using System.Runtime.InteropServices;

namespace Earshot
{
    // These are laid out as in C, where a bool is a byte, so the order of their members matters.

    /// <summary>Metres. The axes are right-handed: at first the listener faces -z.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vector
    {
        public Vector(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public float X { get; }
        public float Y { get; }
        public float Z { get; }
    }

    /// <summary>The engine as of its last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Stats
    {
        public long Frame { get; }
        public uint Instances { get; }
        public uint Paused { get; }
        public uint Looping { get; }
        public uint RealVoices { get; }
        public uint VirtualVoices { get; }
        public uint LoadsPending { get; }
        public ulong MediaBytes { get; }
        public ulong DroppedNotices { get; }
        public Simd Simd { get; }
        private readonly byte sounding;
        private readonly byte hasDevice;
        private readonly byte captureHasFailed;

        public bool Sounding => sounding != 0;
        public bool HasDevice => hasDevice != 0;
        public bool CaptureHasFailed => captureHasFailed != 0;
    }

    /// <summary>Where a play has got to. With the status Gone, the rest is 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Position
    {
        public PlayStatus Status { get; }
        public double PlayS { get; }
        public double SongS { get; }
        public double Speed { get; }
        public double Bpm { get; }
        public double Beats { get; }
        public int Bar { get; }
        public uint Beat { get; }
        public uint BeatsPerBar { get; }
    }

    /// <summary>An amplitude for each ear.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Levels
    {
        public float Left { get; }
        public float Right { get; }
    }

    /// <summary>What leaves a bus.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Meter
    {
        public Levels Peak { get; }
        public Levels Rms { get; }
    }

    /// <summary>How late a player taps.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TapEstimate
    {
        public double OffsetS { get; }
        public double UncertaintyS { get; }
        public double SpreadS { get; }
        public uint TapsUsed { get; }
        private readonly byte isReliable;

        public bool IsReliable => isReliable != 0;
    }

    /// <summary>Which play a game's own source is asked for, and from which frame of it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct SourceCall
    {
        public Instance Instance { get; }
        public SoundObject SoundObject { get; }
        public long Frame { get; }
    }
}
