#nullable enable
using System;
using System.Collections.Generic;

namespace Earshot
{
    // The engine's threads call these. None may call the engine. An exception counts as a failure
    // or as silence, and is kept in Engine.HookException.

    /// <summary>The game's own way to read the bank. One call at a time, and it may block.</summary>
    public interface IBankReader
    {
        /// <summary>Returns true only if it filled all of the buffer.</summary>
        bool Read(long offsetBytes, Span<byte> buffer);
    }

    /// <summary>The game's own native heap. Several threads may call it at once.</summary>
    public interface IAllocator
    {
        /// <summary>Aligns as malloc does, and may return zero.</summary>
        IntPtr Allocate(nuint bytes);

        void Release(IntPtr memory);
    }

    /// <summary>One use of a game's own effect. It is disposed with the engine, if it can be.</summary>
    public interface IEffect
    {
        /// <summary>Works in place, on the audio thread. Returns whether it has a tail.</summary>
        bool Process(Span<float> left, Span<float> right);
    }

    /// <summary>Makes the effect of <c>{custom: NAME, ...}</c>, once for each use.</summary>
    public delegate IEffect EffectFactory(IReadOnlyDictionary<string, float> settings);

    /// <summary>What a node <c>source: NAME</c> plays.</summary>
    public interface ISource
    {
        /// <summary>Otherwise, <c>right</c> is empty.</summary>
        bool IsStereo { get; }

        /// <summary>On the audio thread. Returns the frames written; too few end the sound.</summary>
        int Read(in SourceCall request, Span<float> left, Span<float> right);
    }
}
