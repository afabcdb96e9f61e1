#nullable enable
using UnityEngine;

namespace Earshot.Unity
{
    /// <summary>Unity faces +z and Earshot -z. Both have +x to the right and +y up.</summary>
    public static class Axes
    {
        public static Vector ToEarshot(this Vector3 vector) => new(vector.x, vector.y, -vector.z);
    }
}
