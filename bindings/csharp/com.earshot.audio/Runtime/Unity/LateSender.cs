#nullable enable
using UnityEngine;

namespace Earshot.Unity
{
    /// <summary>
    /// Sends the frame's batch once cameras have moved. A script has one place in the execution
    /// order, and <see cref="EarshotAudio"/> needs the first.
    /// </summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(30000)]
    internal sealed class LateSender : MonoBehaviour
    {
        private void LateUpdate()
        {
            EarshotListener.SendPose();
            EarshotEmitter.SendPoses();
            EarshotAudio.Running?.Update();
        }
    }
}
