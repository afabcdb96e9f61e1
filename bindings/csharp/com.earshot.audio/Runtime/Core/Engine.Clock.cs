#nullable enable
using System;
using Earshot.Interop;

namespace Earshot
{
    // Time, cues and calibration.
    public sealed unsafe partial class Engine
    {
        /// <summary>How late the taps are, to a beat that falls at 0 and every period.</summary>
        public static Result EstimateOffset(
            ReadOnlySpan<double> tapsS, double periodS, out TapEstimate estimate)
        {
            estimate = default;
            fixed (double* taps = &Native.First(tapsS))
            {
                return Native.ear_estimate_offset(taps, (nuint)tapsS.Length, periodS, out estimate);
            }
        }

        /// <summary>A timestamp for this moment, in seconds.</summary>
        public double Now()
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_now(call.Engine);
        }

        /// <summary>The engine's own clock, in seconds.</summary>
        public double GetTime(TimeKind kind = TimeKind.Heard)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_get_time(call.Engine, kind);
        }

        /// <summary>For Output.Pull: this many frames had been heard at that time.</summary>
        public Result ReportOutput(long framesHeard, double timestampS)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_report_output(call.Engine, framesHeard, timestampS);
        }

        public Position GetPosition(Instance play, TimeKind kind = TimeKind.Heard)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_get_position(call.Engine, play, kind);
        }

        /// <summary>From the call that starts it until its end is heard.</summary>
        public bool IsPlaying(Instance play) => GetPosition(play).Status != PlayStatus.Gone;

        /// <summary>The song time that the player was hearing when they made an input.</summary>
        public Result SongTimeOfInput(Instance play, double timestampS, out double songS)
        {
            songS = 0;
            using Gate.Call call = gate.Enter();
            return Native.ear_song_time_of_input(call.Engine, play, timestampS, out songS);
        }

        /// <summary>The nearest cue with this key, or for null with any.</summary>
        public Result NearestCue(Instance play, string? key, double songS, out CueMatch match)
        {
            using var text = new Utf8(key);
            using Gate.Call call = gate.Enter();
            Result result =
                Native.ear_nearest_cue(call.Engine, play, text.Bytes, songS, out NativeCueMatch raw);
            match = result == Result.Ok ? new CueMatch(raw, texts) : default;
            return result;
        }

        /// <summary>Adds a cue to the timeline that is being heard.</summary>
        public Result AddCue(
            Instance play, double songS, double lengthS, string? key, string? data, out uint index)
        {
            index = 0;
            using var keyText = new Utf8(key);
            using var dataText = new Utf8(data);
            using Gate.Call call = gate.Enter();
            return Native.ear_add_cue(
                call.Engine, play, songS, lengthS, keyText.Bytes, dataText.Bytes, out index);
        }

        /// <summary>The timeline, added cues and all, as the text of a timeline file.</summary>
        public Result GetTimelineText(Instance play, out string text)
        {
            using Gate.Call call = gate.Enter();
            for (nuint capacity = 4096; ;)
            {
                fixed (byte* into = new byte[capacity])
                {
                    Result result = Native.ear_get_timeline_text(
                        call.Engine, play, into, capacity, out capacity);
                    if (result != Result.Full)
                    {
                        text = Utf8.Read((IntPtr)into);
                        return result;
                    }
                }
            }
        }

        /// <summary>Sets an offset for the device in use, at once.</summary>
        public Result Calibrate(Offset offset, double timeS)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_calibrate(call.Engine, offset, timeS);
        }

        public double GetOffset(Offset offset)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_get_offset(call.Engine, offset);
        }
    }
}
