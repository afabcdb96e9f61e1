using System;
using System.Linq;
using System.Reflection;

namespace Earshot.Tests
{
    /// <summary>Runs each public method of each class whose name ends in Tests.</summary>
    public static class Runner
    {
        public static string Checkout { get; private set; } = "";
        public static string EarshotProgram { get; private set; } = "";

        public static int Main(string[] arguments)
        {
            (Checkout, EarshotProgram) = (arguments[0], arguments[1]);
            bool[] passes = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .Where(type => type != typeof(NoLibraryTests) || arguments.Length > 2)
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => arguments.Length == 2 || arguments.Contains(test.Name))
                .Select(Passes).ToArray();
            int failed = passes.Count(passed => !passed);
            Console.WriteLine($"{passes.Length - failed} passed, {failed} failed");
            return failed == 0 && passes.Length > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                return false;
            }
            finally
            {
                Player.ExitPlayMode();
            }
        }
    }
}
