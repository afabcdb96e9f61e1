using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Earshot.Tests
{
    /// <summary>Drives the stand-in, in the order of messages that Unity's manual gives.</summary>
    public static class Player
    {
        public const int FrameFrames = 800;
        private const BindingFlags Any =
            BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly HashSet<MonoBehaviour> Started = new();

        public static List<string> Console { get; } = new();
        internal static List<GameObject> Objects { get; } = new();
        internal static List<UnityEngine.Object> Doomed { get; } = new();

        /// <summary>With domain reloading off, so that statics are left from the last time.</summary>
        public static void EnterPlayMode()
        {
            Console.Clear();
            AudioSettings.outputSampleRate = 48000;
            foreach (MethodInfo method in typeof(Player).Assembly.GetTypes()
                .SelectMany(type => type.GetMethods(Any))
                .Where(method => method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute))))
            {
                method.Invoke(null, null);
            }
        }

        public static void ExitPlayMode() => Objects.ToList().ForEach(Destroy);

        public static void LoadScene() => Objects.FindAll(one => !one.OutlivesScene).ForEach(Destroy);

        /// <summary>The messages of a domain reload. Its loss of statics is not imitated.</summary>
        public static void ReloadScripts()
        {
            List<MonoBehaviour> scripts = Scripts();
            scripts.ForEach(script => script.enabled = false);
            scripts.ForEach(script => script.enabled = true);
        }

        public static void PauseApplication(bool pauses) =>
            Scripts().ForEach(script => Tell(script, "OnApplicationPause", pauses));

        public static void PauseEditor(bool pauses) => UnityEditor.EditorApplication.Pause(pauses);

        public static void ChangeDevice(int rateHz) => AudioSettings.Change(rateHz, true);

        /// <summary>Adds a script with serialized fields set, as a scene file would.</summary>
        public static T Spawn<T>(Vector3 position = default, params (string Name, object Value)[] fields)
            where T : MonoBehaviour
        {
            var owner = new GameObject();
            owner.transform.position = position;
            owner.SetActive(false);
            T script = owner.AddComponent<T>();
            Array.ForEach(fields, field => typeof(T).GetField(field.Name, Any).SetValue(script, field.Value));
            owner.SetActive(true);
            return script;
        }

        /// <summary>Runs frames of 1/60 s, and returns what Unity's mixer was given.</summary>
        public static float[] Run(int frames, int channels = 2)
        {
            var sound = new List<float>();
            for (int frame = 0; frame < frames; frame++)
            {
                Scripts().FindAll(Started.Add).ForEach(script => Tell(script, "Start"));
                Scripts().ForEach(script => Tell(script, "Update"));
                Scripts().ForEach(script => Tell(script, "LateUpdate"));
                Doomed.ForEach(Destroy);
                Doomed.Clear();
                sound.AddRange(Mix(channels));
            }
            return sound.ToArray();
        }

        /// <summary>The audio thread's part of a frame, which goes on when frames do not.</summary>
        public static float[] Mix(int channels = 2)
        {
            float[] block = new float[FrameFrames * channels];
            Scripts().FindAll(script => script.GetComponent<AudioSource>() is { isPlaying: true })
                .ForEach(script => Tell(script, "OnAudioFilterRead", block, channels));
            return block;
        }

        public static List<T> All<T>() => Objects.SelectMany(one => one.Components).OfType<T>().ToList();

        internal static void Tell(MonoBehaviour script, string message, params object[] arguments) =>
            script.GetType().GetMethod(message, Any)?.Invoke(script, arguments);

        private static List<MonoBehaviour> Scripts() => All<MonoBehaviour>()
            .Where(script => script.isActiveAndEnabled)
            .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0)
            .ToList();

        private static void Destroy(UnityEngine.Object target)
        {
            if (target is GameObject owner)
            {
                owner.Components.ToList().ForEach(Destroy);
                Objects.Remove(owner);
            }
            else if (target is MonoBehaviour script)
            {
                script.enabled = false;
                script.gameObject.Components.Remove(script);
            }
            target.IsDestroyed = true;
        }
    }
}
