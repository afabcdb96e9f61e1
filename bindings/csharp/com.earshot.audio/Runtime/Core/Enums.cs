#nullable enable
namespace Earshot
{
    // Each has the values of its namesake in the C headers, which say what they mean.

    public enum Result
    {
        Ok, Argument, Unknown, Stale, Full, Memory, Read, NotABank, Version, Damaged, Timeout,
        Write, Link, Unsupported,
    }

    public enum Output { Device, Pull, Offline }

    public enum Simd { Best, None, Sse2, Avx2, Avx512, Neon }

    public enum CommandType
    {
        Play, Stop, Pause, Resume, Release, Seek, Set, Unset, Remove, Load, Unload, Report, Music,
        Finish, Tune, Move, Listener, Occlude, Volume, Snapshot, Mono, Signal, Calibrate, Save,
        Restore,
    }

    public enum Sync { Default, Now, End, Beat, Bar }

    public enum Shape { Default, Linear, Power, Smooth, Decibels }

    public enum NoticeType
    {
        Start, End, Refused, Skipped, Load, Unload, Loaded, Underrun, Error, Resident, Playing,
        Report, Virtual, Real, Beat, CueSoon, Cue, CueEnd, Saved, Device, Reloaded,
    }

    public enum Reason
    {
        None, Finished, Stopped, NoCase, Late, Budget, Instances, Unknown, Unreadable, Damaged,
        NotLoaded, Objects, Stolen, Limit, Cooldown, Voices, Inaudible, Unregistered, Full,
    }

    public enum PlayStatus { Gone, Waiting, Playing, Virtual, Paused, Stopping }

    public enum TimeKind { Mixed, Heard, Draw }

    public enum Offset { Audio, Input, Video }

    public enum SaveParts { Options = 1, Game = 2, All = 3 }

    public enum HolderType { Event, Group, Value, Set, Preload, Playing }
}
