#nullable enable
using System;
using System.Threading.Tasks;
using Earshot.Interop;

namespace Earshot
{
    // Plays, and commands in general.
    public sealed unsafe partial class Engine
    {
        /// <summary>Plays an event. On failure the handle is None, and a notice says why.</summary>
        public Instance Play(EventId id, SoundObject on = default)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_play(call.Engine, id.Bits, on);
        }

        /// <summary>Plays with options, as in <c>new Command { Event = "step", Loop = true }</c>.</summary>
        public Instance Play(in Command play)
        {
            RequirePlay(play);
            using Gate.Call call = gate.Enter();
            Native.ear_send(call.Engine, play.ToNative(), out Instance started);
            return started;
        }

        /// <summary>
        /// Plays an event, and completes inside <see cref="Update"/> once it has ended or been
        /// refused, or inside <see cref="Dispose"/>. Await it once.
        /// </summary>
        /// <exception cref="ObjectDisposedException">No update is left to complete it.</exception>
        public ValueTask<Outcome> PlayAsync(EventId id, SoundObject on = default) =>
            PlayAsync(new Command { Event = id, On = on }, out _);

        /// <summary>Likewise, with options, and with a handle by which to stop it.</summary>
        public ValueTask<Outcome> PlayAsync(in Command play, out Instance started)
        {
            RequirePlay(play);
            return mailbox.SendAndWait(play, out started);
        }

        /// <summary>Asks for this music. Other music fades out, unless this is a layer.</summary>
        public Result Music(EventId id, double fadeS = Constants.DefaultFade, bool layer = false)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_music(call.Engine, id.Bits, fadeS, Native.Flag(layer));
        }

        /// <summary>Passes on one of the game's messages. One that matches nothing is ignored.</summary>
        public Result Signal(string name, SoundObject on = default)
        {
            using var text = new Utf8(name);
            using Gate.Call call = gate.Enter();
            return Native.ear_signal(call.Engine, text.Bytes, on);
        }

        public Result Stop(Instance play, double fadeS = Constants.DefaultFade)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_stop(call.Engine, play, fadeS);
        }

        /// <summary>Pauses nest: each needs its own <see cref="Resume"/>.</summary>
        public Result Pause(Instance play)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_pause(call.Engine, play);
        }

        public Result Resume(Instance play)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_resume(call.Engine, play);
        }

        /// <summary>Ends the play's loops, by default after this time round.</summary>
        public Result Release(Instance play, Sync sync = Sync.Default)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_release(call.Engine, play, sync);
        }

        public Result Seek(Instance play, double timeS)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_seek(call.Engine, play, timeS);
        }

        /// <summary>Replaces the volume and the pitch that a play was started with.</summary>
        public Result Tune(Instance play, float volumeDb, float pitchSt)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_tune(call.Engine, play, volumeDb, pitchSt);
        }

        /// <summary>Ends an open cue.</summary>
        public Result Finish(Instance play, uint cueIndex)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_finish(call.Engine, play, cueIndex);
        }

        /// <summary>Adds any command. The data is a signal's name in UTF-8, or a save.</summary>
        public Result Send(in Command command, ReadOnlySpan<byte> data = default)
        {
            NativeCommandData native = command.ToNative();
            using Gate.Call call = gate.Enter();
            fixed (byte* bytes = &Native.First(data))
            {
                native.Data = (IntPtr)bytes;
                native.DataBytes = (nuint)data.Length;
                return Native.ear_send(call.Engine, native, out _);
            }
        }

        /// <summary>Adds a command in the text of scenes, such as "play click on=hero".</summary>
        public Result Send(string command)
        {
            using var text = new Utf8(command);
            using Gate.Call call = gate.Enter();
            return Native.ear_command(call.Engine, text.Bytes);
        }

        /// <summary>Why the last command in text failed.</summary>
        public string GetCommandError()
        {
            const int Capacity = 1024;
            byte* text = stackalloc byte[Capacity];
            text[0] = 0;
            using Gate.Call call = gate.Enter();
            Native.ear_command_error(call.Engine, text, Capacity);
            return Utf8.Read((IntPtr)text);
        }

        private static void RequirePlay(in Command play)
        {
            if (play.Type != CommandType.Play)
            {
                throw new ArgumentException($"A {play.Type} command is no play.", nameof(play));
            }
        }
    }
}
