#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Earshot.Interop
{
    /// <summary>The game's effects and sources, by the rules of <see cref="HostCallbacks"/>.</summary>
    internal static unsafe class PluginCallbacks
    {
        private static readonly CreateCall KeptCreate = Create;
        private static readonly ProcessCall KeptProcess = Process;
        private static readonly DestroyCall KeptDestroy = Destroy;
        private static readonly ReadCall KeptRead = Read;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate IntPtr CreateCall(IntPtr user, NativeEffectSetting* settings, nuint count);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte ProcessCall(IntPtr state, float* left, float* right, uint frames);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void DestroyCall(IntPtr state);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint ReadCall(
            IntPtr user, SourceCall* call, float* left, float* right, uint frames);

        public static NativeEffectType Effect(string name, EffectFactory factory, Lent lent) => new()
        {
            Name = lent.Text(name),
            User = lent.User(factory),
            Create = Marshal.GetFunctionPointerForDelegate(KeptCreate),
            Process = Marshal.GetFunctionPointerForDelegate(KeptProcess),
            Destroy = Marshal.GetFunctionPointerForDelegate(KeptDestroy),
        };

        public static NativeSourceType Source(string name, ISource source, Lent lent) => new()
        {
            Name = lent.Text(name),
            User = lent.User(source),
            IsStereo = Native.Flag(source.IsStereo),
            Read = Marshal.GetFunctionPointerForDelegate(KeptRead),
        };

        private static Span<float> Samples(float* start, uint frames) =>
            start == null ? default : new Span<float>(start, (int)frames);

        [MonoPInvokeCallback(typeof(CreateCall))]
        private static IntPtr Create(IntPtr user, NativeEffectSetting* settings, nuint count)
        {
            var hook = Hook.At(user);
            try
            {
                var named = new Dictionary<string, float>();
                for (nuint i = 0; i < count; i++)
                {
                    named[Utf8.Read(settings[i].Name)] = settings[i].Value;
                }
                return hook.Owner.User(((EffectFactory)hook.Target)(named));
            }
            catch (Exception exception)
            {
                hook.Owner.Fail(exception);
                return IntPtr.Zero;
            }
        }

        [MonoPInvokeCallback(typeof(ProcessCall))]
        private static byte Process(IntPtr state, float* left, float* right, uint frames)
        {
            var hook = Hook.At(state);
            try
            {
                var effect = (IEffect)hook.Target;
                return Native.Flag(effect.Process(Samples(left, frames), Samples(right, frames)));
            }
            catch (Exception exception)
            {
                hook.Owner.Fail(exception);
                Samples(left, frames).Clear();
                Samples(right, frames).Clear();
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(DestroyCall))]
        private static void Destroy(IntPtr state)
        {
            var hook = Hook.At(state);
            try
            {
                (hook.Target as IDisposable)?.Dispose();
            }
            catch (Exception exception)
            {
                hook.Owner.Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(ReadCall))]
        private static uint Read(
            IntPtr user, SourceCall* call, float* left, float* right, uint frames)
        {
            var hook = Hook.At(user);
            try
            {
                var source = (ISource)hook.Target;
                int written = source.Read(*call, Samples(left, frames), Samples(right, frames));
                return (uint)Math.Clamp(written, 0, (int)frames);
            }
            catch (Exception exception)
            {
                hook.Owner.Fail(exception);
                return 0;
            }
        }
    }
}
