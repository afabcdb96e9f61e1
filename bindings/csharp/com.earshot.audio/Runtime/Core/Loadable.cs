#nullable enable
namespace Earshot
{
    /// <summary>An event, a group or a switch's value; as a string, the last is SWITCH=VALUE.</summary>
    public readonly struct Loadable
    {
        private Loadable(ulong name, ulong value) => (Name, Value) = (name, value);

        internal ulong Name { get; }
        internal ulong Value { get; }

        public static implicit operator Loadable(EventId id) => new(id.Bits, Ids.None);
        public static implicit operator Loadable(GroupId id) => new(id.Bits, Ids.None);
        public static implicit operator Loadable(SwitchValue id) => new(id.Switch.Bits, id.Bits);

        public static implicit operator Loadable(string name)
        {
            int equals = name.IndexOf('=');
            return equals < 0
                ? new Loadable(Ids.Of(name), Ids.None)
                : new Loadable(Ids.Of(name[..equals]), Ids.Of(name[(equals + 1)..]));
        }
    }
}
