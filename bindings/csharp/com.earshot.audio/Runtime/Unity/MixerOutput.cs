#nullable enable
using System;
using UnityEngine;

namespace Earshot.Unity
{
    /// <summary>Plays the engine through an AudioSource that has no clip.</summary>
    [AddComponentMenu("")]
    [RequireComponent(typeof(AudioSource))]
    internal sealed class MixerOutput : MonoBehaviour
    {
        private const int ChunkFrames = 256;

        private volatile Feed? feed;
        private volatile int latencyFrames;
        private int lastRateHz;

        public void Begin(Engine engine, int rateHz)
        {
            feed = new Feed(engine, rateHz);
            Restart(deviceWasChanged: false);
        }

        private void OnEnable() => AudioSettings.OnAudioConfigurationChanged += Restart;

        private void OnDisable() => AudioSettings.OnAudioConfigurationChanged -= Restart;

        // A new configuration stops every AudioSource. The engine's rate is fixed, so another one is
        // put back, whether a device or the game chose it; but only once, since Unity may refuse.
        private void Restart(bool deviceWasChanged)
        {
            AudioConfiguration configuration = AudioSettings.GetConfiguration();
            bool isNewRate = configuration.sampleRate != lastRateHz;
            lastRateHz = configuration.sampleRate;
            if (isNewRate && feed != null && configuration.sampleRate != feed.RateHz)
            {
                configuration.sampleRate = feed.RateHz;
                AudioSettings.Reset(configuration);
            }
            AudioSettings.GetDSPBufferSize(out int bufferFrames, out int buffers);
            latencyFrames = bufferFrames * buffers;
            AudioSource source = GetComponent<AudioSource>();
            source.spatialBlend = 0;
            source.priority = 0;
            source.bypassReverbZones = true;
            source.Play();
        }

        // On Unity's audio thread.
        private void OnAudioFilterRead(float[] data, int channels)
        {
            if (feed is not Feed current)
            {
                return;
            }
            Span<float> stereo = stackalloc float[2 * ChunkFrames];
            for (Span<float> rest = data; !rest.IsEmpty;)
            {
                int frames = Math.Min(rest.Length / channels, ChunkFrames);
                current.Engine.Pull(stereo[..(2 * frames)]);
                Spread(stereo, rest[..(frames * channels)], channels);
                rest = rest[(frames * channels)..];
            }
            current.PulledFrames += data.Length / channels;
            current.Engine.ReportOutput(current.PulledFrames - latencyFrames, current.Engine.Now());
        }

        private static void Spread(Span<float> stereo, Span<float> speakers, int channels)
        {
            speakers.Clear();
            for (int frame = 0; frame * channels < speakers.Length; frame++)
            {
                (float left, float right) = (stereo[2 * frame], stereo[2 * frame + 1]);
                if (channels == 1)
                {
                    speakers[frame] = (left + right) / 2;
                }
                else
                {
                    speakers[frame * channels] = left;
                    speakers[frame * channels + 1] = right;
                }
            }
        }

        private sealed class Feed
        {
            public Feed(Engine engine, int rateHz) => (Engine, RateHz) = (engine, rateHz);

            public Engine Engine { get; }
            public int RateHz { get; }
            public long PulledFrames { get; set; }
        }
    }
}
