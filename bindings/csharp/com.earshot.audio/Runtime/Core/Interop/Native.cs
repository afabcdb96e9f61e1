#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Earshot.Interop
{
    /// <summary>The C API, header by header. A bool is a byte, and a byte[] is a C string.</summary>
    internal static unsafe class Native
    {
#if (UNITY_IOS || UNITY_TVOS) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "earshot";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        /// <summary>For `fixed`; NULL if empty. Debian's Mono cannot pin the span itself.</summary>
        public static ref T First<T>(ReadOnlySpan<T> span) =>
            ref MemoryMarshal.GetReference(span.IsEmpty ? default : span);

        // types.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong ear_id_of(byte[]? name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr ear_result_text(Result result);

        // engine.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeConfig ear_default_config();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_create(in NativeConfig config, out IntPtr engine);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ear_destroy(IntPtr engine);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_reload_bank(IntPtr engine, NativeReader* reader);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ear_update(IntPtr engine);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_pull(IntPtr engine, float* stereo, nuint frames);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint ear_pull_delay_frames(IntPtr engine);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Stats ear_get_stats(IntPtr engine);

        // commands.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeCommandData ear_default_command(CommandType type);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_send(
            IntPtr engine, in NativeCommandData command, out Instance started);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_command(IntPtr engine, byte[]? text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ear_command_error(IntPtr engine, byte* text, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern SoundObject ear_create_object(IntPtr engine);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern SoundObject ear_named_object(IntPtr engine, byte[]? name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_remove_object(IntPtr engine, SoundObject on);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Instance ear_play(IntPtr engine, ulong eventId, SoundObject on);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_stop(IntPtr engine, Instance instance, double fadeS);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_pause(IntPtr engine, Instance instance);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_resume(IntPtr engine, Instance instance);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_release(IntPtr engine, Instance instance, Sync sync);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_seek(IntPtr engine, Instance instance, double timeS);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_set_switch(
            IntPtr engine, SoundObject on, ulong name, ulong value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_unset(IntPtr engine, SoundObject on, ulong name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_set_parameter(
            IntPtr engine, SoundObject on, ulong name, float value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_tune(
            IntPtr engine, Instance instance, float volumeDb, float pitchSt);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_signal(IntPtr engine, byte[]? name, SoundObject on);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong ear_get_switch(IntPtr engine, SoundObject on, ulong name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float ear_get_parameter(IntPtr engine, SoundObject on, ulong name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr ear_get_switch_name(IntPtr engine, SoundObject on, ulong name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_load(IntPtr engine, ulong eventOrGroup);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_unload(IntPtr engine, ulong eventOrGroup);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_load_value(IntPtr engine, ulong name, ulong value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_unload_value(IntPtr engine, ulong name, ulong value);

        // notices.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte ear_poll(IntPtr engine, out NativeNotice notice);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr ear_notice_type_name(NoticeType type);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr ear_reason_name(Reason reason);

        // media.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte ear_has_event(IntPtr engine, ulong eventId);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte ear_is_ready(IntPtr engine, ulong eventId);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint ear_event_files(
            IntPtr engine, ulong eventId, NativeFileInfo* files, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint ear_file_holders(
            IntPtr engine, byte[]? path, NativeHolder* holders, nuint capacity);

        // mix.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_set_volume(IntPtr engine, ulong bus, float slider);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_set_snapshot(
            IntPtr engine, ulong snapshot, byte isOn, double fadeS);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_set_mono(IntPtr engine, byte isOn);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float ear_get_volume(IntPtr engine, ulong bus);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte ear_get_snapshot(IntPtr engine, ulong snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte ear_get_mono(IntPtr engine);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Meter ear_get_meter(IntPtr engine, ulong bus);

        // space.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_move(IntPtr engine, SoundObject on, Vector position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_set_listener(
            IntPtr engine, Vector position, Vector forward, Vector up);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_occlude(IntPtr engine, SoundObject on, float amount);

        // music.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_music(
            IntPtr engine, ulong eventId, double fadeS, byte layer);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_finish(IntPtr engine, Instance instance, uint cueIndex);

        // clock.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double ear_now(IntPtr engine);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double ear_get_time(IntPtr engine, TimeKind kind);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_report_output(
            IntPtr engine, long framesHeard, double timestampS);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte ear_poll_heard(IntPtr engine, out NativeNotice notice);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Position ear_get_position(IntPtr engine, Instance play, TimeKind kind);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_song_time_of_input(
            IntPtr engine, Instance play, double timestampS, out double songS);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_nearest_cue(
            IntPtr engine, Instance play, byte[]? key, double songS, out NativeCueMatch match);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_add_cue(
            IntPtr engine, Instance play, double songS, double lengthS, byte[]? key, byte[]? data,
            out uint index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_get_timeline_text(
            IntPtr engine, Instance play, byte* text, nuint capacity, out nuint bytes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_calibrate(IntPtr engine, Offset offset, double timeS);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double ear_get_offset(IntPtr engine, Offset offset);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_estimate_offset(
            double* tapsS, nuint count, double periodS, out TapEstimate estimate);

        // save.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_save(
            IntPtr engine, SaveParts parts, byte* into, nuint capacity, out nuint bytes);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_restore(IntPtr engine, byte* save, nuint bytes);

        // device.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint ear_list_devices(NativeDeviceInfo* devices, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_choose_device(IntPtr engine, byte[]? id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte ear_get_device(IntPtr engine, NativeDeviceInfo* device);

        // link.h
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Result ear_open_link(
            IntPtr engine, in NativeLinkOptions options, NativeLinkAddress* address);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void ear_close_link(IntPtr engine);
    }
}
