#nullable enable
namespace Earshot
{
    /// <summary>A sound device. Its id is the same from run to run.</summary>
    public sealed class DeviceInfo
    {
        internal DeviceInfo(string id, string name, bool isDefault) =>
            (Id, Name, IsDefault) = (id, name, isDefault);

        public string Id { get; }
        public string Name { get; }
        public bool IsDefault { get; }
    }

    /// <summary>A file that an event can play.</summary>
    public sealed class MediaFile
    {
        internal MediaFile(string path, ulong bytes, bool streams, bool resident) =>
            (Path, Bytes, Streams, Resident) = (path, bytes, streams, resident);

        public string Path { get; }
        public ulong Bytes { get; }
        public bool Streams { get; }
        public bool Resident { get; }
    }

    /// <summary>References that hold a file in memory.</summary>
    public sealed class Holder
    {
        internal Holder(HolderType type, uint count, string? what) =>
            (Type, Count, What) = (type, count, what);

        public HolderType Type { get; }
        public uint Count { get; }
        public string? What { get; }
    }

    /// <summary>Where the profiler finds the game, on 127.0.0.1.</summary>
    public sealed class LinkAddress
    {
        internal LinkAddress(ushort port, string token) => (Port, Token) = (port, token);

        public ushort Port { get; }
        public string Token { get; }
    }
}
