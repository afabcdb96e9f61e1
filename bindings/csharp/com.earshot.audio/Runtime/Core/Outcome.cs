#nullable enable
namespace Earshot
{
    public enum OutcomeKind
    {
        /// <summary>The play ended, or the load is ready.</summary>
        Done,

        Refused,

        /// <summary>The engine was disposed first.</summary>
        Disposed,
    }

    /// <summary>How an awaited play or load came out.</summary>
    public readonly struct Outcome
    {
        internal Outcome(OutcomeKind kind, Reason reason) => (Kind, Reason) = (kind, reason);

        public OutcomeKind Kind { get; }

        /// <summary>As in the notice. None for a command with a bad number in it.</summary>
        public Reason Reason { get; }

        public override string ToString() => $"{Kind} ({Reason})";
    }
}
