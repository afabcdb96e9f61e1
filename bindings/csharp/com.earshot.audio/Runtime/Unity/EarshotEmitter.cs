#nullable enable
using System.Collections.Generic;
using System.Threading.Tasks;
using UnityEngine;

namespace Earshot.Unity
{
    /// <summary>
    /// A sound object that follows its transform. When it is disabled or destroyed its loops stop,
    /// its one-shots finish where they are, and its values are unset.
    /// </summary>
    [AddComponentMenu("Earshot/Earshot Emitter")]
    public sealed class EarshotEmitter : MonoBehaviour
    {
        // Only those that have been used, so that a silent emitter costs nothing.
        private static readonly List<EarshotEmitter> Followed = new();

        [SerializeField, Tooltip("An event to play each time that this is enabled")]
        private string playOnEnable = "";

        // A domain reload keeps private fields too, and these would then be a dead engine's.
        [System.NonSerialized] private Engine? owner;
        [System.NonSerialized] private SoundObject handle;
        [System.NonSerialized] private (Vector3 Position, Vector3 Forward)? sent;
        [System.NonSerialized] private bool isFollowed;
        [System.NonSerialized] private bool isDueToPlay;

        /// <summary>For the engine's other calls. It is a new one after each disabling.</summary>
        public SoundObject SoundObject
        {
            get
            {
                Engine engine = EarshotAudio.Engine;
                if (owner != engine)
                {
                    (owner, handle, sent) = (engine, engine.CreateObject(), null);
                    Follow();
                }
                SendPose(engine);
                return handle;
            }
        }

        public Instance Play(EventId id) => EarshotAudio.Engine.Play(id, SoundObject);

        public ValueTask<Outcome> PlayAsync(EventId id) => EarshotAudio.Engine.PlayAsync(id, SoundObject);

        public Result SetSwitch(SwitchValue value) => EarshotAudio.Engine.SetSwitch(value, SoundObject);

        public Result SetParameter(ParameterId id, float value) =>
            EarshotAudio.Engine.SetParameter(id, value, SoundObject);

        /// <summary>For a UnityEvent or an animation event, which cannot call Play.</summary>
        public void PlayNamed(string eventName)
        {
            Engine engine = EarshotAudio.Engine;
            if (engine.IsDisposed)
            {
                return;
            }
            if (engine.HasEvent(eventName))
            {
                Play(eventName);
            }
            else
            {
                Debug.LogWarning($"Earshot: the bank has no event \"{eventName}\"", this);
            }
        }

        /// <summary>Stops all that plays on it.</summary>
        public void Stop() =>
            EarshotAudio.Engine.Send(new Command(CommandType.Stop) { On = SoundObject });

        internal static void ForgetAll()
        {
            Followed.ForEach(emitter => emitter.isFollowed = false);
            Followed.Clear();
        }

        internal static void SendPoses()
        {
            int kept = 0;
            for (int i = 0; i < Followed.Count; i++)
            {
                EarshotEmitter emitter = Followed[i];
                emitter.isFollowed = emitter != null && emitter.isActiveAndEnabled;
                if (emitter!.isFollowed)
                {
                    emitter.EndFrame();
                    Followed[kept++] = emitter;
                }
                else
                {
                    emitter.Release(); // it may have been used after its OnDisable
                }
            }
            Followed.RemoveRange(kept, Followed.Count - kept);
        }

        // The play waits for the frame's end, because a spawner places an object after it is enabled.
        private void OnEnable()
        {
            isDueToPlay = !string.IsNullOrWhiteSpace(playOnEnable);
            if (isDueToPlay)
            {
                Follow();
            }
        }

        private void OnDisable() => Release();

        private void Follow()
        {
            if (!isFollowed)
            {
                isFollowed = true;
                Followed.Add(this);
            }
        }

        private void EndFrame()
        {
            if (isDueToPlay && EarshotAudio.Running != null)
            {
                isDueToPlay = false;
                PlayNamed(playOnEnable.Trim());
            }
            if (owner != null)
            {
                SendPose(owner);
            }
        }

        private void SendPose(Engine engine)
        {
            Transform place = transform;
            (Vector3 Position, Vector3 Forward) pose = (place.position, place.forward);
            if (sent is not { } last || last.Position != pose.Position || last.Forward != pose.Forward)
            {
                sent = pose;
                Result result = engine.Send(new Command(CommandType.Move)
                {
                    On = handle,
                    Position = pose.Position.ToEarshot(),
                    Forward = pose.Forward.ToEarshot(),
                });
                if (result == Result.Stale)
                {
                    owner = null; // the engine had no object to spare, so the next use asks again
                }
            }
        }

        private void Release()
        {
            owner?.RemoveObject(handle);
            owner = null;
        }
    }
}
