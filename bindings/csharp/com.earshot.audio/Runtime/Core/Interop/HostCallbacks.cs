#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Earshot.Interop
{
    /// <summary>
    /// The reader, the allocator and the timer. IL2CPP lets C call only static methods, and an
    /// exception must not unwind through C.
    /// </summary>
    internal static unsafe class HostCallbacks
    {
        // C holds pointers to these, so they must never be collected.
        private static readonly ReadCall KeptRead = Read;
        private static readonly AllocateCall KeptAllocate = Allocate;
        private static readonly ReleaseCall KeptRelease = Release;
        private static readonly NowCall KeptNow = Now;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte ReadCall(IntPtr user, ulong offsetBytes, byte* into, nuint bytes);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate IntPtr AllocateCall(IntPtr user, nuint bytes);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ReleaseCall(IntPtr user, IntPtr memory);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double NowCall(IntPtr user);

        public static NativeReader Reader(IBankReader reader, Lent lent) => new()
        {
            User = lent.User(reader),
            Read = Marshal.GetFunctionPointerForDelegate(KeptRead),
        };

        public static NativeAllocator Allocator(IAllocator allocator, Lent lent) => new()
        {
            User = lent.User(allocator),
            Allocate = Marshal.GetFunctionPointerForDelegate(KeptAllocate),
            Release = Marshal.GetFunctionPointerForDelegate(KeptRelease),
        };

        public static NativeTimer Timer(Func<double> timer, Lent lent) => new()
        {
            User = lent.User(timer),
            NowS = Marshal.GetFunctionPointerForDelegate(KeptNow),
        };

        [MonoPInvokeCallback(typeof(ReadCall))]
        private static byte Read(IntPtr user, ulong offsetBytes, byte* into, nuint bytes)
        {
            var hook = Hook.At(user);
            try
            {
                var buffer = new Span<byte>(into, checked((int)bytes));
                return Native.Flag(((IBankReader)hook.Target).Read((long)offsetBytes, buffer));
            }
            catch (Exception exception)
            {
                hook.Owner.Fail(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(AllocateCall))]
        private static IntPtr Allocate(IntPtr user, nuint bytes)
        {
            var hook = Hook.At(user);
            try
            {
                return ((IAllocator)hook.Target).Allocate(bytes);
            }
            catch (Exception exception)
            {
                hook.Owner.Fail(exception);
                return IntPtr.Zero;
            }
        }

        [MonoPInvokeCallback(typeof(ReleaseCall))]
        private static void Release(IntPtr user, IntPtr memory)
        {
            var hook = Hook.At(user);
            try
            {
                ((IAllocator)hook.Target).Release(memory);
            }
            catch (Exception exception)
            {
                hook.Owner.Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(NowCall))]
        private static double Now(IntPtr user)
        {
            var hook = Hook.At(user);
            try
            {
                return ((Func<double>)hook.Target)();
            }
            catch (Exception exception)
            {
                hook.Owner.Fail(exception);
                return 0;
            }
        }
    }
}
