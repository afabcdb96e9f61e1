#nullable enable
using System;
using System.Globalization;
using Earshot.Interop;

namespace Earshot
{
    /// <summary>Each kind of name has its own type of id, to which a string converts.</summary>
    public static class Ids
    {
        public const ulong None = ulong.MaxValue;

        /// <summary>The id of a name. All digits give that number, and null gives None.</summary>
        public static ulong Of(string? name)
        {
            using var text = new Utf8(name);
            return Native.ear_id_of(text.Bytes);
        }

        internal static string Text(ulong bits) => bits <= uint.MaxValue
            ? bits.ToString(CultureInfo.InvariantCulture)
            : $"0x{bits:X16}";
    }

    /// <summary>An event, by its name or its numeric <c>id</c>.</summary>
    public readonly struct EventId : IEquatable<EventId>
    {
        public EventId(ulong bits) => Bits = bits;

        public static EventId None => new(Ids.None);

        public ulong Bits { get; }

        public static implicit operator EventId(string name) => new(Ids.Of(name));
        public static implicit operator EventId(int number) => new((uint)number);
        public static implicit operator EventId(uint number) => new(number);
        public static bool operator ==(EventId left, EventId right) => left.Equals(right);
        public static bool operator !=(EventId left, EventId right) => !left.Equals(right);

        public bool Equals(EventId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is EventId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => Ids.Text(Bits);
    }

    /// <summary>A group, which a level loads with one command.</summary>
    public readonly struct GroupId : IEquatable<GroupId>
    {
        public GroupId(ulong bits) => Bits = bits;

        public static GroupId None => new(Ids.None);

        public ulong Bits { get; }

        public static implicit operator GroupId(string name) => new(Ids.Of(name));
        public static bool operator ==(GroupId left, GroupId right) => left.Equals(right);
        public static bool operator !=(GroupId left, GroupId right) => !left.Equals(right);

        public bool Equals(GroupId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is GroupId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => Ids.Text(Bits);
    }

    /// <summary>A bus.</summary>
    public readonly struct BusId : IEquatable<BusId>
    {
        public BusId(ulong bits) => Bits = bits;

        public static BusId None => new(Ids.None);

        public ulong Bits { get; }

        public static implicit operator BusId(string name) => new(Ids.Of(name));
        public static bool operator ==(BusId left, BusId right) => left.Equals(right);
        public static bool operator !=(BusId left, BusId right) => !left.Equals(right);

        public bool Equals(BusId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is BusId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => Ids.Text(Bits);
    }

    /// <summary>A snapshot of the mix.</summary>
    public readonly struct SnapshotId : IEquatable<SnapshotId>
    {
        public SnapshotId(ulong bits) => Bits = bits;

        public static SnapshotId None => new(Ids.None);

        public ulong Bits { get; }

        public static implicit operator SnapshotId(string name) => new(Ids.Of(name));
        public static bool operator ==(SnapshotId left, SnapshotId right) => left.Equals(right);
        public static bool operator !=(SnapshotId left, SnapshotId right) => !left.Equals(right);

        public bool Equals(SnapshotId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is SnapshotId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => Ids.Text(Bits);
    }

    /// <summary>A parameter.</summary>
    public readonly struct ParameterId : IEquatable<ParameterId>
    {
        public ParameterId(ulong bits) => Bits = bits;

        public static ParameterId None => new(Ids.None);

        public ulong Bits { get; }

        public static implicit operator ParameterId(string name) => new(Ids.Of(name));
        public static bool operator ==(ParameterId left, ParameterId right) => left.Equals(right);
        public static bool operator !=(ParameterId left, ParameterId right) => !left.Equals(right);

        public bool Equals(ParameterId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is ParameterId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => Ids.Text(Bits);
    }

    /// <summary>A switch.</summary>
    public readonly struct SwitchId : IEquatable<SwitchId>
    {
        public SwitchId(ulong bits) => Bits = bits;

        public static SwitchId None => new(Ids.None);

        public ulong Bits { get; }

        public static implicit operator SwitchId(string name) => new(Ids.Of(name));
        public static bool operator ==(SwitchId left, SwitchId right) => left.Equals(right);
        public static bool operator !=(SwitchId left, SwitchId right) => !left.Equals(right);

        public bool Equals(SwitchId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is SwitchId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => Ids.Text(Bits);
    }

    /// <summary>Any name of the game's own, by which later commands find a play.</summary>
    public readonly struct LabelId : IEquatable<LabelId>
    {
        public LabelId(ulong bits) => Bits = bits;

        public static LabelId None => new(Ids.None);

        public ulong Bits { get; }

        public static implicit operator LabelId(string name) => new(Ids.Of(name));
        public static bool operator ==(LabelId left, LabelId right) => left.Equals(right);
        public static bool operator !=(LabelId left, LabelId right) => !left.Equals(right);

        public bool Equals(LabelId other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is LabelId other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
        public override string ToString() => Ids.Text(Bits);
    }

    /// <summary>One value of one switch.</summary>
    public readonly struct SwitchValue : IEquatable<SwitchValue>
    {
        public SwitchValue(ulong switchBits, ulong valueBits)
        {
            Switch = new SwitchId(switchBits);
            Bits = valueBits;
        }

        public SwitchValue(SwitchId name, string value) : this(name.Bits, Ids.Of(value)) { }

        public SwitchId Switch { get; }
        public ulong Bits { get; }

        public static bool operator ==(SwitchValue left, SwitchValue right) => left.Equals(right);
        public static bool operator !=(SwitchValue left, SwitchValue right) => !left.Equals(right);

        public bool Equals(SwitchValue other) => Switch == other.Switch && Bits == other.Bits;
        public override bool Equals(object? obj) => obj is SwitchValue other && Equals(other);
        public override int GetHashCode() => Switch.GetHashCode() ^ Bits.GetHashCode();
        public override string ToString() => $"{Switch}={Ids.Text(Bits)}";
    }
}
