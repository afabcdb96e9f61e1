#nullable enable
using System;

namespace Earshot
{
    /// <summary>From the few calls that have no use for a failure: opening, saving, linking.</summary>
    public sealed class EarshotException : Exception
    {
        internal EarshotException(Result result, string what, Exception? cause = null)
            : base($"{what}: {result.Text()}", cause) => Result = result;

        public Result Result { get; }
    }
}
