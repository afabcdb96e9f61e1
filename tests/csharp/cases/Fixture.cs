using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;

namespace Earshot.Tests
{
    /// <summary>A project in the scratch folder, and ways to hear it.</summary>
    internal static class Fixture
    {
        public const int ClipFrames = 4800;
        public const float Level = 0.25f;
        public const string Project = @"
switches:
  surface: {values: [dirt, 草], default: dirt}
  unset: [a]
parameters: {threat: {range: [0, 1]}}
buses: {sfx: {}}
snapshots: {menu: {sfx: {volume: -6.0206dB}}}
signals: {clicked: noise}
events:
  noise: {file: noise.wav, id: 160, preload: true}
  足音: {switch: surface, cases: {dirt: noise.wav, 草: 草.wav}}
  hum: {file: steady.wav, loop: true, bus: sfx, preload: true}
  near: {file: steady.wav, loop: true, distance: [5m, 50m], preload: true}
  shot: {file: steady.wav, distance: [5m, 50m], preload: true}
  quiet: silence
  caseless: {switch: unset, cases: {a: noise.wav}}
  song: {file: steady.wav, tempo: 120, bars: 2, timeline: song.yaml}
groups: {forest: [足音]}
";

        static Fixture()
        {
            Directory.CreateDirectory("音");
            WriteWav("音/noise.wav", Noise);
            WriteWav("音/steady.wav", Noise.Select(_ => Level));
            WriteWav("音/草.wav", Noise.Select(sample => -sample));
            File.WriteAllText("音/song.yaml", "cues: [{at: 0.5s, key: Ü, data: 赤, length: open}]");
            Bank = Cook("音", Project);
        }

        public static string Bank { get; }

        /// <summary>Stereo on the 16-bit grid, which the engine plays sample for sample.</summary>
        public static float[] Noise { get; } = Enumerable.Range(1, 2 * ClipFrames)
            .Select(i => (i * 7919 % 8191 - 4095) / 32768f).ToArray();

        public static string Cook(string name, string project)
        {
            File.WriteAllText("音/earshot.yaml", project);
            Run(Runner.EarshotProgram, "build", "音", "-o", $"{name}.bank");
            return Path.GetFullPath($"{name}.bank");
        }

        public static void Run(string program, params string[] arguments)
        {
            string line = string.Join(" ", arguments.Select(argument => $"\"{argument}\""));
            using var process =
                Process.Start(new ProcessStartInfo(program, line)
                { RedirectStandardError = true, UseShellExecute = false });
            string complaints = process.StandardError.ReadToEnd();
            process.WaitForExit();
            Assert.True(process.ExitCode == 0, complaints);
        }

        public static Engine Open(Action<EngineOptions>? change = null)
        {
            var options = new EngineOptions { BankPath = Bank, Output = Output.Offline };
            change?.Invoke(options);
            return new Engine(options);
        }

        /// <summary>Sends the batch, and pulls.</summary>
        public static float[] Render(this Engine audio, int frames = 2 * ClipFrames)
        {
            float[] stereo = new float[2 * frames];
            audio.Update();
            Assert.Ok(audio.Pull(stereo));
            return stereo;
        }

        public static float Settled(this Engine audio) => audio.Render()[^1];

        public static IEnumerable<float> Clip(this Engine audio, float[] stereo, int atFrame = 0) =>
            stereo.Skip(2 * ((int)audio.GetPullDelayFrames() + atFrame)).Take(2 * ClipFrames);

        public static List<Notice> Notices(this Engine audio, params NoticeType[] types)
        {
            var notices = new List<Notice>();
            while (audio.Poll(out Notice notice))
            {
                notices.Add(notice);
            }
            return notices.FindAll(notice => types.Contains(notice.Type));
        }

        private static void WriteWav(string path, IEnumerable<float> stereo)
        {
            const int Bytes = 4 * ClipFrames;
            using var wav = new BinaryWriter(File.Create(path));
            wav.Write(Encoding.ASCII.GetBytes("RIFF"));
            wav.Write(36 + Bytes);
            wav.Write(Encoding.ASCII.GetBytes("WAVEfmt "));
            Array.ForEach(new[] { 16, 1 | 2 << 16, 48000, 4 * 48000, 4 | 16 << 16 }, wav.Write);
            wav.Write(Encoding.ASCII.GetBytes("data"));
            wav.Write(Bytes);
            stereo.ToList().ForEach(sample => wav.Write((short)(sample * 32768)));
        }
    }
}
