#nullable enable
using System;
using System.IO;

namespace Earshot
{
    /// <summary>Reads a bank from a stream that can seek, and which must outlast the engine.</summary>
    public sealed class StreamBankReader : IBankReader
    {
        private readonly Stream stream;
        private readonly long startBytes;

        /// <summary>The bank begins <paramref name="startBytes"/> in, as in a pack file.</summary>
        public StreamBankReader(Stream stream, long startBytes = 0) =>
            (this.stream, this.startBytes) = (stream, startBytes);

        public bool Read(long offsetBytes, Span<byte> buffer)
        {
            stream.Position = startBytes + offsetBytes;
            while (!buffer.IsEmpty)
            {
                int bytes = stream.Read(buffer);
                if (bytes == 0)
                {
                    return false;
                }
                buffer = buffer[bytes..];
            }
            return true;
        }
    }
}
