using System.Linq;
using Earshot.Unity;

namespace Earshot.Tests
{
    /// <summary>A process keeps a library once it has it, so these run in one of their own.</summary>
    public static class NoLibraryTests
    {
        public static void A_missing_library_is_one_error_and_not_one_each_frame()
        {
            ComponentTests.Start(bank: "audio.bank");
            Player.Spawn<EarshotListener>();
            Player.Spawn<EarshotEmitter>(default, ("playOnEnable", "click")).PlayNamed("click");
            Player.PauseApplication(true);
            Player.Run(3);
            Assert.Contains(Player.Console.Single(), "Assets/Plugins");
            Assert.True(EarshotAudio.Engine.IsDisposed);
        }
    }
}
