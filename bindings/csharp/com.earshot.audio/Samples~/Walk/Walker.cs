#nullable enable
using Earshot.Unity;
using UnityEngine;

namespace Earshot.Samples
{
    /// <summary>
    /// Walks round the origin, on another surface each lap. Build the project of `earshot init` into
    /// StreamingAssets/audio.bank, and give the scene an Earshot Audio and an Earshot Listener.
    /// </summary>
    [RequireComponent(typeof(EarshotEmitter))]
    public sealed class Walker : MonoBehaviour
    {
        private const int StepsPerLap = 12;
        private const float StepS = 0.5f;
        private const float RadiusM = 3;
        private static readonly string[] Surfaces = { "grass", "gravel", "wood" };

        private float walkedS;
        private int steps;

        private void OnEnable() => EarshotAudio.Engine.Load("garden");

        private void OnDisable() => EarshotAudio.Engine.Unload("garden");

        private void Update()
        {
            walkedS += Time.deltaTime;
            float angle = 2 * Mathf.PI * walkedS / (StepsPerLap * StepS);
            transform.position = new Vector3(RadiusM * Mathf.Cos(angle), 0, RadiusM * Mathf.Sin(angle));
            if (walkedS >= steps * StepS)
            {
                Step(Surfaces[steps++ / StepsPerLap % Surfaces.Length]);
            }
        }

        private void Step(string surface)
        {
            Engine audio = EarshotAudio.Engine;
            SoundObject feet = GetComponent<EarshotEmitter>().SoundObject;
            audio.SetSwitch("surface", surface, feet);
            audio.Play(new Command { Event = "footstep", On = feet, NearM = 2, FarM = 30 });
        }
    }
}
