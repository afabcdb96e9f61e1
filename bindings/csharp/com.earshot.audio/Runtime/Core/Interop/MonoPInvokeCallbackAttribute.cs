#nullable enable
using System;

namespace Earshot.Interop
{
    /// <summary>Marks what C calls. IL2CPP knows it by name, so UnityEngine is not needed.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
