#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Earshot.Unity
{
    /// <summary>The player's ears. Of several, the one that was enabled last listens.</summary>
    [AddComponentMenu("Earshot/Earshot Listener")]
    [DefaultExecutionOrder(-29000)]
    [DisallowMultipleComponent]
    public sealed class EarshotListener : MonoBehaviour
    {
        private static readonly List<EarshotListener> Enabled = new();

        [SerializeField, Tooltip("Hears from there, such as the hero, while facing as this does")]
        private Transform? positionFrom;

        public Transform? PositionFrom
        {
            get => positionFrom;
            set => positionFrom = value;
        }

        internal static void SendPose()
        {
            if (Enabled.Count > 0)
            {
                EarshotListener listener = Enabled[^1];
                Transform facing = listener.transform;
                Transform place = listener.positionFrom != null ? listener.positionFrom : facing;
                EarshotAudio.Running?.SetListener(
                    place.position.ToEarshot(), facing.forward.ToEarshot(), facing.up.ToEarshot());
            }
        }

        private void OnEnable()
        {
            Enabled.Add(this);
            SendPose();
        }

        private void OnDisable() => Enabled.Remove(this);
    }
}
