using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static System.FormattableString;

namespace Earshot.Tests
{
    /// <summary>The binding keeps up with the headers. The C compiler judges what C# declares.</summary>
    public static class CoverageTests
    {
        private const BindingFlags Any =
            BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly string Headers = Regex.Replace(
            Read("include/earshot", "*.h"), @"/\*.*?\*/", "", RegexOptions.Singleline);

        private static readonly Dictionary<string, Type> Scalars = new()
        {
            ["void"] = typeof(void),
            ["bool"] = typeof(byte),
            ["float"] = typeof(float),
            ["double"] = typeof(double),
            ["size_t"] = typeof(nuint),
            ["uint16_t"] = typeof(ushort),
            ["int32_t"] = typeof(int),
            ["uint32_t"] = typeof(uint),
            ["int64_t"] = typeof(long),
            ["uint64_t"] = typeof(ulong),
            ["ear_id"] = typeof(ulong),
            ["ear_object"] = typeof(SoundObject),
        };

        public static void Every_public_function_is_imported_as_declared_and_is_called()
        {
            string source = Read("bindings/csharp/com.earshot.audio/Runtime/Core", "*.cs");
            List<string[]> functions = Find(@"^EAR_API ([^(;]*?)(\w+)\(([^)]*)\)");
            foreach (string[] function in functions)
            {
                string name = function[2];
                MethodInfo import = TypeOf("ear_native").GetMethod(name);
                Assert.True(import != null && source.Contains($"Native.{name}("), $"{name} is not bound");
                string[] declared = function[3].Split(',').Where(one => one != "void").ToArray();
                Type[] imported = import!.GetParameters().Select(one => one.ParameterType).ToArray();
                Assert.True(
                    Fits(function[1], import.ReturnType) && declared.Length == imported.Length
                        && declared.Zip(imported, Fits).All(fits => fits),
                    $"{name} is imported as {import}");
                Marshal.Prelink(import);
            }
            Assert.True(functions.Count > 60);
        }

        public static void Every_struct_has_the_size_and_the_fields_of_C()
        {
            var claims = new List<string>();
            foreach (string[] found in Find(@"^typedef struct (\w+) \{(.*?)\}"))
            {
                (string name, Type type) = (found[1], TypeOf(found[1]));
                string[] members = found[2].Split(';')[..^1];
                Assert.True(members.Length == type.GetFields(Any).Length, $"{name} has other fields");
                claims.Add($"sizeof({name}) == {Marshal.SizeOf(type)}");
                claims.AddRange(members.Select(member => ClaimAbout(name, type, member)));
            }
            Assert.True(claims.Count > 150);
            AssertInC(claims);
        }

        public static void Every_enum_has_the_values_of_C()
        {
            var claims = new List<string>();
            foreach (string[] found in Find(@"^typedef enum (\w+) \{(.*?)\}"))
            {
                Type type = TypeOf(found[1]);
                string[] names = Regex.Matches(found[2], @"EAR_\w+").Select(name => name.Value)
                    .Where(name => !name.EndsWith("_COUNT", StringComparison.Ordinal)).ToArray();
                Assert.True(names.Length == Enum.GetNames(type).Length, $"{type} has other values");
                foreach (string name in names)
                {
                    string word = Regex.Replace(name, "^EAR_([A-Z]+_)?", "").Replace("_", "");
                    claims.Add($"{name} == {(int)Enum.Parse(type, word, ignoreCase: true)}");
                }
            }
            Assert.True(claims.Count > 100);
            AssertInC(claims);
        }

        public static void The_constants_are_those_of_C()
        {
            Assert.Contains(Headers, $"EAR_VERSION \"{Constants.Version}\"");
            AssertInC(typeof(Constants).GetFields().Where(field => field.FieldType != typeof(string))
                .Select(field => Invariant(
                    $"EAR{Regex.Replace(field.Name, "[A-Z]", "_$0").ToUpperInvariant()} == {field.GetValue(null)}"))
                .Append($"EAR_NO_ID == {Ids.None}U"));
        }

        public static void What_C_calls_is_static_and_marked_for_IL2CPP()
        {
            Delegate[] callbacks = typeof(Engine).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Callbacks", StringComparison.Ordinal))
                .SelectMany(type => type.GetFields(Any)).Select(field => field.GetValue(null))
                .OfType<Delegate>().ToArray();
            Assert.Equal(callbacks.Length, Find(@"\(\*\w+\)\(").Count);
            Assert.True(callbacks.All(callback => callback.Method.IsStatic && callback.Method
                .CustomAttributes.Any(mark => mark.AttributeType.Name == "MonoPInvokeCallbackAttribute")));
        }

        private static string Read(string folder, string pattern) => string.Join("\n", Directory
            .GetFiles(Path.Combine(Runner.Checkout, folder), pattern, SearchOption.AllDirectories)
            .Select(File.ReadAllText));

        private static List<string[]> Find(string pattern) => Regex
            .Matches(Headers, pattern, RegexOptions.Multiline | RegexOptions.Singleline)
            .Select(match => Enumerable.Range(0, 4).Select(i => match.Groups[i].Value).ToArray()).ToList();

        private static bool AreAlike(string c, string csharp) =>
            string.Equals(c.Replace("_", ""), csharp, StringComparison.OrdinalIgnoreCase);

        private static Type TypeOf(string name)
        {
            Type[] types = typeof(Engine).Assembly.GetTypes();
            return Scalars.GetValueOrDefault(name)
                ?? types.SingleOrDefault(type => AreAlike($"native{name[4..]}", type.Name))
                ?? types.SingleOrDefault(type => AreAlike(name[4..], type.Name))
                ?? throw new InvalidOperationException($"{name} is not bound");
        }

        private static bool Fits(string declaration, Type type)
        {
            string word = Regex.Match(declaration, @"(?:const )?(\w+)").Groups[1].Value;
            if (!declaration.Contains('*'))
            {
                return declaration.Contains('[') || type == TypeOf(word);
            }
            return type == typeof(IntPtr) || (type.HasElementType
                && (word is "void" or "char" or "ear_engine" || type.GetElementType() == TypeOf(word)));
        }

        private static string ClaimAbout(string owner, Type type, string member)
        {
            string name = Regex.Match(member, @"(\w+)(?:\)\(|\[|$)").Groups[1].Value;
            FieldInfo field = type.GetFields(Any).SingleOrDefault(
                one => AreAlike(name, Regex.Replace(one.Name, "^<(?:Sound(?=Object))?|>.*", "")));
            Assert.True(field != null && Fits(member, field.FieldType), $"{owner}.{name} differs");
            Type stored = field!.FieldType.IsEnum ? typeof(int) : field.FieldType;
            return $"offsetof({owner}, {name}) == {Marshal.OffsetOf(type, field.Name)}"
                + $" && sizeof(({owner} *)0)->{name} == {Marshal.SizeOf(stored)}";
        }

        private static void AssertInC(IEnumerable<string> claims)
        {
            File.WriteAllLines("claims.c", claims.Select(claim => $"_Static_assert({claim}, \"C# says so\");")
                .Prepend("#include <earshot/earshot.h>"));
            Fixture.Run("cc", "-fsyntax-only", $"-I{Runner.Checkout}/include", "claims.c");
        }
    }
}
