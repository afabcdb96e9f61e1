#nullable enable
using System;
using System.Linq;

namespace Earshot.Interop
{
    /// <summary>From the options to ear_create.</summary>
    internal static unsafe class Creation
    {
        public static IntPtr Create(EngineOptions options, Lent lent)
        {
            NativeConfig config = ConfigOf(options, lent);
            NativeEffectType[] effects = options.Effects
                .Select(effect => PluginCallbacks.Effect(effect.Key, effect.Value, lent)).ToArray();
            NativeSourceType[] sources = options.Sources
                .Select(source => PluginCallbacks.Source(source.Key, source.Value, lent)).ToArray();
            fixed (void* firstEffect = effects, firstSource = sources)
            {
                (config.Effects, config.EffectCount) = ((IntPtr)firstEffect, (nuint)effects.Length);
                (config.Sources, config.SourceCount) = ((IntPtr)firstSource, (nuint)sources.Length);
                Result result = Native.ear_create(config, out IntPtr engine);
                string bank = (options.Reader == null ? options.BankPath : null) ?? "the bank";
                return result == Result.Ok
                    ? engine
                    : throw new EarshotException(result, $"Cannot open {bank}", lent.Failure);
            }
        }

        private static NativeConfig ConfigOf(EngineOptions options, Lent lent)
        {
            NativeConfig config = Native.ear_default_config();
            config.BankPath = lent.Text(options.BankPath);
            config.Output = options.Output;
            config.PullRateHz = options.PullRateHz ?? config.PullRateHz;
            config.Simd = options.Simd;
            config.Objects = options.Objects ?? config.Objects;
            config.Commands = options.Commands ?? config.Commands;
            config.MemoryBytes = options.MemoryBytes ?? config.MemoryBytes;
            config.Seed = options.Seed;
            config.IoDelayS = options.IoDelayS;
            config.DeviceId = lent.Text(options.DeviceId);
            config.WatchesBank = Native.Flag(options.WatchesBank);
            config.CapturePath = lent.Text(options.CapturePath);
            if (options.Reader != null)
            {
                config.Reader = HostCallbacks.Reader(options.Reader, lent);
            }
            if (options.Allocator != null)
            {
                config.Allocator = HostCallbacks.Allocator(options.Allocator, lent);
            }
            if (options.Timer != null)
            {
                config.Timer = HostCallbacks.Timer(options.Timer, lent);
            }
            return config;
        }
    }
}
