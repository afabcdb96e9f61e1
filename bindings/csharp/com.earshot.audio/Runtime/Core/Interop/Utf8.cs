#nullable enable
using System;
using System.Buffers;
using System.Runtime.InteropServices;
using System.Text;

namespace Earshot.Interop
{
    /// <summary>A C string for the length of a call, in a pooled buffer.</summary>
    internal readonly ref struct Utf8
    {
        public Utf8(string? text)
        {
            Bytes = null;
            if (WithoutNul(text) is string whole)
            {
                Bytes = ArrayPool<byte>.Shared.Rent(Encoding.UTF8.GetByteCount(whole) + 1);
                Bytes[Encoding.UTF8.GetBytes(whole, 0, whole.Length, Bytes, 0)] = 0;
            }
        }

        public byte[]? Bytes { get; }

        public static string Read(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        /// <summary>C would take what stands before a NUL for the whole, and so for another name.</summary>
        public static string? WithoutNul(string? text) => text?.Contains('\0') == true
            ? throw new ArgumentException("Earshot's text cannot hold a NUL.", nameof(text))
            : text;

        public void Dispose()
        {
            if (Bytes != null)
            {
                ArrayPool<byte>.Shared.Return(Bytes);
            }
        }
    }
}
