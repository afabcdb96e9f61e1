#nullable enable
using System;
using System.Collections.Generic;

namespace Earshot
{
    /// <summary>As ear_config. What is null keeps the library's default.</summary>
    public sealed class EngineOptions
    {
        public string? BankPath { get; set; }

        /// <summary>Takes the place of <see cref="BankPath"/>.</summary>
        public IBankReader? Reader { get; set; }

        public Output Output { get; set; }
        public uint? PullRateHz { get; set; }
        public Simd Simd { get; set; }
        public uint? Objects { get; set; }
        public uint? Commands { get; set; }

        /// <summary>The budget for media. By default, the project's.</summary>
        public ulong? MemoryBytes { get; set; }

        /// <summary>Decides every random choice.</summary>
        public ulong Seed { get; set; }

        public double IoDelayS { get; set; }
        public string? DeviceId { get; set; }
        public bool WatchesBank { get; set; }
        public string? CapturePath { get; set; }

        /// <summary>Holds back each notice, and each await, until its frame has been heard.</summary>
        public bool NoticesWhenHeard { get; set; }

        public IAllocator? Allocator { get; set; }

        /// <summary>A monotonic clock in seconds. The audio thread calls it too.</summary>
        public Func<double>? Timer { get; set; }

        public Dictionary<string, EffectFactory> Effects { get; } = new();
        public Dictionary<string, ISource> Sources { get; } = new();
    }
}
