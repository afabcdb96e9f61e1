// The stand-in's attributes and static classes.
using System;
using Earshot.Tests;

namespace UnityEngine
{
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DisallowMultipleComponent : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string menuName) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type type) => Type = type;

        internal Type Type { get; }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }

    public enum RuntimeInitializeLoadType { BeforeSceneLoad, SubsystemRegistration }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    public static class Application
    {
        public static string streamingAssetsPath { get; set; } = "";
        public static string temporaryCachePath { get; set; } = "";
        public static string buildGUID { get; set; } = "";
        public static string productName => "Game";
        public static bool isEditor { get; set; }
    }

    public static class Debug
    {
        public static bool isDebugBuild => true;

        public static void Log(object? message) => Player.Console.Add($"{message}");
        public static void LogWarning(object message, Object context) => Log(message);
        public static void LogError(object message, Object context) => Log(message);
        public static void LogException(Exception exception, Object context) => Log(exception.Message);
    }

    public static class Time
    {
        public static float deltaTime => 1 / 60f;
    }

    public static class Mathf
    {
        public const float PI = MathF.PI;

        public static float Sin(float angle) => MathF.Sin(angle);
        public static float Cos(float angle) => MathF.Cos(angle);
    }

    public struct AudioConfiguration
    {
        public int sampleRate;
    }

    public static class AudioSettings
    {
        public delegate void AudioConfigurationChangeHandler(bool deviceWasChanged);

        public static event AudioConfigurationChangeHandler? OnAudioConfigurationChanged;

        public static int outputSampleRate { get; set; }

        public static AudioConfiguration GetConfiguration() => new() { sampleRate = outputSampleRate };

        public static void GetDSPBufferSize(out int bufferLength, out int numBuffers) =>
            (bufferLength, numBuffers) = (400, 2);

        public static void Reset(AudioConfiguration config) => Change(config.sampleRate, false);

        internal static void Change(int rateHz, bool deviceWasChanged)
        {
            outputSampleRate = rateHz;
            Player.All<AudioSource>().ForEach(source => source.isPlaying = false);
            OnAudioConfigurationChanged?.Invoke(deviceWasChanged);
        }
    }
}

namespace UnityEditor
{
    public enum PauseState { Paused, Unpaused }

    public static class EditorApplication
    {
        public static event Action<PauseState>? pauseStateChanged;

        public static bool isPaused { get; private set; }

        internal static void Pause(bool pauses)
        {
            isPaused = pauses;
            pauseStateChanged?.Invoke(pauses ? PauseState.Paused : PauseState.Unpaused);
        }
    }
}
