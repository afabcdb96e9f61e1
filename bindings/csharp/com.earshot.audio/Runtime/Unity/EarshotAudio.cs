#nullable enable
using System;
using UnityEngine;

namespace Earshot.Unity
{
    public enum SoundRoute
    {
        /// <summary>The device, if the library can find one, and otherwise Unity's mixer.</summary>
        Automatic,

        /// <summary>Earshot's own thread, which the garbage collector never stops.</summary>
        Device,

        /// <summary>An AudioSource, which needs an AudioListener in the scene.</summary>
        UnityMixer,
    }

    /// <summary>
    /// Owns the game's engine, lives across scenes and pumps it. Unity disables it before a domain
    /// reload and at the end of play mode, so no thread of the engine outlives the scripts.
    /// </summary>
    [AddComponentMenu("Earshot/Earshot Audio")]
    [DefaultExecutionOrder(-30000)]
    [DisallowMultipleComponent]
    public sealed class EarshotAudio : MonoBehaviour
    {
        private static EarshotAudio? active;
        private static Engine? engine;

        [SerializeField, Tooltip("The bank's path within StreamingAssets")]
        private string bank = "audio.bank";

        [SerializeField]
        private SoundRoute route = SoundRoute.Automatic;

        [SerializeField, Tooltip("Holds back notices and awaits until they are heard")]
        private bool noticesWhenHeard;

        [SerializeField, Tooltip("Lets `earshot edit` profile the editor and development builds")]
        private bool opensProfilerLink;

        private readonly Pausing pausing = new();

        /// <summary>Each notice, on the main thread, before other scripts' Update.</summary>
        public static event Action<Notice>? Noticed;

        /// <summary>The last word on the options, such as the game's own effects.</summary>
        public static event Action<EngineOptions>? Configuring;

        /// <summary>After a failure to open, or at shutdown, it is disposed and harmless.</summary>
        /// <exception cref="InvalidOperationException">No scene has had this component.</exception>
        public static Engine Engine => engine ?? throw new InvalidOperationException(
            "Earshot has not started. Put an Earshot Audio component in the first scene.");

        /// <summary>Null if none is open. The components then stay out of the native library, which
        /// may be what is missing.</summary>
        internal static Engine? Running => engine is { IsDisposed: false } ? engine : null;

        // With domain reloading turned off, statics are left from the last run of play mode.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ForgetLastRun()
        {
            (active, engine, Noticed, Configuring) = (null, null, null, null);
            EarshotEmitter.ForgetAll();
        }

        private void OnEnable()
        {
            if (active != null)
            {
                Destroy(this); // its scene has been loaded again
                return;
            }
            active = this;
            transform.SetParent(null);
            DontDestroyOnLoad(gameObject);
            engine = Open();
            pausing.Begin(engine);
            Helper<LateSender>().enabled = true;
            EarshotListener.SendPose();
        }

        private void OnDisable()
        {
            if (active == this)
            {
                active = null;
                pausing.End();
                engine?.Dispose();
            }
        }

        private void Update()
        {
            while (active == this && Running is Engine running && running.Poll(out Notice notice))
            {
                Warn(notice);
                try
                {
                    Noticed?.Invoke(notice);
                }
                catch (Exception exception)
                {
                    Debug.LogException(exception, this);
                }
            }
        }

        private void OnApplicationPause(bool isPaused) => pausing.SetApplication(isPaused);

        private Engine Open()
        {
            try
            {
                EngineOptions options = Options();
                var opened = new Engine(options);
                if (options.Output == Output.Pull)
                {
                    Helper<MixerOutput>().Begin(opened, (int)(options.PullRateHz ?? Constants.ClockHz));
                }
                OpenLink(opened);
                return opened;
            }
            catch (DllNotFoundException exception)
            {
                Debug.LogError(
                    "Earshot: Assets/Plugins has no native library for this platform and CPU, or one "
                    + $"that it needs is missing. {exception.Message}", this);
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, this);
            }
            return Engine.Closed;
        }

        private EngineOptions Options()
        {
            bool usesDevice = route == SoundRoute.Device
                || (route == SoundRoute.Automatic && Engine.ListDevices().Length > 0);
            int rateHz = AudioSettings.outputSampleRate; // 0 if Unity's audio is disabled
            var options = new EngineOptions
            {
                BankPath = StreamingBank.PathOf(bank),
                Output = usesDevice || rateHz == 0 ? Output.Device : Output.Pull,
                PullRateHz = rateHz == 0 ? null : (uint)rateHz,
                Seed = (ulong)DateTime.UtcNow.Ticks,
                WatchesBank = Application.isEditor,
                NoticesWhenHeard = noticesWhenHeard,
            };
            Configuring?.Invoke(options);
            options.WatchesBank &= options.Reader == null && options.Output != Output.Offline;
            return options;
        }

        private void OpenLink(Engine opened)
        {
            try
            {
                if (opensProfilerLink && Debug.isDebugBuild)
                {
                    opened.OpenLink(Application.productName);
                }
            }
            catch (EarshotException exception)
            {
                Debug.LogWarning(exception.Message, this);
            }
        }

        private void Warn(in Notice notice)
        {
            bool isMistake = notice.Type == NoticeType.Error
                || (notice.Type == NoticeType.Refused && notice.Reason == Reason.Unknown);
            if (isMistake && Debug.isDebugBuild)
            {
                string about = notice.EventName ?? notice.What ?? notice.File ?? $"{notice.Event}";
                Debug.LogWarning($"Earshot: {notice.Type.Name()}, {notice.Reason.Name()}: {about}", this);
            }
        }

        private T Helper<T>() where T : Component =>
            TryGetComponent(out T helper) ? helper : gameObject.AddComponent<T>();
    }
}
