#nullable enable
namespace Earshot
{
    /// <summary>The numbers of the C headers.</summary>
    public static class Constants
    {
        public const string Version = "0.1.0";

        /// <summary>The engine's clock counts frames at this rate, whatever the output's.</summary>
        public const int ClockHz = 48000;

        /// <summary>The gain that a project writes as <c>off</c>.</summary>
        public const float OffDb = -1000;

        /// <summary>A fade of the length that the project gives.</summary>
        public const double DefaultFade = -1;

        /// <summary>The length of a cue that lasts until the game finishes it.</summary>
        public const double OpenLength = -1;

        public const float MaxSlider = 2;
        public const float MaxMetres = 1e9f;
        public const double MaxOffsetS = 2;
        public const int MaxTaps = 512;
        public const int DeviceTextBytes = 256;
        public const int LinkMinToken = 16;
        public const int LinkMaxToken = 64;
    }
}
