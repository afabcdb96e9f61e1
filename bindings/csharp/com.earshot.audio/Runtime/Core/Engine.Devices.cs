#nullable enable
using System;
using Earshot.Interop;

namespace Earshot
{
    // Sound devices, and the link to the profiler.
    public sealed unsafe partial class Engine
    {
        /// <summary>It waits for the system's answer, so call it when a menu opens.</summary>
        public static DeviceInfo[] ListDevices() => Array.ConvertAll(
            Listing.All<NativeDeviceInfo>((into, capacity) =>
                Native.ear_list_devices((NativeDeviceInfo*)into, capacity)),
            DeviceOf);

        /// <summary>Null follows the default device.</summary>
        public Result ChooseDevice(string? id)
        {
            using var text = new Utf8(id);
            using Gate.Call call = gate.Enter();
            return Native.ear_choose_device(call.Engine, text.Bytes);
        }

        /// <summary>The device that sound is going to, if any.</summary>
        public DeviceInfo? GetDevice()
        {
            NativeDeviceInfo device;
            using Gate.Call call = gate.Enter();
            return Native.ear_get_device(call.Engine, &device) != 0 ? DeviceOf(device) : null;
        }

        /// <summary>Lets the profiler look at the game, on 127.0.0.1 and with a token.</summary>
        /// <exception cref="EarshotException">It is open already, or cannot be.</exception>
        public LinkAddress OpenLink(string? name = null, string? token = null, ushort port = 0)
        {
            using var nameText = new Utf8(name);
            using var tokenText = new Utf8(token);
            using Gate.Call call = gate.Enter();
            fixed (byte* nameBytes = nameText.Bytes, tokenBytes = tokenText.Bytes)
            {
                var options = new NativeLinkOptions
                {
                    Name = (IntPtr)nameBytes,
                    Token = (IntPtr)tokenBytes,
                    Port = port,
                };
                NativeLinkAddress address;
                Result result = Native.ear_open_link(call.Engine, options, &address);
                return result == Result.Ok
                    ? new LinkAddress(address.Port, Utf8.Read((IntPtr)address.Token))
                    : throw new EarshotException(result, "Cannot open the link");
            }
        }

        public void CloseLink()
        {
            using Gate.Call call = gate.Enter();
            Native.ear_close_link(call.Engine);
        }

        private static DeviceInfo DeviceOf(NativeDeviceInfo device) =>
            new(Utf8.Read((IntPtr)device.Id), Utf8.Read((IntPtr)device.Name), device.IsDefault != 0);
    }
}
