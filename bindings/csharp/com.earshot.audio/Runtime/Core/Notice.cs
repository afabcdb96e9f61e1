#nullable enable
using Earshot.Interop;

namespace Earshot
{
    /// <summary>
    /// What happened, and on which frame. It may be kept, but its strings are made when they are
    /// first read, which must be before the engine is disposed.
    /// </summary>
    public readonly struct Notice
    {
        private readonly NativeNotice raw;
        private readonly Texts? texts;

        internal Notice(in NativeNotice raw, Texts texts, byte[]? save)
        {
            this.raw = raw;
            this.texts = texts;
            Save = save;
        }

        public NoticeType Type => raw.Type;
        public Reason Reason => raw.Reason;
        public long Frame => raw.Frame;
        public Instance Instance => raw.Instance;
        public SoundObject SoundObject => raw.Object;
        public LabelId Label => new(raw.Label);

        /// <summary>The event that was played or loaded.</summary>
        public EventId Event => new(raw.Id);

        /// <summary>The group that was loaded.</summary>
        public GroupId Group => new(raw.Id);

        /// <summary>The value that was loaded.</summary>
        public SwitchValue Value => new(raw.Id, raw.Value);

        public string? EventName => texts?.At(raw.Event);
        public string? What => texts?.At(raw.What);
        public string? File => texts?.At(raw.File);
        public ulong Bytes => raw.Bytes;
        public uint RealVoices => raw.RealVoices;
        public uint VirtualVoices => raw.VirtualVoices;
        public uint Bar => raw.Bar;
        public uint Beat => raw.Beat;
        public Cue Cue => new(raw.Cue, texts);

        /// <summary>The bytes of a Saved notice, which are the game's to keep.</summary>
        public byte[]? Save { get; }

        /// <summary>With <see cref="EngineOptions.NoticesWhenHeard"/>: how long ago that was.</summary>
        public double BehindS => raw.BehindS;
    }

    /// <summary>A cue of a timeline. Frames are on the engine's clock.</summary>
    public readonly struct Cue
    {
        private readonly NativeCue raw;
        private readonly Texts? texts;

        internal Cue(in NativeCue raw, Texts? texts) => (this.raw, this.texts) = (raw, texts);

        public uint Index => raw.Index;
        public bool IsOpen => raw.IsOpen != 0;
        public string Key => texts?.At(raw.Key) ?? "";
        public string Data => texts?.At(raw.Data) ?? "";
        public long DueFrame => raw.DueFrame;
        public long LengthFrames => raw.LengthFrames;
        public long LateFrames => raw.LateFrames;
    }

    /// <summary>The cue that is nearest to a time.</summary>
    public readonly struct CueMatch
    {
        private readonly NativeCueMatch raw;
        private readonly Texts? texts;

        internal CueMatch(in NativeCueMatch raw, Texts texts) => (this.raw, this.texts) = (raw, texts);

        public uint Index => raw.Index;
        public string Key => texts?.At(raw.Key) ?? "";
        public string Data => texts?.At(raw.Data) ?? "";
        public double AtS => raw.AtS;
        public double LengthS => raw.LengthS;

        /// <summary>The time asked about, less <see cref="AtS"/>: negative is early.</summary>
        public double ErrorS => raw.ErrorS;
    }
}
