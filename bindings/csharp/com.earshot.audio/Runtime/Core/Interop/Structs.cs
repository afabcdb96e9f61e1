#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Earshot.Interop
{
    // The C structs that hold pointers. All are blittable, so no runtime marshals or copies them.

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeAllocator
    {
        public IntPtr User;
        public IntPtr Allocate;
        public IntPtr Release;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeReader
    {
        public IntPtr User;
        public IntPtr Read;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeTimer
    {
        public IntPtr User;
        public IntPtr NowS;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEffectSetting
    {
        public IntPtr Name;
        public float Value;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEffectType
    {
        public IntPtr Name;
        public IntPtr User;
        public IntPtr Create;
        public IntPtr Process;
        public IntPtr Destroy;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeSourceType
    {
        public IntPtr Name;
        public IntPtr User;
        public byte IsStereo;
        public IntPtr Read;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeConfig
    {
        public IntPtr BankPath;
        public NativeReader Reader;
        public NativeAllocator Allocator;
        public Output Output;
        public uint PullRateHz;
        public Simd Simd;
        public uint Objects;
        public uint Commands;
        public ulong MemoryBytes;
        public ulong Seed;
        public double IoDelayS;
        public IntPtr Effects;
        public nuint EffectCount;
        public IntPtr Sources;
        public nuint SourceCount;
        public NativeTimer Timer;
        public IntPtr DeviceId;
        public byte WatchesBank;
        public IntPtr CapturePath;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeCommandData
    {
        public CommandType Type;
        public Sync Sync;
        public long Frame;
        public ulong Name;
        public ulong Value;
        public ulong Label;
        public ulong Bus;
        public Instance Instance;
        public SoundObject Object;
        public double TimeS;
        public double FadeS;
        public Shape Shape;
        public uint Index;
        public float VolumeDb;
        public float PitchSt;
        public float NearM;
        public float FarM;
        public float Number;
        public Vector Position;
        public Vector Forward;
        public Vector Up;
        public Vector Velocity;
        public byte HasNumber;
        public byte HasVelocity;
        public byte Loop;
        public byte Layer;
        public byte On;
        public IntPtr Data;
        public nuint DataBytes;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeCue
    {
        public uint Index;
        public byte IsOpen;
        public IntPtr Key;
        public IntPtr Data;
        public long DueFrame;
        public long LengthFrames;
        public long LateFrames;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeNotice
    {
        public NoticeType Type;
        public Reason Reason;
        public long Frame;
        public Instance Instance;
        public SoundObject Object;
        public ulong Label;
        public ulong Id;
        public ulong Value;
        public IntPtr Event;
        public IntPtr What;
        public IntPtr File;
        public ulong Bytes;
        public uint RealVoices;
        public uint VirtualVoices;
        public uint Bar;
        public uint Beat;
        public NativeCue Cue;
        public IntPtr Data;
        public double BehindS;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeCueMatch
    {
        public uint Index;
        public IntPtr Key;
        public IntPtr Data;
        public double AtS;
        public double LengthS;
        public double ErrorS;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeFileInfo
    {
        public IntPtr Path;
        public ulong Bytes;
        public byte Streams;
        public byte Resident;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeHolder
    {
        public HolderType Type;
        public uint Count;
        public IntPtr What;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeDeviceInfo
    {
        public fixed byte Id[Constants.DeviceTextBytes];
        public fixed byte Name[Constants.DeviceTextBytes];
        public byte IsDefault;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeLinkOptions
    {
        public IntPtr Name;
        public IntPtr Token;
        public ushort Port;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeLinkAddress
    {
        public ushort Port;
        public fixed byte Token[Constants.LinkMaxToken + 1];
    }
}
