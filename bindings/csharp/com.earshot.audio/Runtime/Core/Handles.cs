#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Earshot
{
    /// <summary>Something in the game that makes sound, and has values of its own.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct SoundObject : IEquatable<SoundObject>
    {
        public SoundObject(ulong bits) => Bits = bits;

        /// <summary>No object: values set on it apply to all, and plays on it share it.</summary>
        public static SoundObject Global => default;

        public ulong Bits { get; }

        public static bool operator ==(SoundObject left, SoundObject right) => left.Equals(right);
        public static bool operator !=(SoundObject left, SoundObject right) => !left.Equals(right);

        public bool Equals(SoundObject other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is SoundObject other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
    }

    /// <summary>One play of an event. It needs no releasing, and goes stale at its end.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Instance : IEquatable<Instance>
    {
        public Instance(ulong bits) => Bits = bits;

        /// <summary>No play.</summary>
        public static Instance None => default;

        public ulong Bits { get; }

        public static bool operator ==(Instance left, Instance right) => left.Equals(right);
        public static bool operator !=(Instance left, Instance right) => !left.Equals(right);

        public bool Equals(Instance other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is Instance other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
    }
}
