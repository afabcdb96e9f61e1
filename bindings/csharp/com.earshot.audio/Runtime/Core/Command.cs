#nullable enable
using Earshot.Interop;

namespace Earshot
{
    /// <summary>
    /// Any command as plain data. What is not set keeps its default, and commands.h says what each
    /// type reads. A target is an Instance, an Event, a Label or a Bus; On narrows it, or stands
    /// alone.
    /// </summary>
    public struct Command
    {
        public Command(CommandType type) : this() => Type = type;

        public CommandType Type { get; set; }

        /// <summary>On the engine's clock. Null, or a frame in the past, means now.</summary>
        public long? Frame { get; set; }

        public EventId? Event { get; set; }
        public GroupId? Group { get; set; }
        public SwitchId? Switch { get; set; }
        public SwitchValue? Value { get; set; }
        public ParameterId? Parameter { get; set; }
        public SnapshotId? Snapshot { get; set; }
        public LabelId? Label { get; set; }
        public BusId? Bus { get; set; }
        public Instance Instance { get; set; }
        public SoundObject On { get; set; }
        public Sync Sync { get; set; }

        /// <summary>Where to start or seek to. Negative, for a play, is a count-in.</summary>
        public double TimeS { get; set; }

        public double? FadeS { get; set; }
        public Shape Shape { get; set; }

        /// <summary>An open cue's index, an <see cref="Offset"/> or the <see cref="SaveParts"/>.</summary>
        public uint? Index { get; set; }

        public float VolumeDb { get; set; }
        public float PitchSt { get; set; }
        public float NearM { get; set; }

        /// <summary>0 leaves the event's own <c>distance</c>.</summary>
        public float FarM { get; set; }

        /// <summary>A parameter's value, a slider, or an amount of occlusion.</summary>
        public float? Number { get; set; }

        public Vector Position { get; set; }

        /// <summary>Zero leaves it as it is, and so for <see cref="Up"/>.</summary>
        public Vector Forward { get; set; }

        public Vector Up { get; set; }

        /// <summary>Metres a second. Without one, it is worked out from the moves.</summary>
        public Vector? Velocity { get; set; }

        public bool Loop { get; set; }
        public bool Layer { get; set; }

        /// <summary>For a snapshot, or mono.</summary>
        public bool IsOn { get; set; }

        private readonly ulong? Name => Event?.Bits ?? Group?.Bits ?? Value?.Switch.Bits
            ?? Switch?.Bits ?? Parameter?.Bits ?? Snapshot?.Bits;

        internal readonly NativeCommandData ToNative()
        {
            NativeCommandData data = Native.ear_default_command(Type);
            data.Sync = Sync;
            data.Frame = Frame ?? data.Frame;
            data.Name = Name ?? data.Name;
            data.Value = Value?.Bits ?? data.Value;
            data.Label = Label?.Bits ?? data.Label;
            data.Bus = Bus?.Bits ?? data.Bus;
            data.Instance = Instance;
            data.Object = On;
            data.TimeS = TimeS;
            data.FadeS = FadeS ?? data.FadeS;
            data.Shape = Shape;
            data.Index = Index ?? data.Index;
            data.VolumeDb = VolumeDb;
            data.PitchSt = PitchSt;
            data.NearM = NearM;
            data.FarM = FarM;
            data.Number = Number ?? data.Number;
            data.Position = Position;
            data.Forward = Forward;
            data.Up = Up;
            data.Velocity = Velocity ?? data.Velocity;
            data.HasNumber = Native.Flag(Number.HasValue);
            data.HasVelocity = Native.Flag(Velocity.HasValue);
            data.Loop = Native.Flag(Loop);
            data.Layer = Native.Flag(Layer);
            data.On = Native.Flag(IsOn);
            return data;
        }
    }
}
