#nullable enable
using System;
using System.IO;
using System.IO.Compression;
using UnityEngine;

namespace Earshot.Unity
{
    /// <summary>Finds a bank of StreamingAssets as a plain file.</summary>
    internal static class StreamingBank
    {
        private const string ArchivePrefix = "jar:file://";
        private const string MemberMark = "!/";

        public static string PathOf(string bank)
        {
            string path = Path.Combine(Application.streamingAssetsPath, bank.Replace('\\', '/'));
            if (!path.StartsWith(ArchivePrefix, StringComparison.Ordinal))
            {
                return path;
            }
            int mark = path.IndexOf(MemberMark, StringComparison.Ordinal);
            return Unpacked(path[ArchivePrefix.Length..mark], path[(mark + MemberMark.Length)..]);
        }

        // On Android it is inside the APK. UnityWebRequest would leave the first frames without an
        // engine, and a managed reader would let the garbage collector stall the streams.
        private static string Unpacked(string archivePath, string member)
        {
            using var archive = new ZipArchive(File.OpenRead(archivePath), ZipArchiveMode.Read);
            ZipArchiveEntry entry = archive.GetEntry(member)
                ?? throw new FileNotFoundException($"{archivePath} has no {member}.");
            string folder = Path.Combine(Application.temporaryCachePath, "earshot");
            string path = Path.Combine(folder, $"{Application.buildGUID}-{Ids.Of(member):X16}.bank");
            if (File.Exists(path) && new FileInfo(path).Length == entry.Length)
            {
                return path;
            }
            if (Directory.Exists(folder))
            {
                Directory.Delete(folder, recursive: true); // an earlier build's copy
            }
            Directory.CreateDirectory(folder);
            using (Stream packed = entry.Open())
            using (FileStream draft = File.Create(path + ".part"))
            {
                packed.CopyTo(draft);
                draft.Flush(flushToDisk: true);
            }
            File.Move(path + ".part", path);
            return path;
        }
    }
}
