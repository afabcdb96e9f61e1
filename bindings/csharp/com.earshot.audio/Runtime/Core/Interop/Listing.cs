#nullable enable
using System;

namespace Earshot.Interop
{
    /// <summary>For the C functions that fill what fits, and return how many there are.</summary>
    internal static unsafe class Listing
    {
        public static T[] All<T>(Func<IntPtr, nuint, nuint> list) where T : unmanaged
        {
            for (var entries = new T[16]; ;)
            {
                int count;
                fixed (T* into = entries)
                {
                    count = (int)list((IntPtr)into, (nuint)entries.Length);
                }
                bool isWhole = count <= entries.Length;
                Array.Resize(ref entries, count);
                if (isWhole)
                {
                    return entries;
                }
            }
        }
    }
}
